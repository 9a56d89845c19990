"""The README repeats figures that stand elsewhere, and the pages link to each other."""

import re
from pathlib import Path

import pytest

from crudeoil_ee import Extractor
from crudeoil_ee.extraction.model_folder import BUNDLED

ROOT = Path(__file__).parents[1]
BENCHMARKED = "`extract --model crudeoil_ee/bundled`"
README = (ROOT / "README.md").read_text("utf-8")


def cells(page, first):
    row = next(line for line in page.splitlines() if re.match(rf"\| {re.escape(first)} +\|", line))
    return [cell.strip() for cell in row.split("|")[2:-1]]


def test_the_headline_figures_are_the_cards_and_the_benchmarks():
    card = (BUNDLED / "README.md").read_text("utf-8")
    wanted = [("labels/market:test", f"{name} F1") for name in ("number", "figure", "incident")]
    scores = [
        cells(card.partition(f"Scores on `{location}`")[2], name)[0].split()[0]
        for location, name in (*wanted, ("crudeoilnews:test", "TC"))
    ]
    rate, ratio, memory, _ = cells((ROOT / "docs/speed.md").read_text("utf-8"), BENCHMARKED)
    size = sum(file.stat().st_size for file in BUNDLED.iterdir()) / 1e6
    speed = f"{float(rate):.0f} sentences/s, {float(ratio):.0f}× one BERT-base pass"
    assert f"| {' | '.join([*scores, speed, memory])} | {size:.0f} MB |" in README


def test_the_readmes_example_is_what_the_model_finds():
    text = " ".join(re.findall(r"^> (.*)", README, re.MULTILINE))
    table = re.search(r"^\| type \|.*?\n\n", README, re.MULTILINE | re.DOTALL)[0].strip()
    names, _, *rows = (
        [cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()
    )

    def written(value):
        return f"{value:,.10g}" if isinstance(value, float) else value or ""

    events = Extractor.load()(text).events
    assert rows == [[written(getattr(event, name)) for name in names] for event in events]


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    # In code, [words](ROLE) is the markup of `teach`.
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]

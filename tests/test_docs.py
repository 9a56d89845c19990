"""The README repeats figures that stand elsewhere, and the pages link to each other."""

import re
from pathlib import Path

import pytest

from crudeoil_ee import Extractor
from crudeoil_ee.extraction.model_folder import BUNDLED

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")


def cells(page, first):
    row = next(line for line in page.splitlines() if re.match(rf"\| {re.escape(first)} +\|", line))
    return [cell.strip() for cell in row.split("|")[2:-1]]


def test_the_headline_figures_are_the_cards_and_the_benchmarks():
    card = (BUNDLED / "README.md").read_text("utf-8").partition("`crudeoilnews:test`")[2]
    scores = [cells(card, name)[0].split()[0] for name in ("entity F1", "TC", "AC+ / roles F1")]
    rate, ratio, memory, _ = cells((ROOT / "docs/speed.md").read_text("utf-8"), "`extract`")
    size = sum(file.stat().st_size for file in BUNDLED.iterdir()) / 1e6
    speed = f"{float(rate):.0f} sentences/s, {float(ratio):.0f}× one BERT-base pass"
    assert f"| {' | '.join([*scores, speed, memory])} | {size:.0f} MB |" in README


def test_the_readmes_example_is_what_the_model_finds():
    sentence, *lines = re.search(r"```text\n(.*?)```", README, re.DOTALL)[1].splitlines()
    events = Extractor.load()(sentence).events
    assert [line.split()[0] for line in lines if " trigger " in line] == [e.type for e in events]
    assert [event.factual for event in events] == [False, True]


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]

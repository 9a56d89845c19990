import json
import tarfile
from pathlib import Path

import pytest

from crudeoil_ee.cli.main import main
from crudeoil_ee.news.extracted import is_extracted
from crudeoil_ee.news.source import open_source

STORED = Path(__file__).parents[2] / "fixtures/stored/format1/events.jsonl"
LINE = STORED.read_text("utf-8").splitlines()[0]
DAMAGED = {
    "cut": f"{LINE[:60]}\n{LINE}\n",
    "cut, and alone": LINE[:-9],
    "without its start, and alone": f"{LINE[40:]}\n",
    "joined to the next": f"{LINE}{LINE}\n",
    "a message": f"news.csv: text from the column text\n\n{LINE}\n",
    "zeros": f"{chr(0) * 50}\n{LINE}\n",
    "without events": f"{LINE.replace('events', 'evnts')}\n{LINE}\n",
}


@pytest.mark.parametrize("command", ["report", "signals", "series", "incidents"])
@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_first_line_is_named(command, damage, tmp_path, capsys):
    path = tmp_path / "events.jsonl"
    path.write_text(DAMAGED[damage], "utf-8")
    output = tmp_path / ("out.html" if command == "report" else "out.csv")
    assert main([command, str(path), "-o", str(output)]) == 2
    assert "events.jsonl, line 1: not " in capsys.readouterr().err
    assert not output.exists()


def recognised(path):
    with open_source(str(path)) as source:
        return is_extracted(source)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"[\n{LINE[:30]}\n,{LINE}\n]\n", True),
        ('{"text": "Oil fe\n{"text": "Gas rose."}\n', False),
        (f'{{"text": "Oil fell."}}\n{LINE}\n', False),
        (f"[{LINE},{LINE}]", False),
        (f"[\n{LINE},\n{LINE}\n]", False),
        (json.dumps(json.loads(LINE), indent=1), False),
    ],
)
def test_news_and_json_in_other_layouts_are_not_taken_for_damage(content, expected, tmp_path):
    (tmp_path / "a.json").write_text(content, "utf-8")
    assert recognised(tmp_path / "a.json") == expected


def test_an_archive_is_not_taken_for_its_file(tmp_path):
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.add(STORED, "events.jsonl")
    assert not recognised(tmp_path / "a.tar")

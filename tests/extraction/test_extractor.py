import json
import shutil
import subprocess
import sys
from datetime import date
from itertools import count, islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crudeoil_ee import Document, Extractor, UserError
from crudeoil_ee.cli.main import main
from crudeoil_ee.extraction.model_folder import BUNDLED
from crudeoil_ee.extraction.onnx_annotator import OnnxAnnotator
from crudeoil_ee.text.passage import cut_passages

FIXTURES = Path(__file__).parents[2] / "fixtures"
SAMPLE = (FIXTURES / "articles/sample.txt").read_text("utf-8")
FELL = "Brent fell 2% to $71.20 a barrel."
EXTRACTOR = Extractor.load(workers=2)


def summary(document):
    return [
        (e.type, e.trigger.text, e.factual, [(a.role, *a.text.split()) for a in e.arguments])
        for e in document.events
    ]


def test_an_event_with_its_values():
    [event] = EXTRACTOR(FELL[:-1] + " on Monday.", published=date(2024, 10, 15)).events
    assert (event.type, event.trigger.text, event.factual) == ("MOVEMENT_DOWN_LOSS", "fell", True)
    assert {argument.role: argument.value for argument in event.arguments} == {
        "ITEM": {"id": "BRENT"},
        "DIFFERENCE": {"amount": 2, "unit": "%"},
        "FINAL_VALUE": {"amount": 71.2, "unit": "USD/bbl"},
        "REFERENCE_POINT": {"from": "2024-10-14", "to": "2024-10-14"},
    }


def test_a_denied_cut_is_not_a_fact():
    [event] = EXTRACTOR("OPEC did not cut output.").events
    assert (event.polarity, event.factual, event.cues["polarity"].text) == (
        "NEGATIVE",
        False,
        "not",
    )


def test_a_close_call_between_types_is_still_an_event():
    assert [event.trigger.text for event in EXTRACTOR("OPEC cut output in June.").events] == ["cut"]


def test_cause_and_effect():
    document = EXTRACTOR("Oil prices rose on Monday after OPEC cut production.")
    words = {event.id: event.trigger.text for event in document.events}
    assert [(words[link.cause], words[link.effect]) for link in document.links] == [("cut", "rose")]


def test_wrapped_lines_give_the_same_events():
    text = "Brent crude fell 2% to $71.20 a barrel after Saudi Arabia raised its output on Monday."
    wrapped = text.replace("a barrel", "a\r\nbarrel").replace("its output", "its\r\noutput")
    assert summary(EXTRACTOR(wrapped)) == summary(EXTRACTOR(text)) != []


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(
        st.sampled_from(
            [FELL, "🛢️", "“oil’s”", "\r\n", "\n", " ", "é\u0301", "\ud83d", "\0", "[SEP]", "İ"]
        )
    )
)
def test_spans_are_the_users_own_text(parts):
    text = FELL + " " + "".join(parts)
    document = EXTRACTOR(text, clean=False)
    spans = [s for e in document.events for s in (e.trigger, *e.arguments, *e.cues.values())]
    assert spans
    assert all(text[span.start : span.end] == span.text for span in spans + document.entities)
    assert Document.from_dict(document.to_dict()) == document


def test_python_cleans_a_text_as_the_command_does(tmp_path, capsys):
    texts = ["OPEC won&rsquo;t cut output.", f"<p>{FELL}</p>", "Brent fell to $7… [+3429 chars]"]
    (tmp_path / "news.txt").write_text("\n".join(texts), "utf-8")
    main(["extract", str(tmp_path / "news.txt"), "--from", "lines"])
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    expected = [Document.from_dict(line | {"source": None, "id": None}) for line in lines]
    assert expected[0].events[0].polarity == "NEGATIVE"
    assert list(map(EXTRACTOR, texts)) == expected
    assert list(EXTRACTOR.pipe(texts)) == list(EXTRACTOR.pipe(map(Document, texts))) == expected


def test_a_labelled_text_is_not_cleaned():
    labelled = EXTRACTOR(f"<p>{FELL}</p>", clean=False)
    assert list(EXTRACTOR.pipe([labelled])) == [labelled]


def test_an_endless_sentence_is_read_to_its_end():
    text = "Brent fell 2% to $71.20 a barrel, while " * 150 + "diesel rose 3%"
    triggers = [event.trigger.text for event in EXTRACTOR(text).events]
    assert triggers == ["fell"] * 150 + ["rose"]


def test_neighbours_and_workers_change_nothing():
    texts = [SAMPLE, "", FELL, SAMPLE * 6, " \n", "Oil slips"]
    alone = [Extractor.load(workers=1)(text) for text in texts]
    assert list(Extractor.load(workers=3).pipe(texts)) == alone
    assert list(EXTRACTOR.pipe(reversed(texts))) == alone[::-1]


def test_a_repeated_sentence_is_read_once_and_gets_its_own_copy(monkeypatch):
    annotator, read = OnnxAnnotator(BUNDLED), []
    tagger = annotator._tagger
    monkeypatch.setattr(annotator, "_tagger", lambda batch: read.extend(batch) or tagger(batch))
    first, other, repeat = (cut_passages(t, (0, len(t)))[0] for t in (FELL, "Oil slips", FELL))
    annotator.annotate([first, other, repeat])
    assert len(read) == 2
    assert repeat.entities == first.entities
    [event], [copy] = first.events, repeat.events
    assert (copy.trigger, copy.roles, copy.choices) == (event.trigger, event.roles, event.choices)
    assert copy.trigger is not event.trigger


def test_pipe_is_lazy():
    numbers = count()
    assert len(list(islice(EXTRACTOR.pipe(FELL for _ in numbers), 3))) == 3
    assert next(numbers) < 30


def test_one_worker_answers_each_text_before_it_asks_for_the_next():
    numbers = count()
    assert len(list(islice(Extractor.load(workers=1).pipe(FELL for _ in numbers), 30))) == 30
    assert next(numbers) == 30


def test_pipe_gives_what_came_before_a_bad_text():
    results = EXTRACTOR.pipe([FELL, FELL, None])
    assert [next(results).text, next(results).text] == [FELL, FELL]
    with pytest.raises(UserError, match="text 3: a text must be a string"):
        next(results)


def test_pipe_takes_a_date_as_a_call_does():
    day = date(2024, 10, 15)
    [found] = EXTRACTOR.pipe([Document(FELL, published=day)])
    assert found == EXTRACTOR(FELL, published=day)
    assert found.published == "2024-10-15"


def test_a_given_document_is_left_alone():
    given = Document(FELL, "a1", "2024-10-15", meta={"desk": "oil"})
    [found] = EXTRACTOR.pipe([given])
    assert (found.id, found.meta, len(found.events), given.events) == ("a1", given.meta, 1, [])


def test_min_confidence():
    events = EXTRACTOR(SAMPLE).events
    threshold = sorted(event.confidence for event in events)[len(events) // 2]
    kept = Extractor.load(min_confidence=threshold)(SAMPLE)
    assert kept.events == [event for event in events if event.confidence >= threshold] != events
    assert all({link.cause, link.effect} <= {e.id for e in kept.events} for link in kept.links)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: EXTRACTOR(FELL, published="03/04/2024"), "ISO day"),
        (lambda: EXTRACTOR("a" * 5_000_001), "5,000,000"),
        (lambda: EXTRACTOR.pipe(FELL), "many texts"),
        (lambda: Extractor.load(FIXTURES), "not a model"),
        (lambda: Extractor.load("nowhere"), "no model at"),
        (lambda: Extractor.load(device="cuda"), "model.tar.gz"),
        (lambda: Document.from_dict({"format": 2}), "upgrade"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(UserError, match=message):
        call()


def test_a_damaged_or_newer_model_is_refused(tmp_path):
    folder = Path(shutil.copytree(BUNDLED, tmp_path / "model"))
    (folder / "events.onnx").write_bytes(b"")
    with pytest.raises(UserError, match=r"events\.onnx is missing or changed"):
        Extractor.load(folder)
    (folder / "model.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(UserError, match="upgrade"):
        Extractor.load(folder)
    (folder / "model.json").write_text("{")
    with pytest.raises(UserError, match="damaged"):
        Extractor.load(folder)


def test_the_fast_path_is_light():
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) < 30e6
    code = (
        "import sys, crudeoil_ee; crudeoil_ee.Extractor.load()('Oil fell.');"
        "print({'torch', 'allennlp', 'transformers', 'pandas'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("module", ["extraction.onnx_annotator", "training.export.graphs"])
def test_telemetry_is_off_before_the_runtime_loads(module, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    code = f"""
import os, sys
def watch(event, details):
    if event == "import" and details[0].startswith("onnxruntime"):
        os._exit(7 if os.environ.get("ORT_DISABLE_TELEMETRY") == "1" else 1)
sys.addaudithook(watch)
import crudeoil_ee.{module}
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 7

"""Worker processes: what they give, and how they start and end."""

import gc
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest

from crudeoil_ee import Document, Extractor, UserError
from crudeoil_ee.cli import extract
from crudeoil_ee.cli.main import main
from crudeoil_ee.extraction import articles, streaming
from crudeoil_ee.extraction.model_folder import BUNDLED
from crudeoil_ee.extraction.process import WorkerDied
from crudeoil_ee.extraction.workers import Processes
from crudeoil_ee.news import read_news, reader
from crudeoil_ee.outputs.formats import json_line
from tests.extraction.stand_ins import ProcessModel

ROOT = Path(__file__).parents[2]
SAMPLE = (ROOT / "fixtures/articles/sample.txt").read_text("utf-8")
TEXTS = [f"Oil fell {number} cents." for number in range(40)]
PATIENCE = 120


def started(extractor):
    extractor.processes.expect(sys.maxsize)
    extractor.processes.wait()
    return extractor


def stand_in(folder):
    load = partial(ProcessModel, folder)
    return Extractor(load(), workers=2, processes=Processes(load, 2))


def readers(documents):
    return {int(document.entities[0].type) for document in documents}


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture(scope="module")
def in_processes():
    extractor = started(Extractor.load(workers=2))
    extractor.annotator.annotate = None  # so that work in this process fails
    return extractor


def test_processes_give_the_events_of_one_thread(in_processes):
    texts = [SAMPLE, "", "OPEC won&rsquo;t cut output.", SAMPLE * 2, *TEXTS]
    assert list(in_processes.pipe(texts)) == list(map(Extractor.load(workers=1), texts))


def test_a_long_article_in_parts_gives_the_events_of_the_whole(in_processes, monkeypatch):
    texts = [TEXTS[0], SAMPLE * 2, "原油价格周二下跌，因为需求疲软。" * 20, TEXTS[1]]
    whole = list(Extractor.load(workers=1).pipe(texts))
    monkeypatch.setattr(articles, "_LONG_CHARACTERS", 100)
    monkeypatch.setattr(articles, "_PART_CHARACTERS", 300)
    assert list(in_processes.pipe(texts)) == whole
    assert in_processes(texts[1]) == whole[1]


@pytest.mark.parametrize("kind", ["jsonl", "json", "csv", "textee", "table", "parquet", "brat"])
def test_processes_write_what_one_thread_writes(in_processes, kind, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    texts = ["<p>Oil won&rsquo;t rise.</p>", "<p></p>", "WTI fell to $7… [+99 chars]", *TEXTS[:9]]
    rows = (json.dumps({"text": text, "rank": rank}) for rank, text in enumerate(texts))
    Path("news.jsonl").write_text("\n".join(rows))

    def written(name, *options):
        assert (
            main(["extract", "news.jsonl", "--keep-all", "--to", kind, "-o", name, *options]) == 1
        )
        files = sorted(Path(name).iterdir()) if kind == "brat" else [Path(name)]
        return [file.read_bytes() for file in files], capsys.readouterr().err

    alone = written("alone", "--workers", "1")
    assert "refused news.jsonl, line 2: it has no text" in alone[1]
    assert "has cut texts short" in alone[1]
    monkeypatch.setattr(extract, "load_extractor", lambda arguments, **_: in_processes)
    assert written("together") == alone


def test_processes_read_a_folder_of_documents_as_one_thread_does(
    in_processes, tmp_path, monkeypatch, capsys
):
    for number, text in enumerate(TEXTS[:6]):
        (tmp_path / f"{number}.txt").write_text(f"{text} It’s at £{number}.", "cp1252")
    (tmp_path / "2.csv").write_text("text\nBrent rose 2%.\n")
    (tmp_path / "4.pdf").write_text("%PDF-1.4 and no more")
    (tmp_path / "5.eml").write_text("From: a@example.org\nSubject: Oil\nDate: soon\n\nOil rose.\n")
    remarks = []
    items = list(read_news([str(tmp_path)], notify=remarks.append))
    monkeypatch.setattr(extract, "load_extractor", lambda arguments, **_: in_processes)
    monkeypatch.setattr(reader, "_one_reader", None)  # so that reading them here fails
    assert main(["extract", str(tmp_path)]) == 1
    out, err = capsys.readouterr()
    documents = [item for item in items if isinstance(item, Document)]
    assert list(map(json.loads, out.splitlines())) == [
        document.to_dict() for document in in_processes.pipe(documents)
    ]
    refusals = [f"refused {item}" for item in items if item not in documents]
    assert (len(documents), len(refusals)) == (8, 1)
    assert sorted(err.splitlines()[:-1]) == sorted(remarks + refusals)


def test_processes_start_only_for_much_text_and_end_with_the_extractor(tmp_path):
    before = set(psutil.Process().children())
    extractor = stand_in(tmp_path)
    assert readers(extractor.pipe(TEXTS)) == {os.getpid()}
    assert set(psutil.Process().children()) <= before
    # The first texts do not wait for them.
    assert os.getpid() in readers(extractor.pipe(["Oil fell." + " " * 10_000] * 30))
    extractor.processes.wait()
    workers = readers(extractor.pipe(TEXTS))
    assert os.getpid() not in workers
    del extractor
    gc.collect()
    assert not any(map(is_running, workers))


def test_a_worker_that_dies_loses_no_document(tmp_path):
    texts = [*TEXTS, "Once it dies.", *TEXTS]
    found = list(started(stand_in(tmp_path)).pipe(texts))
    assert (tmp_path / "Once").exists()
    assert [document.text for document in found] == texts
    assert os.getpid() not in readers(found)


def test_a_document_that_always_kills_its_worker_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("news.txt").write_text("\n".join([*TEXTS, "Poison is in it.", *TEXTS]))
    monkeypatch.setattr(extract, "load_extractor", lambda *_, **__: started(stand_in(tmp_path)))
    assert main(["extract", "news.txt", "--from", "lines", "-q"]) == 1
    out, err = capsys.readouterr()
    assert [json.loads(line)["text"] for line in out.splitlines()] == TEXTS * 2
    assert err == "refused news.txt, line 41: its worker process died (signal 9)\n"
    assert Path("Poison").read_text() == "xxx"


def test_the_first_articles_of_a_large_input_wait_for_the_workers(tmp_path):
    extractor = stand_in(tmp_path)
    extractor.processes.expect(10**6)
    assert os.getpid() not in readers(extractor.pipe(TEXTS))


def test_a_long_article_is_refused_once_if_workers_die_on_all_its_tasks(tmp_path, monkeypatch):
    monkeypatch.setattr(articles, "_LONG_CHARACTERS", 50)
    given = [articles.CleanArticle(Document(text)) for text in (" ".join(TEXTS), TEXTS[0])]
    model, death = ProcessModel(tmp_path), WorkerDied("out of memory")

    def map_chunks(work, tasks, size):
        return (death if isinstance(task, list) else work(model, [task])[0] for task in tasks)

    refusal, outcome = articles.Extraction(json_line, 0).stream(given, model, map_chunks)
    assert refusal is death
    assert json.loads(outcome.result)["text"] == TEXTS[0]


def test_an_error_comes_back_and_meta_need_not_be_picklable(tmp_path):
    extractor = started(stand_in(tmp_path))
    with pytest.raises(KeyError, match="no such label") as caught:
        list(extractor.pipe(["Fail now."]))
    assert "stand_ins.py" in caught.value.__notes__[0]
    given = Document("Oil fell.", meta={"on_done": lambda: None})
    [found] = extractor.pipe([given])
    assert found.meta == given.meta
    assert readers([found]) != {os.getpid()}


def test_a_model_that_changed_on_disk_is_not_mixed_in(tmp_path, caplog):
    folder = Path(shutil.copytree(BUNDLED, tmp_path / "model"))
    extractor = Extractor.load(folder, workers=2)
    before = list(extractor.pipe(TEXTS[:5]))
    manifest = json.loads((folder / "model.json").read_text("utf-8"))
    (folder / "model.json").write_text(json.dumps(manifest | {"calibration": [0.1, 0]}))
    assert list(started(extractor).pipe(TEXTS[:5])) == before
    assert "has changed since it was loaded" in caplog.text


SCRIPT = f"""
import multiprocessing, os, sys
sys.path.insert(0, {str(ROOT)!r})
multiprocessing.set_start_method("spawn")
from functools import partial
from crudeoil_ee import Extractor
from crudeoil_ee.extraction.process import WorkerDied
from crudeoil_ee.extraction.workers import Processes
from crudeoil_ee.outputs.formats import json_line
from tests.extraction.stand_ins import ProcessModel

load = partial(ProcessModel, ".")
extractor = Extractor(load(), workers=2, processes=Processes(load, 2))
extractor.processes.expect(sys.maxsize)
extractor.processes.wait()
def reader():
    return int(next(extractor.pipe(["Oil fell."])).entities[0].type)
print(reader(), flush=True)
"""


def run_script(folder, rest):
    (folder / "scripts").mkdir()
    (folder / "scripts/no_main_guard.py").write_text(SCRIPT + rest)
    (folder / "signal.py").write_text("raise SystemExit")  # must not be imported
    return subprocess.Popen(
        [sys.executable, "scripts/no_main_guard.py"],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def test_a_script_with_no_main_guard_runs_once_and_outlives_ctrl_c_and_a_fork(tmp_path):
    rest = """
import signal, time
try:
    os.killpg(0, signal.SIGINT)
    time.sleep(60)
except KeyboardInterrupt:
    pass
if not os.fork():
    sys.exit(reader() != os.getpid())
print(os.wait()[1], reader())
"""
    with run_script(tmp_path, rest) as script:
        out, err = script.communicate(timeout=PATIENCE)
    worker, fork_status, worker_after = map(int, out.split())
    assert (script.returncode, fork_status, worker_after) == (0, 0, worker), err
    assert worker != script.pid


def test_no_worker_outlives_a_killed_parent(tmp_path):
    with run_script(tmp_path, 'list(extractor.pipe(["Sleep on."]))') as script:
        try:
            wait_until(lambda: (tmp_path / "Sleep").exists() or script.poll() is not None)
            workers = [child.pid for child in psutil.Process(script.pid).children()]
        finally:
            script.kill()
    assert len(workers) == 2
    wait_until(lambda: not any(map(is_running, workers)))


def test_batches_across_documents_keep_what_came_before_a_failure(tmp_path):
    def texts():
        yield from TEXTS * 5
        raise OSError("the disk is gone")

    on_gpu, found = ProcessModel(tmp_path), []
    on_gpu.one_core_a_call, on_gpu.characters_a_call = False, 500_000
    with pytest.raises(OSError, match="disk is gone"):
        found.extend(Extractor(on_gpu).pipe(texts()))
    assert [document.text for document in found] == TEXTS * 5
    assert max(on_gpu.calls) > 1


def test_a_slow_stream_is_not_held_back_to_fill_a_chunk(monkeypatch):
    clock = iter(range(100))
    monkeypatch.setattr(streaming, "monotonic", lambda: next(clock))
    assert list(streaming.chunked("abcde", len, 100, patience=1.5)) == [[*"ab"], [*"cd"], ["e"]]


def test_pipe_names_the_text_that_cannot_be_read():
    results = Extractor.load(workers=1).pipe(["Oil fell.", "<div>" * 5000 + "Oil rose.</div>"])
    assert next(results).events
    with pytest.raises(UserError, match="text 2: its tags are nested too deeply"):
        next(results)

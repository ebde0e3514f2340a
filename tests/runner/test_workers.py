import json
import pickle
import subprocess
import sys
from importlib import import_module
from itertools import count, islice
from pathlib import Path

import psutil
import pytest

import numfacts
from numfacts import Document
from numfacts.runner import load_quantities, pool
from numfacts.runner.batches import Batch, Unread
from numfacts.runner.worker import Worker

TEXT = "Lake Tavi has an area of 31 km². It is 12 m deep. Its mayor has three children."


@pytest.fixture
def faulty(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return import_module("faulty")


@pytest.fixture
def calls(monkeypatch):
    """The names of the functions that workers were given."""
    names, call = [], Worker.call
    monkeypatch.setattr(Worker, "call", lambda self, *given: names.append(given[0].__name__) or call(self, *given))
    return names


def workers():
    return [child for child in psutil.Process().children() if "serve()" in " ".join(child.cmdline())]


def test_workers_give_the_rows_of_one_process(run, corpus, calls):
    Path("page.md").write_text("# Orn\n\nThe *quay* is 80 m long.")
    Path("bad.docx").write_text("not a zip")
    inputs = ("quantities", "page.md", corpus(800), "bad.docx", "gone.txt", "--subject", "Orn")
    status, out, err = run(*inputs, "--workers", "1")
    assert not calls
    assert (status, out.count("\n")) == (1, 1601)
    assert err.endswith("801 documents read, 2 skipped (2 unreadable), 1,601 facts written\n")
    many = run(*inputs, "--workers", "3")
    assert (*many[:2], sorted(many[2].splitlines())) == (status, out, sorted(err.splitlines()))
    assert len(calls) > 20
    assert not workers()


@pytest.mark.parametrize("command", [["extract", "--schema", "places"], ["count", "--relation", "child"]])
def test_workers_take_the_options_of_the_command(run, calls, monkeypatch, command):
    monkeypatch.setattr(pool, "LARGE", 200)
    monkeypatch.setattr(pool, "_has_long_document", lambda *_: False)
    record = {"text": "Ada Orn has three children. Lake Tavi has an area of 31 km².", "subject": "Ada Orn"}
    Path("d.jsonl").write_text((json.dumps(record) + "\n") * 6)
    one = run(*command, "d.jsonl", "--min-confidence", "0", "--workers", "1")
    assert one[1].count("\n") == 6
    assert run(*command, "d.jsonl", "--min-confidence", "0", "--workers", "2") == one
    assert calls


def test_a_small_job_starts_no_worker(run, corpus, calls):
    assert run("quantities", corpus(5), "--workers", "8")[0] == 0
    assert len(list(load_quantities().pipe([TEXT] * 5, workers=8))) == 5
    assert not calls


def test_a_wrong_model_is_a_wrong_call_in_a_worker_too(run, corpus):
    status, _, err = run("extract", corpus(800), "--model", "best", "--workers", "2")
    assert (status, err.count("\n")) == (2, 1)
    assert "unknown model 'best'" in err


def test_one_long_document_is_shared_out_and_finished_whole(calls, monkeypatch):
    monkeypatch.setattr(pool, "LARGE", 1000)
    monkeypatch.setattr(pool, "_SENTENCES_A_SLICE", 7)
    extractor, text = numfacts.load(min_confidence=0), f"{TEXT}\n\n" * 15
    assert list(extractor.pipe([text], workers=2)) == [extractor(text)]
    assert calls.count("_extract") == 7


def test_pipe_reads_an_endless_stream_only_a_little_ahead(monkeypatch):
    monkeypatch.setattr(pool, "PATIENCE", 0)
    numbers = count()
    results = load_quantities().pipe((f"It is {number} km long." for number in numbers), workers=2)
    n_seen = 0
    while len(workers()) < 2 or not any(child.io_counters().write_count > 50 for child in workers()):
        assert [facts[0].value for facts in islice(results, 100)] == list(range(n_seen, n_seen + 100))
        n_seen += 100
    assert next(numbers) - n_seen < 2500
    results.close()
    assert not workers()


def test_a_script_needs_no_main_guard():
    script = """
import numfacts.runner.pool
numfacts.runner.pool.LARGE = 10
print(len(*numfacts.runner.load_quantities().pipe(["It is 5 km long."], workers=2)))
"""
    Path("script.py").write_text(script)
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "1\n"


def test_an_extractor_pickles_without_its_model():
    extractor = numfacts.load(schema="places", min_confidence=0.01)
    pickled = pickle.dumps(extractor)
    copy = pickle.loads(pickled)
    assert len(pickled) < 100_000
    assert (copy.min_confidence, copy(TEXT)) == (0.01, extractor(TEXT))


def test_only_the_document_that_kills_or_fails_is_lost(faulty):
    words = ["fine", "ONCE", "ALWAYS", "RAISE", "fine"]
    items = [Document(text=f"{word}: it is {n} km long.", id=word) for n, word in enumerate(words, 1)]
    batches = [Batch(items=items), Batch(items=[Unread("bad.pdf", 0, faulty.die), items[0]])]
    done = list(pool.run_locally(faulty.load, batches, 2, isolate=True))
    assert [row["value"] for batch in done for row in batch.records()] == [1, 2, 5, 1]
    assert [problem.split(": ")[0] for batch in done for problem in batch.problems] == ["ALWAYS", "RAISE", "bad.pdf"]
    assert "workers in a row died on it (killed" in done[1].problems[0]
    assert done[0].tally == {"documents read": 3, "facts written": 3, "failed": 2}


def test_workers_that_cannot_start_stop_the_job(faulty):
    with pytest.raises(numfacts.NumfactsError, match="workers die as they start"):
        list(pool.run_locally(faulty.die, [Batch()], 1, isolate=True))

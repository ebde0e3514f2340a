"""Run folders, and what a job does when it is stopped."""

import json
import os
import pty
import random
import resource
import shutil
import signal
import time
from collections import Counter
from pathlib import Path

import filelock
import pandas
import pytest

from numfacts import InputError
from numfacts.methods.default import SHIPPED
from numfacts.readers import Fields
from numfacts.readers.run_folder import MANIFEST, shards
from numfacts.runner import runs
from numfacts.runner.batches import Cursor, read_items
from numfacts.runner.corpus import Corpus

RUN = Path("run")
DUMP = """<mediawiki><page><title>Orn</title><ns>0</ns><revision><text>Orn is '''4 km''' long.</text></revision></page>
<page><title>Talk:Orn</title><ns>1</ns><revision><text>It is 5 km.</text></revision></page>
<page><title>Tavi</title><ns>0</ns><revision><text>Tavi is [[Depth|9 m]] deep.</text></revision></page></mediawiki>"""


def rows_of(folder=RUN, **options):
    return "".join(shard.read_text() for shard in shards(folder, **options))


def state():
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in Path().rglob("*")}


def n_shards():
    return len(shards(RUN, unfinished=True)) if (RUN / MANIFEST).exists() else 0


def edit_manifest(**changes):
    (RUN / MANIFEST).write_text(json.dumps(json.loads((RUN / MANIFEST).read_text()) | changes))


def test_a_finished_run_is_left_alone(run, corpus, monkeypatch):
    monkeypatch.setattr(runs, "SHARD_ROWS", 50)
    expected = run("quantities", corpus(100))[1]
    assert run("quantities", ".", "-o", "run/") == (0, "", "numfacts: 100 documents read, 200 facts written to run/\n")
    assert rows_of() == expected
    assert n_shards() > 2
    Path("corpus.jsonl").touch()
    before = state()
    status, _, err = run("quantities", ".", "-o", "run/", "--workers", "5")
    assert (status, state()) == (0, before)
    assert "already finished" in err


@pytest.mark.parametrize("n_documents", [0, 40])
def test_a_parquet_run_opens_as_one_table(run, corpus, n_documents):
    assert run("quantities", corpus(n_documents), "-o", "run", "--format", "parquet")[0] == 0
    assert list(pandas.read_parquet(RUN)["document"][::2]) == [f"d{number}" for number in range(n_documents)]


def test_the_input_can_be_taken_up_after_any_batch(corpus):
    Path("dump.xml").write_text(DUMP)
    Path("a.md").write_text("It is *5 km* long.")
    with Path(corpus(9)).open("a") as stream:
        stream.write('not JSON\n{"text": "last"}\nnot JSON\n')
    names = ("dump.xml", "gone.txt", "corpus.jsonl", "a.md", corpus(40, "more.jsonl"))
    source = Corpus(files=list(map(Path, names)), text="first", fields=Fields())

    def read(start):
        return [read_items(batch) for batch in source.batches(start, lambda error: None)]

    def contents(batches):
        return [item for batch in batches for item in batch.items], sum((batch.tally for batch in batches), Counter())

    whole = read(Cursor())
    assert (len(contents(whole)[0]), contents(whole)[1]["unreadable"]) == (54, 3)
    assert [batch.position for batch in whole] == sorted(batch.position for batch in whole)
    for n_done, batch in enumerate(whole, 1):
        assert contents(whole[:n_done] + read(batch.end)) == contents(whole)


@pytest.mark.parametrize(
    ("arguments", "difference"),
    [
        (["extract", "a.jsonl", "b.jsonl"], "the command was 'quantities' and is now 'extract'"),
        (["quantities", "a.jsonl", "b.jsonl", "--subject", "Orn"], "--subject was none and is now 'Orn'"),
        (["quantities", "a.jsonl", "b.jsonl", "--format", "parquet"], "--format was 'jsonl'"),
        (["quantities", "a.jsonl"], "b.jsonl is gone"),
        (["quantities", "a.jsonl", "b.jsonl", "c.jsonl"], "c.jsonl is new"),
        (["quantities", "b.jsonl", "a.jsonl"], "another order"),
    ],
)
def test_another_command_is_refused_with_the_difference(run, corpus, arguments, difference):
    run("quantities", corpus(2, "a.jsonl"), corpus(2, "b.jsonl"), "-o", "run/")
    edit_manifest(finished=False)
    rows = rows_of(unfinished=True)
    status, _, err = run(*arguments, "-o", "run/")
    assert (status, rows_of(unfinished=True)) == (2, rows)
    assert difference in err


@pytest.mark.parametrize("name", ["corpus.jsonl", "schema.toml", "model/manifest.json"])
def test_a_changed_file_is_refused_though_its_size_and_time_are_the_same(run, corpus, name):
    shutil.copytree(SHIPPED, "model")
    Path("schema.toml").write_text('[relations.length]\nkeywords = ["length"]\nunit = "m"\n')
    command = ("extract", corpus(1), "--model", "model", "--schema", "schema.toml", "-o", "run/")
    assert run(*command)[0] == 0
    path, before = Path(name), Path(name).stat()
    path.write_bytes(path.read_bytes()[:-1] + b" ")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    status, _, err = run(*command)
    assert status == 2
    assert name in err


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["extract", "corpus.jsonl", "--model", "best", "-o", "run/"], 2, "unknown model"),
        (["quantities", "corpsu.jsonl", "-o", "run/"], 1, "No such file"),
        (["quantities", "corpus.jsonl", "--text-column", "body", "-o", "run/"], 1, "no field 'body'"),
        (["quantities", "-", "-o", "run/"], 2, "is a stream"),
        (["quantities", "corpus.jsonl", "-o", "run/", "--format", "csv"], 2, "holds jsonl or parquet"),
        (["quantities", "corpus.jsonl", "-o", "."], 2, "is an input"),
        (["quantities", "--text", "5 km", "-o", "."], 2, "is no run folder and holds corpus.jsonl"),
        (["quantities", "corpus.jsonl", "--format", "parquet"], 2, "needs -o"),
        (["quantities", "corpus.jsonl", "--format", "parquet", "-o", "a.csv"], 2, "at odds"),
    ],
)
def test_a_mistaken_call_leaves_nothing_to_bar_the_right_one(run, corpus, arguments, status, cause):
    corpus(2)
    result = run(*arguments)
    assert (result[0], [path.name for path in Path().iterdir()]) == (status, ["corpus.jsonl"])
    assert cause in result[2]


def test_a_second_run_in_the_folder_is_refused(run, corpus):
    RUN.mkdir()
    with filelock.FileLock(RUN / ".lock"):
        status, _, err = run("quantities", corpus(2), "-o", "run/")
    assert status == 2
    assert "another run is writing" in err


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda: edit_manifest(finished=False), "is unfinished"),
        (lambda: edit_manifest(format=2), "upgrade numfacts"),
        (lambda: edit_manifest(shards=7), "is damaged"),
        (lambda: (RUN / MANIFEST).write_text("{"), "is damaged"),
        (lambda: (RUN / MANIFEST).unlink(), "not a run folder"),
        (lambda: (RUN / "part-000000.jsonl").unlink(), "is missing"),
        (lambda: (RUN / "part-000000.jsonl").write_text(""), "cut short"),
    ],
)
def test_a_run_that_is_not_whole_is_not_read(run, corpus, damage, cause):
    run("quantities", corpus(2), "-o", "run/")
    damage()
    with pytest.raises(InputError, match=cause):
        shards(RUN)


def test_a_run_survives_each_way_of_being_stopped(run, start, corpus):
    """Each attempt goes until it has added a shard, and then meets its fate."""
    Path("bad.jsonl").write_text("not JSON\n")
    inputs, moments = ("quantities", "bad.jsonl", corpus(6000)), random.Random(0)
    fates = [
        ("2", signal.SIGKILL, -9),
        ("1", signal.SIGKILL, -9),
        ("2", signal.SIGINT, 130),
        ("2", signal.SIGTERM, 143),
    ]
    for workers, fate, expected in fates:
        command, had = start(*inputs, "-o", "run/", "--workers", workers), n_shards()
        command.wait_until(lambda: n_shards() > had)  # noqa: B023
        time.sleep(moments.random() / 30)
        children = command.children(recursive=True)
        command.send_signal(fate)
        status, said = command.finish(children)
        assert (status, "Traceback" in said, "the same command goes on" in said) == (expected, False, expected > 0)

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    status, said = start(*inputs, "-o", "run/", prepare=fill_the_disk).finish()
    assert status == 1
    assert "can't be written" in said
    assert run("search", "run", "length > 1 m")[0] == 1

    command, had = start(*inputs, "-o", "run/", "--workers", "2"), n_shards()
    command.wait_until(lambda: n_shards() > had)
    command.children()[0].kill()
    status, said = command.finish()
    assert status == 1
    assert "bad.jsonl, line 1: not JSON" in said
    assert said.endswith("6,000 documents read, 1 skipped (1 unreadable), 12,000 facts written to run/\n")
    found = [(row["document"], row["value"]) for row in map(json.loads, rows_of().splitlines())]
    assert found[::2] == [(f"d{number}", number + 5) for number in range(6000)]
    assert len(found) == 12_000


def test_a_terminal_shows_the_rate_and_the_time_left(start, corpus):
    screen, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "120"}
    command = start("quantities", corpus(300), "-o", "out.jsonl", stderr=terminal, env=environment)
    os.close(terminal)
    shown = b""
    while b"facts written" not in shown:
        shown += os.read(screen, 1 << 16)
    assert command.finish()[0] == 0
    assert b" documents/s, 0:00:00 left" in shown

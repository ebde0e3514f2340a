"""The run from inputs to output. `quantities` shares it with `extract`, and needs no model."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from numfacts.cli import main
from numfacts.records import COLUMNS

COMMAND = [sys.executable, "-m", "numfacts", "quantities"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
RECORD = b'{"id": "a", "text": "It is 5 km long."}\n'


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(list(arguments))
        out, err = capsys.readouterr()
        return exit.value.code, [json.loads(line) for line in out.splitlines()], err

    return run


def test_a_pipe_gets_json_lines_with_offsets_into_the_file(run):
    text = "😀 Café\r\n\r\nThe pier is 120 m long.\r\nIt cost €3 million."
    Path("a.txt").write_bytes(text.encode())
    status, rows, err = run("quantities", "a.txt")
    assert (status, err, tuple(rows[0])) == (0, "", COLUMNS)
    assert [(text[row["start"] : row["end"]], row["value"]) for row in rows] == [("120 m", 120), ("€3 million", 3e6)]


def test_extract_takes_the_subject_and_date(run):
    text = "It had a population of 8,420 last year."
    status, [row], _ = run(
        "extract", "--text", text, "--subject", "Skerry", "--date", "2024-05-02", "--min-confidence", "0"
    )
    assert (status, row["entity"], row["value"], row["date"]) == (0, "Skerry", 8420, "2023")


def test_each_bad_input_is_named_and_the_rest_are_done(run):
    Path("d.jsonl").write_bytes(RECORD + b'{"text": \n{"body": "x"}\n{"text": 5}\n{"text": "\xff"}\n[1]\n' + RECORD)
    status, rows, err = run("quantities", "gone.txt", "d.jsonl")
    assert (status, len(rows)) == (1, 2)
    causes = ["not JSON", "no field 'text'", "'text' holds int", "not UTF-8", "not a JSON object"]
    expected = ["gone.txt: No such file", *(f"d.jsonl, line {n}: {cause}" for n, cause in enumerate(causes, 2))]
    expected.append("2 documents read, 6 skipped (6 unreadable), 2 facts written")
    assert all(part in line for part, line in zip(expected, err.splitlines(), strict=True))


@pytest.mark.parametrize("name", ["e.txt", "e.jsonl", "e.json", "e.csv", "e.html", "e.md"])
def test_empty_input_is_no_error(run, name):
    Path(name).touch()
    assert run("quantities", name) == run("quantities", "--text", "") == (0, [], "")


def test_tables_passed_over_are_counted(run):
    table = "Shr 14 cts vs 11 cts\nNet 815,000 vs 640,000"
    assert run("quantities", "--text", table) == (0, [], "numfacts: 1 table passed over\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["quantities"], "nothing to read"),
        (["quantities", "d.jsonl", "-o", "./d.jsonl"], "also an input"),
        (["quantities", ".", "-o", "d.jsonl"], "also an input"),
        (["quantities", "d.jsonl", "-o", "out.doc"], "use one of .jsonl"),
        (["quantities", "d.jsonl", "-o", "no/out.csv"], "does not exist"),
        (["quantities", "d.jsonl", "--date", "soon"], "YYYY-MM-DD"),
        (["extract", "d.jsonl", "--model", "best"], "unknown model"),
    ],
)
def test_a_wrong_call_exits_with_2_and_changes_nothing(run, arguments, cause):
    Path("d.jsonl").write_bytes(RECORD)
    status, _, err = run(*arguments)
    assert status == 2
    assert cause in err
    assert [path.read_bytes() for path in Path().iterdir()] == [RECORD]


def test_the_old_output_stays_when_nothing_could_be_read(run):
    Path("out.csv").write_text("old")
    assert run("quantities", "gone.txt", "-o", "out.csv")[0] == 1
    assert Path("out.csv").read_text() == "old"


def test_standard_input_may_be_plain_text():
    done = subprocess.run([*COMMAND, "-"], input=b"It is\n5 km long.", capture_output=True, check=True)
    assert json.loads(done.stdout)["quantity"] == "5 km"


def test_a_closed_pipe_ends_quietly(tmp_path):
    (path := tmp_path / "d.jsonl").write_bytes(RECORD * 2000)
    with subprocess.Popen([*COMMAND, path], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_results_stream_and_ctrl_c_ends_quietly():
    def heed_ctrl_c():  # A test run in the background inherits an order to ignore it.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([*COMMAND, "-"], **PIPES, preexec_fn=heed_ctrl_c) as process:
        process.stdin.write(RECORD)
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["document"] == "a"
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read().strip()) == (130, b"")


def test_the_model_keeps_no_telemetry(tmp_path):
    """Left to itself, ONNX Runtime queues its reports in the user's cache."""
    environment = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    done = subprocess.run([*COMMAND[:-1], "extract", "--text", "It is 5 km long."], env=environment, check=False)
    assert (done.returncode, list(tmp_path.iterdir())) == (0, [])

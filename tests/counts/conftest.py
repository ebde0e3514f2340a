import json

import pytest

from numfacts.cli import main


@pytest.fixture(autouse=True)
def own_parse_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("numfacts.methods.syntax.parsing.cache_folder", lambda: tmp_path / "cache")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run the command line in an empty folder, and return its exit status, rows and messages."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return exit.value.code, [json.loads(line) for line in out.splitlines()], err

    return run

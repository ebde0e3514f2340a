import json

import pytest
from typer.testing import CliRunner

from numfacts.cli import app

TOWNS = ["Ashford", "Belmont", "Clayton", "Denver", "Fairview", "Hamilton", "Kingston", "Madison", "Newport", "Salem"]


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setattr("numfacts.methods.syntax.parsing.cache_folder", tmp_path_factory.getbasetemp)


@pytest.fixture
def run():
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def populations():
    return {town: 12_300 + 4_100 * index for index, town in enumerate(TOWNS)}


@pytest.fixture
def corpus(tmp_path, populations):
    """Each fact is stated in the words of a seed pattern, and again, a little off, in other words."""
    texts = (
        f"{town} has a population of {people:,}. {town} boasts a population of {people + 50:,}. "
        f"{town} has {people // 1000} schools."
        for town, people in populations.items()
    )
    path = tmp_path / "corpus.jsonl"
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return path

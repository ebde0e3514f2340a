"""The part of WordNet 3.0 that BONIE uses. training/wordnet.py makes lexicon.json."""

import json
from functools import cache
from pathlib import Path


def derived_nouns(lemma: str, word_class: str) -> list[str]:
    """The nouns for what an adjective, adverb or verb measures, the likeliest first: "old" gives "age"."""
    return _lexicon().get(word_class, {}).get(lemma, "").split()


def synonyms(verb: str) -> list[str]:
    return _lexicon()["synonyms"].get(verb, "").split()


@cache
def words_of(category: str) -> frozenset[str]:
    return frozenset(_lexicon()["classes"][category].split())


@cache
def noun_categories() -> dict[str, str]:
    """What each common noun is in its commonest sense: a measure, a person, a place, an event and so on."""
    return {
        noun: category for category in _lexicon()["classes"] if category != "demonym" for noun in words_of(category)
    }


@cache
def _lexicon() -> dict[str, dict[str, str]]:
    lexicon: dict[str, dict[str, str]] = json.loads(Path(__file__).with_name("lexicon.json").read_bytes())
    return lexicon

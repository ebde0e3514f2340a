"""Words as schemas compare them, and the words that mean the same for every relation."""

import re
from collections.abc import Iterable
from functools import lru_cache

import snowballstemmer

from numfacts.grammar.vocabulary import MONTHS

Stems = frozenset[str]

_WORD = re.compile(r"\b\d*[^\W\d_][^\W_]*")
# Phrases whose meaning is lost when their words are taken one by one.
_IDIOMS = {
    re.compile(r"\bper[\s-]+(?:head|person|inhabitant)\b"): "per capita",
    re.compile(r"\b(?:after|net of)[\s-]+tax(?:es)?\b"): "aftertax",
    re.compile(r"\bboth (?:sexes|men and women)\b"): "total",
}
_FISCAL_YEAR = re.compile(r"\b(?:FY|fy)(?=\d)")
_ABBREVIATION = re.compile(r"(?<=\b\w)\.(?=\w\b)")
# The stemmer keeps these apart, though they are one word to a reader, or joins them, though they are not.
_OWN_STEMS = {"production": "produc", "emission": "emit", "emissions": "emit", "grew": "grow", "grown": "grow"}
_OWN_STEMS |= {"growth": "grow", "rose": "rise", "fell": "fall", "lost": "loss", "co₂": "co2"}
_OWN_STEMS |= {word: word for word in ("sale", "employment", "operation", "operations", "personal", "inflated")}
_OWN_STEMS |= {word: word for word in ("sales", "monthly", "remaining", "expectancy", "operating")} | {"fdis": "fdi"}

FUNCTION_WORDS = frozenset(
    """a about after ago also am an and are around as at be because been before being between both but by can could did
    do does during for from had has have having he her his however i if in into is it its just may might nearly now of
    on only or our over s shall she should since so some still than that the their then there these they this those
    though through to until was we were when where whereas which while who whose will with within would""".split()  # noqa: SIM905
)


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    word = word.lower()
    return _OWN_STEMS.get(word) or snowballstemmer.stemmer("english").stemWord(word)


def words(text: str) -> list[str]:
    """The words of a text, without its numbers."""
    return _WORD.findall(_FISCAL_YEAR.sub("fy ", _ABBREVIATION.sub("", text)))


@lru_cache(maxsize=2**14)
def stems(text: str) -> Stems:
    """The stems of a phrase's content words."""
    text = text.lower()
    for idiom, meaning in _IDIOMS.items():
        text = idiom.sub(meaning, text)
    return frozenset(stem(word) for word in words(text) if word not in FUNCTION_WORDS)


def all_stems(phrases: Iterable[str]) -> Stems:
    return frozenset().union(*map(stems, phrases))


TIMES = all_stems(MONTHS) | stems(
    """year month quarter half period end mid fiscal fy q1 q2 q3 q4 1st 2nd 3rd 4th first second third fourth three six
    nine twelve week last previous prior earlier latest recent next same early late today full past calendar date time
    term medium"""
)
FORECASTS = stems("forecast projection project expect outlook guidance predict anticipate")
# With these, a measure is still the same measure of the whole.
NEUTRAL = (TIMES | FORECASTS) | stems(
    """total overall entire whole estimated approximate approximately roughly almost official reported recorded current
    present actual final preliminary provisional revised number amount value worth level rate figure stood stand reach
    reached totalled totaled post register achieve show said say remain high low peak record respectively
    compared highest lowest range trend measure hit exceed surpass strong stronger robust solid weak weaker modest rapid
    impressive healthy sluggish buoyant subdued steady stable slower faster huge large small positive negative"""
)
RISES = stems("up grow increase surge rise gain jump climb soar expand expansion advance accelerate rebound higher")
FALLS = stems("down decrease fall drop decline contract contraction shrink shrank shrunk plunge slump dip slip lower")
CHANGES = RISES | FALLS | stems("change")
# With these, it is a part, or reckoned on another basis.
NARROWING = stems(
    """adjusted non forma underlying core organic comparable normalised normalized excluding except without deferred
    unearned cumulative combined additional incremental remaining segment division unit subsidiary metropolitan metro
    urban rural suburban agglomeration conurbation northern southern eastern western male female men women youth adult
    per target objective goal potential sector ppp parity"""
)

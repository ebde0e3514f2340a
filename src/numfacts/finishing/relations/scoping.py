"""What narrows a measure outside the method's phrases: it may point at "inflation" in "food inflation"."""

import re

from numfacts.finishing.relations.context import REACH, Context
from numfacts.schemas.words import CHANGES, FUNCTION_WORDS, NARROWING, TIMES, Stems, stem, stems, words

_WORD = r"([^\W\d_][\w-]*)"
_ARTICLE = r"(?:(?:the|its|our|their|an?|this|these)\s+)?"
_WORD_BEFORE = re.compile(rf"{_WORD}[ -]$")
_NOUN_OF_BEFORE = re.compile(rf"{_WORD} (?:of|on) {_ARTICLE}$")
_PHRASE_AFTER = re.compile(
    rf"\s*(?:\(|(?:of|from|to|for|in|on|at|under|among|within|(?:attributable|related|due) to)\s+{_ARTICLE}|){_WORD}"
)
_SOURCE_AFTER = re.compile(
    rf" (?:from|for|among|under|(?:attributable|related|relating) to|associated with) {_ARTICLE}{_WORD}"
)
_PART_BEFORE = re.compile(r"\b(?:of which|of this|of these|including|includ(?:es?|ed)|excluding),?(?: only)? $", re.I)
# Words that come before or after a measure without being part of its name.
_VERBS = stems(
    """bring brought keep kept hold held push put see saw seen make made give gave leave left take took drive drove cut
    reduce raise boost lift help note add announce indicate suggest believe state continue come came go went run ran
    get got begin began become became average slow ease edge pick moderate turn return recover exceed hit top equal
    appear seem likely compared versus vs against despite already again currently previously sharply slightly steadily
    strong robust solid weak modest rapid meanwhile thus moreover although yet once not no even much very assume
    envisage stay converge decelerate stabilize strengthen weaken maintain contain"""
)


def is_narrowed(context: Context, known: Stems, name_words: Stems) -> bool:
    """Whether a word beside the measure or the quantity makes it another one."""
    head = context.head
    if _PART_BEFORE.search(context.before):
        return True
    neighbours = [_SOURCE_AFTER.match(context.after)]
    beside = words(context.after.split(",")[0])[:1]
    if head.measure_start is not None and head.measure_end is not None:
        left = context.text(head.measure_start - REACH, head.measure_start)
        right = context.text(
            head.measure_end, head.start if head.measure_end <= head.start else head.measure_end + REACH
        )
        neighbours += _WORD_BEFORE.search(left), _NOUN_OF_BEFORE.search(left), _PHRASE_AFTER.match(right)
        beside += words(left.rpartition(",")[2])[-2:] + words(right)[:1]
    own = stems(head.quantity)
    if any(word and not _is_harmless(word[1], known | name_words | own) for word in neighbours):
        return True
    return any(stem(word) in NARROWING - known - name_words for word in beside)


def _is_harmless(word: str, known: Stems) -> bool:
    is_verb = word.endswith("ed") or stem(word) in _VERBS or stem(word) in CHANGES
    return is_verb or word.lower() in FUNCTION_WORDS or stems(word) <= known | TIMES


def find_variants(context: Context, variants: tuple[str, ...]) -> list[str] | None:
    """Which of them the number is. None if the sentence has several, and doesn't tie one to the number."""
    sentence = context.fact.sentence
    next_words = " ".join(words(re.split(r"[,;\d]|\band\b(?! \w+ share)", context.after)[0])[:4])
    if near := [variant for variant in variants if stems(variant) <= stems(f"{context.rate} {next_words}")]:
        return near
    named = [variant for variant in variants if stems(variant) <= context.words]
    anywhere = [variant for variant in variants if stems(variant) <= stems(sentence)]
    if len(anywhere) > 1 and re.search(r"(?i)\b{} and {}\b".format(*map(re.escape, anywhere)), sentence):
        return None if "respectively" in sentence else anywhere
    return named or (anywhere if len(anywhere) < 2 else None)

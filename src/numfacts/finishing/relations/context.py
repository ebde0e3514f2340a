"""What a fact's sentence says around its phrases. A method may point at "inflation" where it says "food inflation"."""

import re
from functools import cached_property, lru_cache

from numfacts.grammar import find_candidates
from numfacts.records import Change, Fact
from numfacts.schemas.words import CHANGES, FALLS, FUNCTION_WORDS, RISES, TIMES, Stems, all_stems, stem, stems, words

_REACH = 80
_HEDGE = r"(?:(?:about|around|approximately|nearly|almost|over|some|only|just|roughly|more than|less than|an?)\s+)*"
_NOUN_BEFORE = re.compile(rf"([A-Za-z]+) of\s+{_HEDGE}$")
_SHARE_OF = re.compile(r"\s*of\s+(?:(?:the|its|their|all)\s+)?(?:\d+\s+)?([A-Za-z]+)")
_RATE = re.compile(r"\b(?:per|an?|of)\s.*")
_WORD_BEFORE = re.compile(r"([^\W\d_][\w-]*)[ -]$")
_PHRASE_AFTER = re.compile(
    r"\s*(?:\(|(?:of|from|to|for|in|on|at|under|among|within|(?:attributable|related|due) to)\s+"
    r"(?:(?:the|its|our|their|an?)\s+)?|)([^\W\d_][\w-]*)"
)
_BOTH_SIGNS = re.compile(r"\(\w+\)|/")
# Words that come before or after a measure without being part of its name.
_VERBS = stems(
    """bring brought keep kept hold held push put see saw seen make made give gave leave left take took drive drove cut
    reduce raise boost lift help note add announce indicate suggest believe state continue come came go went run ran
    get got begin began become became average slow ease edge pick moderate turn return recover exceed hit top equal
    appear seem likely compared versus vs against despite already again currently previously sharply slightly steadily
    strong robust solid weak modest rapid meanwhile thus moreover although yet once not no even much very"""
)


class Context:
    def __init__(self, fact: Fact) -> None:
        self.fact = fact
        self.before = self._text(fact.start - _REACH, fact.start)
        self.after = self._text(fact.end, fact.end + _REACH)

    @cached_property
    def words(self) -> Stems:
        """All that the fact calls its measure, with what the quantity adds: "a loss of", "per share", "of GDP"."""
        fact = self.fact
        phrases = [fact.measure, fact.scope, fact.action, self._rate]
        if noun := _NOUN_BEFORE.search(self.before):
            phrases.append(noun[1])
        if fact.unit == "percent" and (whole := _SHARE_OF.match(self.after)):
            phrases.append(f"share {whole[1]}")
        return all_stems(filter(None, phrases))

    @cached_property
    def _rate(self) -> str | None:
        """The part of the unit as written that `unit` doesn't hold."""
        if "/" in (self.fact.unit or "") or not (rate := _RATE.search(self.fact.unit_text or "")):
            return None
        link, _, rest = rate[0].partition(" ")
        return f"{'share' if link == 'of' else 'per'} {rest}"

    @cached_property
    def is_difference(self) -> bool:
        return self.fact.start - self.fact.sentence_start in _differences(self.fact.sentence)

    @cached_property
    def direction(self) -> Change | None:
        """Up or down, by the nearest word that says so, unless the method says otherwise."""
        nearest = [*words(self.after)[:1], *reversed(words(self.before))]
        word = next((stem(word) for word in nearest if stem(word) in RISES | FALLS), None)
        said: Change | None = word and ("increase" if word in RISES else "decrease") or None
        return (said or self.fact.change) if self.fact.change in (None, said or self.fact.change) else None

    def names_change_of(self, keyword: str | None) -> bool:
        """Whether it is the keyword that changes, as in "inflation rose by", and not "a growth of"."""
        noun = _NOUN_BEFORE.search(self.before)
        return keyword is not None and not (noun and stem(noun[1]) in stems(keyword))

    @property
    def has_both_signs(self) -> bool:
        """In "net income (loss) was $(3) million", the number carries the sign."""
        return bool(_BOTH_SIGNS.search(self.fact.measure or ""))

    def is_narrowed(self, known: Stems, narrowing: Stems) -> bool:
        """Whether a word beside the measure or the quantity makes it another one."""
        fact = self.fact
        beside = words(self.after)[:1]
        if fact.measure_start is not None and fact.measure_end is not None:
            left = self._text(fact.measure_start - _REACH, fact.measure_start)
            right = self._text(fact.measure_end, fact.measure_end + _REACH)
            if fact.measure_end <= fact.start:
                right = right[: fact.start - fact.measure_end]
            for neighbour in _WORD_BEFORE.search(left), _PHRASE_AFTER.match(right):
                if neighbour and not _is_harmless(neighbour[1], known):
                    return True
            beside += words(left.rpartition(",")[2])[-2:] + words(right)[:1]
        return any(stem(word) in narrowing for word in beside)

    def variants(self, variants: tuple[str, ...]) -> list[str] | None:
        """Which of them the number is. None if the sentence has several, and doesn't tie one to the number."""
        next_words = " ".join(words(re.split(r"[,;\d]|\band\b(?! \w+ share)", self.after)[0])[:4])
        if near := [variant for variant in variants if stems(variant) <= stems(f"{self._rate} {next_words}")]:
            return near
        named = [variant for variant in variants if stems(variant) <= self.words]
        anywhere = [variant for variant in variants if stems(variant) <= stems(self.fact.sentence)]
        if len(anywhere) > 1 and re.search(r"(?i)\b{} and {}\b".format(*map(re.escape, anywhere)), self.fact.sentence):
            return None if "respectively" in self.fact.sentence else anywhere
        return named or (anywhere if len(anywhere) < 2 else None)

    def _text(self, start: int, end: int) -> str:
        offset = self.fact.sentence_start
        return self.fact.sentence[max(start - offset, 0) : end - offset]


def _is_harmless(word: str, known: Stems) -> bool:
    is_verb = word.endswith("ed") or stem(word) in _VERBS or stem(word) in CHANGES
    return is_verb or word.lower() in FUNCTION_WORDS or stems(word) <= known | TIMES


@lru_cache(maxsize=16)
def _differences(sentence: str) -> frozenset[int]:
    return frozenset(quantity.start for quantity in find_candidates(sentence) if quantity.difference)

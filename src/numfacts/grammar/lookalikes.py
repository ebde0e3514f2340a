"""Whether a number is a quantity or, by the words around it, a year, name, score or pronoun."""

from enum import Enum
from typing import NamedTuple

from numfacts.grammar import vocabulary as words
from numfacts.grammar.amount import Amount
from numfacts.grammar.context import counts_something, is_plural, words_after, words_before
from numfacts.grammar.numerals import magnitude
from numfacts.grammar.vocabulary import pattern


class Verdict(Enum):
    QUANTITY = "quantity"
    DOUBTFUL = "doubtful"
    OTHER = "other"


class _Site(NamedTuple):
    """An amount where it stands."""

    text: str
    amount: Amount
    written: str
    before: list[str]
    after: tuple[str, ...]

    @property
    def previous(self) -> str:
        return self.before[-1].lower()

    @property
    def following(self) -> str:
        return self.after[0].lower()

    @property
    def is_counting(self) -> bool:
        return self.after[0].islower() and counts_something(self.after)

    @property
    def is_labelled(self) -> bool:
        """ "Table 3", "page 12"."""
        return self.previous in (words.LABELS if self.before[-1][:1].isupper() else words.LOWER_LABELS)

    def touches(self, *marks: str) -> bool:
        return self.text.startswith(marks, self.amount.end)


_PAIR = pattern(r"\d{1,3}\s?-\s?\d{1,3}$")
_TIMES = pattern(r" ?[x×] ?\d")
_ENUMERATION = pattern(r",? (?:and|or|to|&) |, ?| ?[-/] ?")
_SCORING = frozenset(
    {"win", "won", "victory", "defeat", "loss", "lost", "draw", "lead", "beat", "score", "record", "vote"}
)
_HEDGES = frozenset({"than", "least", "nearly", "approximately", "almost", "over", "some", "roughly", "above", "below"})
_LIMITERS = frozenset({"only", "just", "least", "than", "but"})
_LARGE = ("million", "billion", "trillion")
_COORDINATES = frozenset({"latitude", "latitudes", "longitude", "longitudes"})
_RELATIVE_TIME = frozenset({"ago", "earlier", "later", "after", "before"})


def judge(text: str, amount: Amount) -> Verdict:
    if amount.prefix:
        return Verdict.QUANTITY
    written = text[amount.start : amount.end]
    site = _Site(text, amount, written, words_before(text, amount.start), words_after(text, amount.end))
    if amount.form == "article":  # "A mile" may be one mile.
        return Verdict.DOUBTFUL if len(amount.suffix) > 2 and site.following not in _RELATIVE_TIME else Verdict.OTHER
    if written[0].isalpha():
        return _judge_words(site)
    if _is_code(site):
        return Verdict.DOUBTFUL if amount.unit and len(amount.suffix) > 1 else Verdict.OTHER
    if not amount.is_bare:
        return _doubt_if(_has_chance_unit(site))
    if text[amount.end : amount.end + 1].isalpha() and not site.touches("x"):  # "5G"
        return Verdict.DOUBTFUL if amount.form == "figure" or len(site.following) > 2 else Verdict.OTHER
    return _judge_year(site) if amount.is_year else _judge_bare(site)


def continues_labels(text: str, label: Amount, amount: Amount) -> bool:
    """The 12 and 14 of "chapters 7, 12 and 14" are what the 7 is."""
    if not (label.is_bare and amount.is_bare and _ENUMERATION.fullmatch(text, label.end, amount.start)):
        return False
    alike = (
        label.form == amount.form != "words" and not label.is_year and amount.value < 20 * magnitude(label.value) + 20
    )
    return alike and not counts_something(words_after(text, amount.end))


def _doubt_if(condition: object) -> Verdict:
    return Verdict.DOUBTFUL if condition else Verdict.QUANTITY


def _is_code(site: _Site) -> bool:
    """ "B-52", "COVID-19", "Cu(OH)2"."""
    text, start = site.text, site.amount.start
    lead = text[max(0, start - 2) : start]
    if (
        lead.endswith(("_", "#"))
        or site.touches("_")
        or (lead.endswith(")") and lead[0].isalnum() and site.amount.is_bare)
    ):
        return True
    if site.written[0] == "-":
        is_power = site.previous in ("s", "m", "cm", "g", "kg", "yr") and site.amount.value >= -3  # "molecules s -1"
        is_name = site.before[-1].isupper() and len(site.previous) > 3 and site.amount.is_bare
        return site.amount.form == "integer" and (is_power or is_name)
    if len(lead) < 2 or lead[1] not in "-/" or not lead[0].isalpha():
        return False
    joined = site.before[-2]
    return joined not in ("by", "to", "x", "for", "and", "now") and (not site.amount.unit or joined.isupper())


def _judge_words(site: _Site) -> Verdict:
    amount, written, previous = site.amount, site.written.lower(), site.previous
    if amount.form == "fraction" and amount.unit is None:
        return _judge_fraction(site)
    if site.following in ("o", "am", "pm") or previous in ("several", "few", "many"):
        return Verdict.OTHER
    if written in ("once", "double", "triple"):
        return Verdict.DOUBTFUL if previous in _LIMITERS or site.following in ("the", "that") else Verdict.OTHER
    if previous == "point" and amount.unit and site.before[-2].lower() not in words.BEFORE_PRONOUN_ONE | {"one"}:
        return Verdict.DOUBTFUL  # "Point five percent".
    if written == "one" and (verdict := _judge_one(site)):
        return verdict
    if amount.is_bare and site.is_labelled and not is_plural(site.following):
        return Verdict.DOUBTFUL
    # "The Seven Years' War", "the million mark", "a multi-million dollar deal".
    in_name = site.written[0].isupper() and previous.isalpha() and amount.scale == 1 and not site.written.isupper()
    return _doubt_if(
        in_name or written in words.SCALE_WORDS or (previous in ("-", "multi") and written.startswith(_LARGE))
    )


def _judge_one(site: _Site) -> Verdict | None:
    previous, following = site.previous, site.following
    if (
        following == "another"
        or (previous, following) == ("at", "point")
        or previous in ("no", "number")
        or site.touches("'s")
    ):
        return Verdict.OTHER
    if previous in _LIMITERS:
        return None
    if following == "of" and site.after[1] == "the" and site.after[2].endswith(("est", "most")):
        return Verdict.OTHER
    if is_plural(following) and following not in words.IRREGULAR_PLURALS | {"series"}:  # "One wonders".
        return Verdict.DOUBTFUL
    if not following and site.before[-2].lower() in ("a", "an", "the") and not site.touches("-"):  # "A big one."
        return Verdict.DOUBTFUL
    idiom = previous == "-" or site.touches("-on-", "-off", "-of-", "-to-one", "-sided", "-way", "-stop", "-time")
    return (
        Verdict.DOUBTFUL
        if idiom or previous in words.BEFORE_PRONOUN_ONE or following in words.AFTER_PRONOUN_ONE
        else None
    )


def _judge_fraction(site: _Site) -> Verdict:
    """ "Half of the votes", against "the second half" and "a third attempt"."""
    written, previous, following = site.written.lower(), site.previous, site.following
    if written in ("half", "quarter"):
        if previous in words.ORDINALS or previous in ("last", "latter", "st", "nd", "rd", "th", "this", "each", "per"):
            return Verdict.OTHER
        if written == "quarter":
            return Verdict.DOUBTFUL if following == "of" and previous != "the" else Verdict.OTHER
        named = site.written == "Half" and previous.isalpha()
        part = previous in ("the", "-") or (site.before[-2] == "the" and previous.endswith(("ern", "er")))
        return _doubt_if(
            named or part or site.touches("-") or following in ("time", "year", "marathon", "life", "lives")
        )
    if written.startswith(("a ", "an ")):
        ranked = following and following not in words.FUNCTION_WORDS and following not in words.COMPARATIVES
        return _doubt_if(ranked or site.touches("-"))
    return Verdict.QUANTITY


def _has_chance_unit(site: _Site) -> bool:
    """A number with a unit is a quantity, unless the two only happen to be neighbours."""
    amount, suffix = site.amount, site.amount.suffix
    if amount.unit and amount.unit.head == "degree" and not _COORDINATES.isdisjoint(site.before):
        return True
    if amount.form != "integer" or amount.scale > 1 or amount.unit is None or not site.written.endswith(suffix):
        return False
    gap = site.written[-len(suffix) - 1 : -len(suffix)]
    if amount.is_year and gap == " " and suffix[0] not in "%°":  # "In 2010 dollars", "the 1998 second round".
        dated = site.previous in words.BEFORE_YEARS or site.previous in words.MONTHS
        of_year = amount.unit.is_money or not amount.unit.terms or amount.unit.terms[0][1] < 0 or suffix.istitle()
        if (dated and of_year) or suffix.split()[-1] in ("second", "year", "day", "month", "week", "in"):
            return True
    if len(suffix) > 3:  # "Nine Inch Nails", "60 Minutes" in quotes.
        in_title = site.after[0].istitle() or site.touches('"')
        return suffix.istitle() and suffix.isalpha() and not site.before[-1].istitle() and in_title
    if not suffix.isalpha():
        return suffix == "'" and site.following in ("end", "ends", "utr")  # DNA has a "5' end".
    if site.is_labelled and len(suffix) < 3 and (gap.isdigit() or suffix.isupper()):  # "Fig. 2A"
        return True
    if suffix in ("C", "F") and amount.unit.assumed:  # "Form 13F", the isotope "14C".
        is_name = site.following not in words.FUNCTION_WORDS | {"", "outside", "today"}
        return is_name or amount.value > 130 or (gap.isdigit() and 10 < amount.value < 15)
    if suffix == "s" and site.previous in ("for", "after", "every", "within", "-"):  # "For 30s", "under-18s".
        return amount.value > 600 or site.previous == "-"
    return gap.isdigit() and (_is_glued_name(site.written, suffix) or (suffix == "c" and not amount.unit.name))


def _is_glued_name(written: str, letters: str) -> bool:
    """ "In her 80s", "two 747s", "seat 12A", "4K", "1080p"."""
    if letters == "s":
        return written[-2] == "0" or (len(written) > 3 and written[:-1].isdigit())
    return letters in ("A", "d", "T", "N", "J", "M") or written in (
        "2K",
        "4K",
        "8K",
        "480p",
        "720p",
        "1080p",
    )


def _judge_year(site: _Site) -> Verdict:
    amount, previous = site.amount, site.previous
    if amount.tolerance is not None or previous in ("x", "×") or _TIMES.match(site.text, amount.end):
        return Verdict.QUANTITY
    if previous in words.BEFORE_YEARS or previous in words.MONTHS:
        return Verdict.DOUBTFUL if amount.value % 100 == 0 and counts_something(site.after) else Verdict.OTHER
    lead = site.before[-2].lower() if previous in ("of", "was", "is") else previous
    if lead in words.BEFORE_AMOUNTS or (previous in _HEDGES and (site.is_counting or amount.value % 50 == 0)):
        return Verdict.QUANTITY
    if site.is_counting:
        recent = 1900 < amount.value < 2040 and amount.value != 2000
        return _doubt_if(recent or not is_plural(site.following) or site.before[-1].istitle())
    if previous in ("was", "is", "were", "are", "about", "around") or amount.value % 100 == 0 or amount.value < 1500:
        return Verdict.DOUBTFUL
    return Verdict.OTHER


def _judge_bare(site: _Site) -> Verdict:
    amount, written, previous = site.amount, site.written, site.previous
    if previous == "chapter" and amount.form == "integer":  # Even before a plural: "chapter 13 trustees".
        return Verdict.OTHER
    if site.is_labelled and not (site.is_counting and "," in written):
        return Verdict.DOUBTFUL if site.is_counting or not site.before[-1].istitle() else Verdict.OTHER
    if "," in written:
        return Verdict.QUANTITY
    if amount.form == "integer" and written[0] == "0" and written[1:2].isdigit():
        return Verdict.OTHER
    if site.after[0][:1].isupper() and not words.STREETS.isdisjoint(word.lower() for word in site.after):
        return Verdict.OTHER
    if _PAIR.match(written) and not site.is_counting:
        scored = not _SCORING.isdisjoint([*words_before(site.text, amount.start, 60), *site.after])
        return _doubt_if(scored or amount.high is None or previous in ("a", ",", "(") or _is_in_name(site))
    return _doubt_if(_is_reference(site) or _is_in_name(site) or _is_remote_year(site))


def _is_reference(site: _Site) -> bool:
    """ "(3)", the "1." of a list, and the parts of "50/50"."""
    if site.amount.form == "fraction":
        return site.amount.value >= 1 or site.previous == "on"
    if site.amount.form != "integer":
        return False
    in_list = not site.previous and site.touches(". ", ") ") and site.amount.value < 100
    slashed = site.previous == "/" or (site.touches("/") and site.text[site.amount.end + 1 :][:1].isdigit())
    return in_list or slashed or (site.previous == "(" and site.touches(")"))


def _is_in_name(site: _Site) -> bool:
    """ "Apollo 11", "iPhone 12", "the 787 Dreamliner"."""
    word, previous = site.before[-1], site.previous
    if previous in words.BEFORE_AMOUNTS or previous in words.BOUNDS_BEFORE:
        return False
    ends_sentence = site.text[max(0, site.amount.start - 2) : site.amount.start] == ". " and len(word) > 1
    if word[:2] != word[:2].lower() and previous not in words.FUNCTION_WORDS and not ends_sentence:
        opens_sentence = site.before[-2] in ("", '"', ":") and word.istitle()
        return not (site.is_counting and (opens_sentence or is_plural(site.following)))
    name = site.after[0]
    is_name = name.istitle() and not name.endswith(("ed", "Dead")) and name.lower() not in words.FUNCTION_WORDS
    return is_name and site.amount.form == "integer" and not counts_something(site.after) and not site.touches("-")


def _is_remote_year(site: _Site) -> bool:
    """ "In 410", "by 2120"."""
    value = site.amount.value
    if site.amount.form != "integer" or site.is_counting:
        return False
    early = 100 < value < 1000 and site.previous in ("in", "since", "until", "year", "c", "ad")
    return early or (2100 < value <= 2500 and site.previous in ("in", "by", "until", "year"))

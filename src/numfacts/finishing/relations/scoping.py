"""What narrows a measure outside the method's phrases: it may point at "inflation" in "food inflation"."""

import re

from numfacts.finishing.relations.context import REACH, Context
from numfacts.finishing.relations.phrases import EPITHET, without_hedges
from numfacts.schemas.words import CHANGES, FUNCTION_WORDS, NARROWING, NEUTRAL, TIMES, Stems, stem, stems, words

_WORD = r"([^\W\d_][\w-]*)"
_ARTICLE = r"(?:(?:the|its|our|their|an?|this|these)\s+)?"
_WORD_BEFORE = re.compile(rf"(?<!\bto )(?<!will )(?<!would )\b{_WORD}[ -]$")
_NOUN_OF_BEFORE = re.compile(rf"\b{_WORD} of {_ARTICLE}$")
_AVERAGE_BEFORE = re.compile(rf"\b{_WORD} (?:average|level|rate) of $")
_PHRASE_AFTER = re.compile(
    rf"\s*(?:(?:of|from|for|in|on|at|under|among|within|(?:attributable|related|due) to)\s+{_ARTICLE}"
    rf"|to (?:the )?(?=[A-Z])|){_WORD}"
)
_DESCRIBED_AFTER = re.compile(r"(?: \([^()]*\))? (?:is|are) (?:covered|forested|water|used|occupied|protected)\b")
_SOURCE_AFTER = re.compile(rf" (?:from|for|among|under|attributable to) {_ARTICLE}{_WORD}")
_VERB_AFTER = re.compile(r" [a-z]+ (?:(?:at|to|by|from|up|down|around|about|near)\b|$)| [a-z]+ing on\b")
_SUPERLATIVE = re.compile(r"\b(?:high|low|larg|small|fast|slow)est $")
_PLACE_AFTER = re.compile(r"(?: \w+)? in [^,;.()\d]{1,30}")
_PART_BEFORE = re.compile(
    r"\b(?:of which|of this|of these),?(?: only)? $|\baccount(?:s|ed)? for $|(?:cent|%) of (?-i:[A-Z]{2,}) $"
    r"|\b(?:net of|resulting in|led to|pro forma|non-GAAP|adjusted basis|excludes)\b"
    r"|^\W*excluding\b|\bexclud(?:[^,;()]|,\d)*$",
    re.IGNORECASE,
)
_INCLUDED = re.compile(r"\binclu(?:d(?:es?|ed|ing)|sive)\b(?:[^,;]|,\d)*$", re.IGNORECASE)
_BREAKDOWN = re.compile(r"\d.*\b(?:of which|including|consisting of|comprising)\b")
_ASIDE = re.compile(r";|\b(?:including|after|which|but|while|due|reflecting|on|as|driven|led|helped)\b")
_RESTRICTION = re.compile(
    r"\b(?:(?:related|relating) to|associated with|that (?:was|were|are|is)|deferred|discontinued)\b"
)
_ITEM_BEFORE = re.compile(r"\b(?:include[sd]?|impact)\b|\bdue to $")
_ITEMS = stems("loss assets")
_BOOKED = re.compile(r"\b(?:recogni[sz]ed|recorded|resulted in|comprehensive|gains?)\b")
_ONE_OF_SEVERAL = re.compile(r"(?:\b(?:this|these|such)|; and) $", re.IGNORECASE)
_TABLE_ROW = re.compile(r"\d \d[\d,.]* \d")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_SHORT_PERIOD = re.compile(r"\W*(?:m/m|m-o-m|q/q|q-o-q|(?:month|quarter)[ -]on[ -](?:month|quarter))\b")
_COUNTED = re.compile(rf" (?:[a-z-]+ )??{_WORD}(?<!ing) (?:who|that|aged|over|under|with|without|were|are|had|have)\b")
_HOLDS = re.compile(
    r"(?:\b(?:ha[sd]|have|having|with|of|to|from|at|and|is|are|was|were|its|their|our)|\ws|ed|ing|[,(]) ?$",
    re.IGNORECASE,
)
# Words that come before or after a measure without being part of its name.
_VERBS = stems(
    """bring brought keep kept hold held push put see saw seen make made give gave leave left take took drive drove cut
    reduce raise boost lift help note add announce indicate suggest believe state continue come came go went run ran
    get got begin began become became average slow slowdown ease edge pick moderate turn return recover exceed hit top
    equal appear seem likely compared versus vs against despite already again currently previously slash curb
    meanwhile thus moreover although yet once not no even much very assume envisage stay converge
    decelerate stabilize strengthen weaken maintain contain allow support sustain hover slid slide swell widen narrow
    improve double triple halve above below census more less historical long-run"""
)


def is_narrowed(context: Context, known: Stems, name_words: Stems) -> bool:
    """Whether the sentence makes the value a part of the measure, or another measure."""
    is_counted = context.fact.unit is None and context.head.measure_start is None
    return (
        _is_part(context)
        or _has_narrowing_neighbour(context, known | name_words)
        or (is_counted and _counts_only_some(context, known))
    )


def _is_part(context: Context) -> bool:
    fact = context.fact
    if _PART_BEFORE.search(context.before) or (context.previous and _is_part(context.previous)):
        return True
    if context.head.measure_start is None and _BREAKDOWN.search(context.before):
        return True
    if fact.unit == "percent":
        return bool(_SHORT_PERIOD.match(context.after))
    if _DESCRIBED_AFTER.match(context.after):
        return True
    return bool(_INCLUDED.search(context.before)) or (context.is_money and _is_one_item(context))


def _is_one_item(context: Context) -> bool:
    """Accounts are full of revenues, losses and assets that are one item among many."""
    head = context.head
    if _ITEM_BEFORE.search(context.before) or _RESTRICTION.search(_ASIDE.split(context.after)[0]):
        return True
    if context.words - NEUTRAL <= _ITEMS and not stems("total") <= context.words and _BOOKED.search(head.sentence):
        return True
    if head.measure_start is None or head.measure_end is None:
        return False
    if head.measure_start > head.end:  # Beyond another figure or clause, the measure is that one's.
        return bool(re.search(r"\d| and ", _YEAR.sub("", context.text(head.end, head.measure_start))))
    left, between = context.text(head.measure_start - 9, head.measure_start), context.text(head.measure_end, head.start)
    return bool(_ONE_OF_SEVERAL.search(left) or _RESTRICTION.search(between) or _TABLE_ROW.search(between))


def _has_narrowing_neighbour(context: Context, known: Stems) -> bool:
    head = context.head
    # The nearest words must be known to be harmless, and those a little further off not known to narrow.
    nearest = [_SOURCE_AFTER.match(context.after), _AVERAGE_BEFORE.search(context.before)]
    further = [context.next_word, *words(place[0] if (place := _PLACE_AFTER.match(context.after)) else "")[:5]]
    if head.measure_start is not None and head.measure_end is not None:
        left = context.text(head.measure_start - 60, head.measure_start)
        end = head.start if head.measure_end <= head.start else head.measure_end + REACH
        right = without_hedges(context.text(head.measure_end, end))
        nearest += _WORD_BEFORE.search(left), _NOUN_OF_BEFORE.search(left)
        if not (_SUPERLATIVE.search(left) or "that of" in right):  # Then what follows is a rival.
            nearest.append(None if _VERB_AFTER.match(right) else _PHRASE_AFTER.match(EPITHET.sub("", right)))
        further += words(re.split("[,;:()]", left)[-1])[-2:] + words(right)[:1]
    if any(word and not _is_harmless(word[1], known | stems(head.quantity)) for word in nearest):
        return True
    return not (NARROWING - known).isdisjoint(map(stem, further))


def _is_harmless(word: str, known: Stems) -> bool:
    is_verb = word.endswith(("ed", "ly")) or stems(word) <= _VERBS | CHANGES
    return (is_verb and word != "monthly") or word.lower() in FUNCTION_WORDS or stems(word) <= known | TIMES


def _counts_only_some(context: Context, known: Stems) -> bool:
    """A town has its people, or they live there. Of "40 people who" or "40 people left", it has more."""
    if context.previous:
        return _counts_only_some(context.previous, known) and not context.is_reached
    following = words(context.after.split(",")[0])[1:3]
    if following[:1] != ["who"] and any(stem(word) in known - NEUTRAL for word in following):
        return False
    if context.lead == "for":
        return True
    if context.lead.endswith(("'s", "’s", "its")):
        return False
    return bool(_COUNTED.match(context.after) or not _HOLDS.search(context.before))


def find_variants(context: Context, variants: tuple[str, ...]) -> list[str] | None:
    """Which of them the number is. None if the sentence has several, and doesn't tie one to the number."""
    sentence = context.fact.sentence
    next_words = " ".join(words(re.split(r"[,;\d]|\band\b(?! \w+ share)", context.after)[0])[:4])
    if near := [variant for variant in variants if stems(variant) <= stems(f"{context.rate} {next_words}")]:
        return near
    named = [variant for variant in variants if stems(variant) <= context.words]
    earlier = [variant for variant in variants if stems(variant) <= stems(context.before)]
    if len(earlier) > 1 and re.search(
        r"(?i)\b{0} and {1}\b|\b{1} and {0}\b".format(*map(re.escape, earlier)), sentence
    ):
        return _respective(context, earlier) if "respectively" in sentence else earlier
    return named or (earlier if len(earlier) < 2 else None)


def _respective(context: Context, variants: list[str]) -> list[str] | None:
    """For "basic and diluted EPS were $2 and $1, respectively". With more figures, years may be what is paired."""
    ordered = sorted(variants, key=context.before.lower().find)
    if context.previous is None and re.match(r" and \S+,? respectively", context.after):
        return ordered[:1]
    return ordered[1:2] if context.depth == 1 and re.match(r",? respectively", context.after) else None

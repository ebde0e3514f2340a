"""Mentions that count a relation's objects: "three adopted sons", "twins", "married twice"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from numfacts.grammar.vocabulary import any_of
from numfacts.methods.counting.mentions import Mention, find_mentions
from numfacts.methods.counting.vocabulary import Vocabulary
from numfacts.methods.counting.words import FUNCTION_WORDS, NAME, words_of
from numfacts.records import Span

REACH = 80  # Characters that a rule looks at on either side, which keeps an endless sentence linear.

_SUBSET_BEFORE = re.compile(
    r"\b(?:first|last|final|next|other|remaining|[eo]ldest|youngest|[eo]lder|younger|largest|biggest|smallest|top"
    r"|latest|previous|former|original|each|every|per|same)\s+$",
    re.I,
)
_SUBSET = frozenset(
    words_of(
        "remaining eldest oldest youngest elder older younger largest biggest smallest best major large most such new "
        "fewer consecutive straight original founding"
    )
)
_FURTHER = {"other", "more", "further", "additional"}
_ALSO = re.compile(r"\balso (?:has|have|had|fathered|adopted) $")
_PARTITIVE = re.compile(
    r"(?:\b(?:one|two|three|four|five|six|seven|eight|nine|ten|\d+|first|second|third|\w+th|\w+est|last|elder|older"
    r"|younger|middle|each|part|child|son|daughter|family)\s+(?:out\s+)?of|\bamong(?:st)?|\bin a family (?:of|with))"
    r"\s+(?:(?:the|a total of)\s+(?:\w+\s+)?)?$",
    re.I,
)
_DETERMINER = re.compile(r"\b(?:(?P<only>only|sole)|(?P<another>another)|his|her|their|its)\b", re.I)
_ADJECTIVES = re.compile(r"(?: [\w-]+(?:al|an|ed|ic|ive|ous|ary|ent|male|level|type)){1,2}(?:,|,? and) $")
_NEXT_NOUN = re.compile(rf"['’]|-| (?!{any_of(FUNCTION_WORDS)}\b|\w+(?:ed|ing|ly)\b|born\b|together\b)[a-z]")
_OBJECT = re.compile(rf",?(?: (?:in|on) [\w ,]{{0,20}}\d{{4}},?)?(?: to)?(?P<role>(?: [a-z][\w-]*,?){{0,5}}?) ({NAME})")
_OWN_NAME = re.compile(r",? (?:named |called )?([A-Z]\w+)")
_TIMES = re.compile(r"once|twice|thrice|.* times?", re.I)
_LISTED = re.compile(r"(?:[,;:(—–]|\band|\bincluding)(?: (?:then|later|also|had|has|adopted))* ?$")
# What a place is divided into are its subdivisions, whatever they are called there.
_ANY_UNIT = re.compile(
    rf"(?: (?!{any_of(FUNCTION_WORDS)}\b)[\w-]+){{1,3}}\b"
    r"(?<!parts)(?<!halves)(?<!areas)(?<!zones)(?<!groups)(?<!sections)(?<!countries)(?= ?[.,;:(]|$| and\b)"
)
_PLURAL = re.compile(r" [a-z-]+(?:s|ren)\b")
_UPDATE = re.compile(
    r"\b(?:has|have|had|there (?:are|were)|operates|runs|owns|(?:grew|grown|rose|risen|fell|fallen|reduced) to)"
    r"(?: now| only| just)? $"
)
_ENDS_CLAUSE = re.compile(r"(?: today| now| (?:in|by) \d{4})?(?:[.,;]|$)")
_QUALIFIED = re.compile(r" (?:(?P<more>more|others)\b(?! [a-z]+s\b)|(?:with|from|by|in|at)\b)")


class Phrase(NamedTuple):
    mention: Mention
    end: int
    noun: str
    """The relation's word for what is counted."""
    modifiers: tuple[str, ...] = ()
    name: str = ""
    """The object, as in "married Ann Lee" and "their son Tom"."""
    is_further: bool = False
    """It comes on top of others: "another son", "two more children"."""
    is_elided: bool = False
    """It borrows the noun of a phrase before it: "and three with his second wife"."""

    @property
    def start(self) -> int:
        return self.mention.span.start


def find_phrases(text: str, vocabulary: Vocabulary, topic: str | None = None) -> list[Phrase]:
    """The phrases of a sentence that may count all of someone's objects. `topic` is what the last one counted."""
    mentions = [mention for mention in find_mentions(text) if mention.kind != "zero"]
    phrases = [*_counted(text, mentions, vocabulary, topic), *_determined(text, vocabulary)]
    phrases += _events(text, mentions, vocabulary)
    phrases += (
        Phrase(Mention(Span(*denial.span()), "zero", 0), denial.end(), vocabulary.whole)
        for denial in vocabulary.denial.finditer(text)
        if not _NEXT_NOUN.match(text, denial.end()) and not denial[0].istitle()
    )
    found: list[Phrase] = []
    for phrase in sorted(phrase for phrase in phrases if _counts_all(text, phrase, vocabulary)):
        if not (found and phrase.start < found[-1].end and phrase.mention.kind != "zero"):
            found.append(phrase)
    return found


def _counted(text: str, mentions: Sequence[Mention], vocabulary: Vocabulary, topic: str | None) -> list[Phrase]:
    phrases: list[Phrase] = []
    bare = []
    for mention in reversed(mentions):
        following = phrases[-1] if phrases else None
        phrase = _term(text, mention, vocabulary) or _with_noun(text, mention, vocabulary)
        phrase = phrase or _before_its_noun(text, mention, following)
        if not phrase:
            bare.append(mention)
        elif not (following and following.start < phrase.end):
            phrases.append(phrase)
    ahead, last, elided = list(phrases), None, []
    for mention in reversed(bare):
        while ahead and ahead[-1].start < mention.span.start:
            last = ahead.pop()
        if mention.kind == "cardinal" and (phrase := _without_noun(text, mention, last, vocabulary, topic)):
            elided.append(phrase)
        elif mention.kind == "cardinal" and _PLURAL.match(text, mention.span.end):
            last = topic = None  # After "four grandchildren", a bare number counts those.
    return phrases + elided


def _term(text: str, mention: Mention, vocabulary: Vocabulary) -> Phrase | None:
    if mention.family not in vocabulary.families:
        return None
    if text[slice(*mention.span)].lower() == "twin":  # "Twin sons" are two, but "a twin brother" is no child.
        return _with_noun(text, mention._replace(family=None), vocabulary)
    return Phrase(mention, mention.span.end, vocabulary.whole)


def _with_noun(text: str, mention: Mention, vocabulary: Vocabulary) -> Phrase | None:
    if mention.family or not (match := vocabulary.noun.match(text, mention.span.end, mention.span.end + 2 * REACH)):
        return None
    is_compound = match[0].startswith("-")
    if is_compound and (match["modifiers"] or mention.kind != "cardinal"):  # "A five-member band" has five.
        return None
    longer = None if is_compound else vocabulary.noun.match(text, match.end(), match.end() + REACH)
    if longer and not longer["modifiers"]:  # "Four city districts" are districts.
        match = longer
    noun = match["noun"].lower()
    if is_compound:
        keyword = vocabulary.singulars.get(noun)
    elif mention.kind == "ordinal" or (mention.value == 1 and not mention.value_high):
        is_head = not _NEXT_NOUN.match(text, match.end())  # "A child actor" is no child.
        keyword = vocabulary.singulars.get(noun) if is_head else None
    else:
        keyword = None if text.startswith(("'s", "’s", "-"), match.end()) else vocabulary.plurals.get(noun)
    if not keyword or (mention.kind == "article" and match["noun"].istitle()):  # "A Boy from Orn" is a title.
        return None
    modifiers = tuple(re.findall(r"[\w-]+", text[mention.span.end : match.start("noun")].lower()))
    named = mention.value == 1 and _OWN_NAME.match(text, match.end())
    is_also = vocabulary.relation.cumulative and _ALSO.search(text, max(0, mention.span.start - 20), mention.span.start)
    is_further = bool(is_also or _FURTHER.intersection(modifiers))
    return Phrase(mention, match.end(), keyword, modifiers, named[1] if named else "", is_further)


def _before_its_noun(text: str, mention: Mention, following: Phrase | None) -> Phrase | None:
    """In "one urban and four rural settlements", the first number shares the noun of the second."""
    shares = following and following.modifiers and mention.kind == "cardinal"
    if following and shares and (between := _ADJECTIVES.match(text, mention.span.end, following.start)):
        modifiers = tuple(word for word in re.findall(r"[\w-]+", between[0].lower()) if word != "and")
        return Phrase(mention, mention.span.end, following.noun, modifiers)
    return None


def _without_noun(
    text: str, mention: Mention, last: Phrase | None, vocabulary: Vocabulary, topic: str | None
) -> Phrase | None:
    """As in "a mother of three", "two sons with Ann and three with Beth", and "today it has five"."""
    start, end = mention.span
    if vocabulary.parent.search(text, max(0, start - REACH), start) and not _NEXT_NOUN.match(text, end):
        return None if text.startswith(" of ", end) else Phrase(mention, end, vocabulary.whole)
    if vocabulary.levels and text.endswith("divided into ", 0, start) and (unit := _ANY_UNIT.match(text, end)):
        return Phrase(mention, unit.end(), vocabulary.whole, tuple(unit[0].split()))
    if last and start - last.end < 2 * REACH and _LISTED.search(text, last.end, start):
        qualified = _QUALIFIED.match(text, end)
        if qualified:
            return Phrase(mention, end, last.noun, is_further=bool(qualified["more"]), is_elided=True)
    noun = last.noun if last else topic
    if noun and _UPDATE.search(text, max(0, start - REACH), start) and _ENDS_CLAUSE.match(text, end):
        return Phrase(mention, end, noun, is_elided=True)
    return None


def _determined(text: str, vocabulary: Vocabulary) -> Iterator[Phrase]:
    """An only child is exactly one. "Another son" and "her son" are at least one, and "her sons" at least two."""
    for word in _DETERMINER.finditer(text):
        one = Mention(Span(*word.span()), "article", 1, "at least")
        phrase = _with_noun(text, one, vocabulary) or _with_noun(text, one._replace(value=2), vocabulary)
        if not phrase or phrase.modifiers or (word.lastgroup and phrase.mention.value > 1):
            continue
        if word["only"] and phrase.noun == vocabulary.whole:
            yield phrase._replace(mention=Mention(one.span, "cardinal", 1))
        elif word["another"] or vocabulary.relation.cumulative:
            yield phrase._replace(is_further=bool(word["another"]))


def _events(text: str, mentions: Sequence[Mention], vocabulary: Vocabulary) -> Iterator[Phrase]:
    """As in "married three times", "twice married" and "married Ann Lee"."""
    tallies = [mention for mention in mentions if _TIMES.fullmatch(text, *mention.span)]
    ends, starts = {m.span.end: m for m in tallies}, {m.span.start: m for m in tallies}
    for event in vocabulary.event.finditer(text):
        before = re.search(r"[ -](?:been |got )?$", text[max(0, event.start() - 6) : event.start()])
        after = re.match(r" (?:and \w+ed |only |at least |a total of )?", text[event.end() : event.end() + REACH])
        tally = starts.get(event.end() + after.end()) if after else None
        if before and not tally and (earlier := ends.get(event.start() - len(before[0]))):
            tally = earlier if earlier.value > 1 else None  # "Once married to" says when, not how often.
        if tally:
            yield Phrase(tally, max(tally.span.end, event.end()), vocabulary.whole)
        elif not re.search(r"\b(?:a|the|never|to|not|neither) $", text[max(0, event.start() - 9) : event.start()]):
            named = _OBJECT.match(text, event.end(), event.end() + 2 * REACH)
            is_place = named and re.search(r"\b(?:in|on|at|for|by|with|since|until|from|and|of)\b", named["role"])
            again = event[0].lower().startswith("re") or text.startswith(" again", event.end())
            mention = Mention(Span(*event.span()), "ordinal" if again else "article", 1 + again, "at least")
            yield Phrase(mention, event.end(), vocabulary.whole, name=named[2] if named and not is_place else "")


def _counts_all(text: str, phrase: Phrase, vocabulary: Vocabulary) -> bool:
    """Not "the first two seasons", nor "one of six children", whose six are someone else's."""
    modifiers = set(words_of(" ".join(phrase.modifiers)))
    if modifiers & vocabulary.excluded or (modifiers & _SUBSET and phrase.mention.kind != "article"):
        return False
    if phrase.mention.kind == "ordinal" and any(word.endswith("est") for word in modifiers):
        return False  # "The second richest city"
    window = max(0, phrase.start - REACH), phrase.start
    return not _SUBSET_BEFORE.search(text, *window) and not _PARTITIVE.search(text, *window)

"""Parallel lists: "Sales were $5m and $4m in 2019 and 2018, respectively" gives each value its own year."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from numfacts.finishing.dates.expressions import LIST_GAP, find_times, fold
from numfacts.finishing.drafts import Draft, Statement
from numfacts.finishing.entities.vocabulary import ANY_BELONGING
from numfacts.grammar import find_candidates
from numfacts.grammar.context import is_plural
from numfacts.grammar.vocabulary import FUNCTION_WORDS
from numfacts.methods.facts import describe_attribute
from numfacts.records import Document, Span
from numfacts.text import Sentence

_RESPECTIVELY = re.compile(r"\brespective(?:ly)?\b")
_HEDGE = r"(?:(?:about|approximately|around|nearly|almost|over|some|by|to|of|at|more than|less than)\s)*"
_VALUE_GAP = re.compile(
    rf"(?:\s(?!and\b)[a-z-]+){{0,3}}?(?:\s?\([^()]*\)|,\sor\s\0+(?:\s[a-z]+){{0,3}}?)?(?:,\s|,?\s(?P<last>and)\s){_HEDGE}"
)
_GLOSS_GAP = re.compile(r"(?:\s[a-z]+){0,3}\)?(?:,\s|,?\s(?P<last>and)\s)\0+(?:\s\(|,\sor\s)")
_AND = re.compile(r",?\sand\s")
_WORD = re.compile(r"(?:[A-Z]\.){2,}|[\w&][\w&'’-]*(?:(?<=Inc|Ltd)\.|(?<=Corp)\.)?|\S")
_VERB = re.compile(
    r"rose|fell|grew|stood|made|lost|won|sold|paid|spent|took|got|held|cost|hit|saw|came|went|ran|cut|owns?|holds?"
    r"|employs?|covers?|measures?|weighs?|reach(?:es)?|lies?|stands?|totals?|accounts?(?= for)|(?!dilut|limit|deferr"
    r"|accru|unrecogn|retain|weight|restrict|fix|relat|develop|advanc|unit|accumulat|consolidat|adjust)[a-z]{2,}[^e]ed"
)
_ADJECTIVE = re.compile(
    r"basic|diluted|gross|net|urban|rural|male|female|current|state|foreign|m..imum|[a-z]+(?:al|ic)"
)
_ARTICLE = re.compile(r"(?:(?:in|for|at|of|the|an?)\s)+")
_POSSESSOR = re.compile(r".*['’]s\s")
_PREPOSITION = re.compile(r"\b(in|for|at|of|to|from|on|among)\s(?:the\s)?$")
_GLOSS = re.compile(r"\s[(<][^()]{1,20}[)>]$")
_SHARED = re.compile(r"[^\d,;\"“”]{0,30}")
_MEASURES = ANY_BELONGING - {"export", "import"}
_MAX_WORDS = 6


def pair_lists(statements: Sequence[Statement], _document: Document, _sentences: Sequence[Sentence]) -> None:
    for statement in statements:
        if len(statement.drafts) > 1 and " and " in statement.text.replace("\n", " "):
            _pair(statement)


def _pair(statement: Statement) -> None:
    text = statement.text
    markers = [match.start() for match in _RESPECTIVELY.finditer(text)]
    if not markers and not any(_AND.search(draft.fact.time or "") for draft in statement.drafts):
        return
    drafts = {draft.start: draft for draft in statement.drafts}
    # A value that the method passed over still takes its place in the list.
    units = {q.span: q.unit for q in find_candidates(text) if not q.doubtful and q.start not in drafts}
    units |= {Span(draft.start, draft.end): draft.fact.unit for draft in statement.drafts}
    value_lists = list(_value_lists(text, units))
    time_lists = list(_time_lists(statement))
    for values in value_lists:
        members = [drafts.get(value.start) for value in values]
        # Each "respectively" closes a clause, whose values go with a list in it or, failing that, before it.
        end = next((marker for marker in markers if marker > values[-1].start), len(text))
        start = max((marker for marker in markers if marker < values[0].start), default=0)
        if start and end == len(text) and values[0].start - start < 40:
            start = 0  # "were respectively 5 and 4"
        fitting = [times for times in time_lists if len(times) == len(values) and times[0].start < end + 30]
        own = [times for times in fitting if times[0].start >= start]
        times = min(own or fitting, key=lambda times: abs(times[0].start - values[0].start), default=None)
        taken = [span for spans in (*value_lists, *time_lists) for span in spans]
        if (own or not markers or not _pair_phrases(text, members, Span(start, end), taken)) and times:
            for draft, time in zip(members, times, strict=True):
                if draft:
                    draft.point("time", time)


def _value_lists(text: str, units: dict[Span, str | None]) -> Iterator[list[Span]]:
    """Lists of values in one unit. Others may stand between them: "$5m, or 4%, and $3m, or 2%"."""
    letters = list(text)
    for span in units:
        letters[span.start : span.end] = "\0" * (span.end - span.start)
    blanked = "".join(letters)
    for unit in dict.fromkeys(units.values()):
        run: list[Span] = []
        for value, following in pairwise(sorted(span for span in units if units[span] == unit)):
            between = blanked[value.end : following.start]
            gap = _VALUE_GAP.fullmatch(between) or _GLOSS_GAP.fullmatch(between)
            run = [*(run or [value]), following] if gap else []
            if gap and gap["last"]:
                yield run
                run = []


def _time_lists(statement: Statement) -> Iterator[list[Span]]:
    run: list[Span] = []
    folded = fold(statement.text)
    for time, following in pairwise(find_times(statement.text, statement.amounts)):
        gap = LIST_GAP.fullmatch(folded, time.end, following.start)
        run = [*(run or [time.span]), following.span] if gap else []
        if gap and gap["last"]:
            yield run
            run = []


def _pair_phrases(text: str, members: list[Draft | None], clause: Span, taken: list[Span]) -> bool:
    """Give each value its own entity, measure or scope, from the list that the method's phrases point into."""
    drafts = [draft for draft in members if draft]
    lists = [
        items
        for link in _AND.finditer(text, *clause)
        if (items := _items(text, link, len(members)))
        and not any(span.overlaps(Span(items[0].start, items[-1].end)) for span in taken)
    ]
    for phrase in ("mention", "scope", "measure"):
        spans = [span for draft in drafts if (span := draft.span(phrase))]
        for items in reversed(lists):
            if phrase != "mention" and (owner := _POSSESSOR.match(text, *items[0])):
                items = [Span(owner.end(), items[0].end), *items[1:]]  # "Acme's sales and profit"
            is_shared = phrase == "mention" and _POSSESSOR.match(text, *items[0]) and text[items[-1].start].islower()
            if not is_shared and any(span.overlaps(item) for span in spans for item in items):
                _assign(text, members, phrase, items)
                return True
    # "For men and women, respectively", which the method left out.
    if not lists or clause.end - lists[-1][-1].end > 2:
        return False
    link = _PREPOSITION.search(text, 0, lists[-1][0].start)
    for draft, item in zip(members, lists[-1], strict=True):
        if draft:
            draft["attribute"] = " ".join(filter(None, (draft["attribute"], link and link[1], text[slice(*item)])))
            if not draft["scope"]:
                draft.point("scope", item)
    return True


def _items(text: str, link: re.Match[str], count: int) -> list[Span] | None:
    """The `count` phrases that an "and" joins, each ending at a verb, a mark or a word such as "in"."""
    article = _ARTICLE.match(text, link.end())
    after = _phrase(list(_WORD.finditer(text, article.end() if article else link.end(), link.end() + 120)))
    items = [after]
    end = link.start()
    while after and len(items) < count:
        if gloss := _GLOSS.search(text, max(0, end - 24), end):
            end = gloss.start()
        after = _phrase(list(_WORD.finditer(text, max(0, end - 120), end))[::-1])
        items.insert(0, after)
        comma = after and re.search(r",\s(?:the\s)?$", text[: after.start])
        if len(items) < count and not comma:
            return None
        end = comma.start() if comma else end
    return [item for item in items if item] if all(items) else None


def _phrase(words: list[re.Match[str]]) -> Span | None:
    kept: list[re.Match[str]] = []
    for word, following in pairwise([*words[: _MAX_WORDS + 1], None]):
        assert word
        is_in_name = word[0] == "of" and kept and following and kept[-1][0][0].isupper() and following[0][0].isupper()
        is_modifier = not kept and following and following.start() > word.start() and following[0] not in FUNCTION_WORDS
        is_verb = _VERB.fullmatch(word[0]) and not (is_modifier and word[0].endswith("ed"))  # "and posted prices"
        is_stop = word[0].lower() in FUNCTION_WORDS and not word[0].isupper() and word[0] != "per"
        if not (word[0][0].isalnum() or word[0] == "&") or (is_stop and not is_in_name) or is_verb:
            break
        kept.append(word)
    return Span(min(kept[0].start(), kept[-1].start()), max(kept[0].end(), kept[-1].end())) if kept else None


def _assign(text: str, members: list[Draft | None], phrase: str, items: list[Span]) -> None:
    whole = Span(items[0].start, items[-1].end)
    spans = [span for draft in members if draft and (span := draft.span(phrase)) and span.overlaps(whole)]
    if phrase == "mention" and text[items[-1].start].isupper():
        items = [_name_in(text, item) for item in items]
    outer = Span(min(span.start for span in (*spans, items[0])), max(span.end for span in (*spans, items[-1])))
    before, after = text[outer.start : items[0].start], text[items[-1].end : outer.end]
    if not all(_SHARED.fullmatch(part) and not any(map(_VERB.fullmatch, part.split())) for part in (before, after)):
        outer, before, after = whole, "", ""  # The method's phrase ran far past the list.
    for draft, item in zip(members, items, strict=True):
        if draft is None:
            continue
        words = text[item.start : item.end]
        reading = f"{before}{_with_head(words, text[slice(*items[-1])])}{after}"
        # A phrase is one unbroken piece of the text, so what the items share shows only in entity and attribute.
        draft.point(phrase, outer if phrase == "measure" and reading != words else item)
        if phrase == "mention":
            draft["entity"] = reading
        else:
            parts = (reading if name == phrase else draft[name] for name in ("measure", "scope", "action"))
            draft["attribute"] = describe_attribute(*parts)


def _with_head(item: str, last: str) -> str:
    """The first of "basic and diluted earnings" or "petrol and diesel prices", but not of "sales and net income"."""
    word, rest = item.lower(), last.split()[1:]
    if " " in item or not rest or not rest[-1].islower() or word in _MEASURES or is_plural(word):
        return item
    return " ".join([item, *(rest if _ADJECTIVE.fullmatch(word) else rest[-1:])])


def _name_in(text: str, item: Span) -> Span:
    name = re.compile(r"[A-Z].*?(?=['’]s\b|\s(?!of\b)[a-z]|$)").search(text, *item)
    return Span(*name.span()) if name else item

"""Counts change over a document: which of its statements give the present or final figure?"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from numfacts.methods.counting.consolidation import Count, add_up
from numfacts.methods.counting.statements import Statement
from numfacts.methods.counting.subject import Subject
from numfacts.methods.counting.vocabulary import Vocabulary
from numfacts.methods.counting.words import NAME

_SUM = 0.85  # A sum over sentences is less sure than any of them.
_DISPUTED = 0.8
_OUTGROWN = 0.5
_MIN_HINT = 0.25  # Below this, a hint is not clearly about the subject.

_MAX_GAP = 2500  # Characters. Statements further apart, as in an article's lead and its body, may tell the same thing.
_MAX_UNIONS = 50
_NEW_UNION = re.compile(
    r"\b(?:(?:(?:re)?married|wed)(?! (?:for|since|and|with|until))(?: to)?|dating|(?:relationship|affair) with"
    r"|with whom|(?:second|third|fourth|fifth|next|later|current) (?:marriage|wife|husband|relationship)(?: was)?"
    rf"(?: to)?)\b(?:,?(?: [a-z-]+){{0,4}}? (?P<name>{NAME}))?"
)
_LONG = 25_000  # Characters.
_REMARRIED = re.compile(
    r"\b(?:(?:first|second|third|fourth|previous|prior|earlier|former) (?:marriage|wife|husband|relationship)"
    r"|remarried|ex-(?:wife|husband)|illegitimate)"
)
_EARLIER = {"first", "previous", "prior", "earlier", "former"}


def latest(statements: Sequence[Statement], vocabulary: Vocabulary) -> list[Count]:
    """For a count that may go up or down: what is said in the present tense, or else of the latest year."""
    exact = [s for s in statements if s.count.kind not in ("ordinal", "article")]
    if not exact:
        return [statement.count for statement in statements]
    pool = [s for s in exact if s.is_present] or [s for s in exact if not s.count.status] or exact
    if not vocabulary.levels or not pool[0].is_present:
        last_year = max(s.year or 0 for s in pool)
        pool = [s for s in pool if s.year == last_year or (not s.year and (s.is_present or not last_year))]
    # Of equally sure ones, the top level; then the first in the present, where a lead sums up, or the last in the past.
    pool = pool if pool[0].is_present else pool[::-1]
    best = max(pool, key=lambda s: (s.count.confidence, -vocabulary.levels.get(s.noun, 0)))
    outgrown = [s.count for s in statements if s.count.value > best.count.value and _came_later(s, best)]
    if outgrown:
        return outgrown
    disputed = not best.is_present and any(
        s.count.value != best.count.value for s in exact if not (s.year or best.year)
    )
    return [_scaled(best.count, _DISPUTED if disputed else 1)]


def _came_later(statement: Statement, best: Statement) -> bool:
    """As in "it had three campuses in 1990, and opened its fifth campus in 2019"."""
    if statement.count.kind != "ordinal" or statement.noun != best.noun or (best.is_present and not best.year):
        return False
    return (statement.year or 0) > best.year if best.year else statement.count.sentence > best.count.sentence


def final(
    statements: Sequence[Statement], hints: Sequence[Statement], subject: Subject, vocabulary: Vocabulary
) -> list[Count]:
    """For a count that only grows: a stated total, else the sum of its parts, unless an ordinal shows that more came.

    `hints` are the statements too weak to count by. If they show more objects, the count is in doubt.
    """
    whole = vocabulary.whole
    some = [s for s in statements if s.count.value]
    counts = [statement.count for statement in some or statements]
    totals = [s for s in some if s.is_total and s.noun == whole and s.count.kind == "cardinal" and not s.is_further]
    if totals:
        total = max(totals, key=lambda s: s.count.value)
        near = range(total.count.parts[-1].span.end, total.count.sentence.end + _MAX_GAP // 5)
        counts.append(
            _sum([total.count, *(s.count for s in some if s.is_further and s.count.parts[0].span.start in near)])
        )
    elif some and vocabulary.relation.events:
        counts += [_sum(weddings)] if (weddings := _distinct(some)) else []
    elif some:
        counts.append(_sum(_addends([s for s in some if not s.is_further], whole) or counts[:1]))
        counts += (_sum([c for u in run for c in _addends(u.statements, whole)]) for run in _unions(some, subject))
    highest = max(count.value for count in counts)
    hints = [hint for hint in hints if hint.refers and hint.count.confidence >= _MIN_HINT]
    doubt = _OUTGROWN if _least([*statements, *hints], whole) > highest else 1.0
    if any(s.is_further and s.count.value == highest and s.noun == whole for s in some):
        doubt = _OUTGROWN  # "Four other children" are not all.
    elif not vocabulary.relation.events and not any(s.count.value == highest for s in totals):
        doubt *= _doubt_of_parts(counts, highest, subject)
    return [_scaled(count, doubt) for count in counts if count.value == highest]


def _doubt_of_parts(counts: Sequence[Count], highest: int, subject: Subject) -> float:
    """With no total stated, a life that is long in the telling and has several marriages may well hold more."""
    best = max((count for count in counts if count.value == highest), key=lambda count: len(count.parts))
    used = set(best.parts)
    unused = any(count.value != highest and count.parts[0] not in used for count in counts)
    spread = best.sentence.end - best.sentence.start > _MAX_GAP
    signs = unused + spread + (len(subject.text) > _LONG) + bool(_REMARRIED.search(subject.text))
    return 1.0 if signs < 2 else _DISPUTED if signs == 2 else _OUTGROWN


def _distinct(statements: Sequence[Statement]) -> list[Count]:
    """One count for each name in "married Ann Lee", "married Beth Orr" and "married Lee in secret"."""
    seen: set[str] = set()
    counts = []
    for statement in statements:
        if statement.name and statement.partner and not statement.refers:
            counts += [statement.count] if seen.isdisjoint(statement.partner) and statement.count.value == 1 else []
            seen |= statement.partner
    return counts


@dataclass
class _Union:
    """A marriage or the like, and what is said of it."""

    partner: set[str]
    statements: list[Statement] = field(default_factory=list)


def _unions(statements: Sequence[Statement], subject: Subject) -> list[list[_Union]]:
    """Runs of unions that are known to differ, so that their counts add up."""
    runs: list[list[_Union]] = []
    end = 0
    for statement in statements:
        count = statement.count
        if (count.kind == "ordinal" and statement.is_total) or statement.refers:
            continue  # "Her third child" and "their two sons" count some who are counted already.
        start = count.parts[0].span.start
        cues = list(_NEW_UNION.finditer(subject.text, max(end, start - _MAX_GAP), start))
        partner = set(statement.partner)
        if cues and not partner:
            partner |= subject.others_in(next((cue["name"] for cue in reversed(cues) if cue["name"]), ""))
        if (
            not runs
            or len(runs[-1]) > _MAX_UNIONS
            or (start - end > _MAX_GAP and not (partner and runs[-1][-1].partner))
        ):
            runs.append([])
        run, end = runs[-1], count.parts[-1].span.end
        union = next((union for union in run if union.partner & partner), None)
        if not union and len(run) > 1 and partner and partner <= _EARLIER:
            union = run[0]
        if not union and run and not cues and not statement.partner:
            union = run[-1]
        if statement.is_further or not union:
            run.append(union := _Union(partner))
        union.statements.append(statement)
    return runs


def _addends(statements: Sequence[Statement], whole: str) -> list[Count]:
    """The highest count of the whole, or the highest of each kind if those come to more."""
    highest: dict[str, list[Count]] = {}
    births: dict[str, dict[int, Count]] = defaultdict(dict)
    named: set[str] = set()
    for statement in sorted(statements, key=lambda s: (s.count.value, s.count.confidence)):
        highest[statement.noun] = [statement.count]
        is_birth = statement.count.kind == "article" and statement.noun != whole and not statement.refers
        if is_birth and statement.year and statement.name not in named:
            births[statement.noun][statement.year] = statement.count
            named.update([statement.name] if statement.name else [])
    for noun, by_year in births.items():
        highest[noun] = max(highest[noun], list(by_year.values()), key=_value)
    return max(highest.pop(whole, []), [count for counts in highest.values() for count in counts], key=_value)


def _least(statements: Sequence[Statement], whole: str) -> int:
    """How many objects there must be, going by passing words too: "her sons", "his daughter Ann"."""
    names: dict[str, set[str]] = defaultdict(set)
    least: dict[str, int] = defaultdict(int)
    for statement in statements:
        if statement.refers and statement.name and statement.noun != whole:
            names[statement.noun].add(statement.name)
        least[statement.noun] = max(least[statement.noun], statement.count.value, len(names[statement.noun]))
    return max(least.pop(whole, 0), sum(least.values()))


def _value(counts: Sequence[Count]) -> int:
    return sum(count.value for count in counts)


def _sum(counts: Sequence[Count]) -> Count:
    if len(counts) == 1:
        return counts[0]
    return _scaled(add_up(sorted(counts, key=lambda count: count.parts[0].span)), _SUM)


def _scaled(count: Count, factor: float) -> Count:
    return replace(count, confidence=count.confidence * factor)

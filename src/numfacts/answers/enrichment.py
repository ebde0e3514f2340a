"""`enrich`: a row for each claim, with its verdict, and a summary for each relation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

from numfacts.answers.claims import (
    HAS_MEASURE,
    Cell,
    Claim,
    Statement,
    confidence,
    disagree,
    evidence,
    merge,
    read_cells,
)
from numfacts.answers.knowledge import Knowledge, Match
from numfacts.answers.measures import Catalogue, Measure
from numfacts.answers.names import is_name, local_owner_key, name_key
from numfacts.answers.periods import years_of
from numfacts.answers.store import Store
from numfacts.answers.verdicts import Holdings, Judgement, fewest
from numfacts.errors import UsageError
from numfacts.grammar import whole
from numfacts.kb import read_kb
from numfacts.methods.counting.mentions import Kind
from numfacts.progress import track
from numfacts.records import VERDICTS
from numfacts.writers import FACT_COLUMNS, Layout

_OWN_COLUMNS = {"subject": str, "subject_id": str, "relation": str, "is_count": bool, "period": str, "verdict": str}
_OWN_COLUMNS |= {"value": float, "unit": str, "kb_value": float, "kb_unit": str, "kb_date": str, "missing": int}
_OWN_COLUMNS |= {"note": str, "caution": str, "confidence": float, "support": int, "also_stated": str}
_FIRST_COPIED = Statement._fields.index("entity")
_COLUMNS = _OWN_COLUMNS | {name: FACT_COLUMNS[name] for name in Statement._fields[_FIRST_COPIED:]}
_COUNT_MENTIONS = get_args(Kind)  # What `numfacts count` gives as `pattern`.
_KINDS = {"expected": "a forecast", "denied": "a denial"}
_NOT_COMPARED = "not compared"  # Such a claim is `new`, but no fact that the KB lacks.
_OUTCOMES = (*VERDICTS, _NOT_COMPARED)
_NOBODY = Match(())
_SHOWN = ("entity", "relation", "period", "value", "unit", "kb_value", "kb_unit", "kb_date", "verdict", "missing")

CLAIMS = Layout(_COLUMNS, shown=(*_SHOWN, "note", "confidence"))
SUMMARY = Layout(
    {"relation": str, "held": int, "claims": int} | dict.fromkeys(_OUTCOMES, int) | {"missing": int, "growth": float}
)


class Enrichment:
    """Reads the knowledge bases at once, and streams `rows`. `summary` is whole when they have all been taken."""

    def __init__(
        self,
        store: Store,
        catalogue: Catalogue,
        kbs: Sequence[str | Path],
        *,
        tolerance: float | None = None,
        same: Mapping[str, str] | None = None,
    ) -> None:
        if tolerance is not None and not 0 <= tolerance < 1:
            raise UsageError(
                f"the tolerance is a share of the KB's value, from 0 to below 1 (0.02 for 2%): {tolerance}"
            )
        if not kbs:
            raise UsageError("give a knowledge base to set the facts against")
        self._store, self._catalogue, self._tolerance = store, catalogue, tolerance
        self._names: dict[str, str] = {}
        self._matches: dict[str, Match] = {}
        self._totals: dict[str, Counter[str]] = defaultdict(Counter)
        self.warnings: dict[str, None] = {}

        fitting: dict[str, None] = {}
        kinds = f"SELECT coalesce(relation, attribute), unit FROM facts WHERE {HAS_MEASURE} GROUP BY ALL"
        for name, unit in store.rows(f"{kinds} ORDER BY count(*) DESC, 1"):
            key = catalogue.key(name)
            self._names.setdefault(key, name)
            if (relation := catalogue.find(key)) and relation.fits(unit):
                fitting[key] = None
        renamed = {catalogue.key(theirs): catalogue.key(ours) for ours, theirs in (same or {}).items()}
        entities = (entity for (entity,) in store.rows("SELECT DISTINCT entity FROM facts WHERE entity IS NOT NULL"))
        self._knowledge = Knowledge(entities, self._names, catalogue, renamed)
        for path in kbs:
            # A bad row stops the run: without it, a claim would pass for new.
            self._knowledge.add(track(read_kb(path, catalogue.schema_of(fitting), names=True), f"Reading {path}"))
        self._warn_of_gaps(renamed)

    def rows(self) -> Iterator[dict[str, Any]]:
        for owner, cells in read_cells(self._store, self._catalogue, HAS_MEASURE, self._owner_of, self._owner_in):
            match = self._matches.get(owner, _NOBODY)
            by_measure: dict[Measure, dict[Cell, list[Claim]]] = defaultdict(dict)
            for cell in sorted(cells, key=lambda cell: (cell.measure.key, years_of(cell.period), cell.period or "")):
                by_measure[cell.measure][cell] = merge(cells[cell])
            for measure, claims in by_measure.items():
                yield from self._rows_of(match, measure, claims)

    def summary(self) -> list[dict[str, Any]]:
        """As in Table 6 of the CINEX paper. `growth` is what is missing, in percent of what is held."""
        rows = []
        for key, name in self._names.items():
            totals, held = self._totals[key], self._knowledge.held(key)
            verdicts = {verdict: totals[verdict] for verdict in _OUTCOMES}
            growth = round(100 * totals["missing"] / held, 1) if held else None
            counts = {"held": held, "claims": sum(verdicts.values()), **verdicts, "missing": totals["missing"]}
            rows.append({"relation": name, **counts, "growth": growth})
        return rows

    def _owner_of(self, entity: str) -> str | None:
        if not entity or not is_name(entity) or self._knowledge.depends_on_document(entity):
            return None
        return self._owner(entity, self._knowledge.match(entity))

    def _owner_in(self, entity: str, document: str) -> str:
        if not entity or not is_name(entity):
            return local_owner_key(entity, document)
        match = self._knowledge.match(entity, document)
        return self._owner(entity, match, document)

    def _owner(self, entity: str, match: Match, document: str = "") -> str:
        """Claims about one subject merge, under whichever of its names. Those about a name in doubt do not."""
        if len(match.subjects) == 1 and not match.is_partial:
            owner = f"{name_key(match.subjects[0].name)}\n{match.subjects[0].describe()}"
        else:
            owner = local_owner_key(entity, document)
        if match.subjects:
            self._matches[owner] = match
        return owner

    def _rows_of(self, match: Match, measure: Measure, cells: dict[Cell, list[Claim]]) -> Iterator[dict[str, Any]]:
        key, totals = measure.key, self._totals[measure.key]
        subject = match.subjects[0] if len(match.subjects) == 1 else None
        first = next(iter(cells.values()))[0][0]
        is_count = measure.dimension is None and self._is_count(key, first)
        about = subject and subject.name, subject and subject.id, self._names[key], is_count
        if subject:
            holdings = Holdings(
                subject.numbers.get(key, []),
                len(subject.objects.get(key, ())),
                first.unit,
                is_yearly=self._is_yearly(measure),
                tolerance=self._tolerance,
            )
            last_word = _last_word(cells, holdings)
        for cell, claims in cells.items():
            in_doubt = cell.kind is None and disagree(claims)
            gain = 0
            for claim in claims:
                best = claim[0]
                if not subject:
                    judgement = _unmatched(match)
                elif cell.kind:
                    judgement = Judgement("new", note=f"not compared: {_KINDS.get(best.status or '', 'a change')}")
                else:
                    judgement = holdings.judge(best, cell.period, is_last_word=cell is last_word)
                    if judgement.verdict == "new" and not judgement.known:
                        judgement = judgement._replace(missing=fewest(best)) if is_count else judgement
                        gain = gain or int(not is_count)
                    gain = gain or judgement.missing or 0
                if judgement.known and judgement.known.fault:
                    self.warnings[judgement.known.fault] = None
                caution = "statements that disagree" if in_doubt else "part of a name" if match.is_partial else None
                totals[_NOT_COMPARED if subject and (cell.kind or judgement.caution) else judgement.verdict] += 1
                yield _row(about, cell, claim, judgement, caution)
            totals["missing"] += gain

    def _is_count(self, key: str, statement: Statement) -> bool:
        """Whether the number counts objects that could be listed, as children can and inhabitants can't."""
        if (known := self._catalogue.lists_objects(key)) is not None:
            return known
        return self._knowledge.lists_objects(key) or (statement.pattern or "").startswith(_COUNT_MENTIONS)

    def _is_yearly(self, measure: Measure) -> bool:
        relation, dimension = self._catalogue.find(measure.key), measure.dimension or ""
        return dimension == "percent" or dimension.isupper() or bool(relation and "year" in relation.per)

    def _warn_of_gaps(self, renamed: Mapping[str, str]) -> None:
        theirs = self._knowledge.relation_names
        if unknown := [key for key in renamed if key not in theirs]:
            raise UsageError(f"the KB has no relation {unknown[0]!r} (it has: {_some(theirs.values())})")
        found = {renamed.get(key, key) for key in theirs}
        if absent := [name for key, name in self._names.items() if key not in found]:
            others = [name for key, name in theirs.items() if renamed.get(key, key) not in self._names]
            hint = f"; if it is one of {_some(others)}, say so with --same OURS=THEIRS" if others else ""
            self.warnings[f"the KB holds nothing of {_some(absent)}{hint}"] = None
        [(n_nameless,)] = self._store.rows(f"SELECT count(*) FROM facts WHERE NOT {HAS_MEASURE}")
        if n_nameless:
            self.warnings[f"left out for having neither relation nor attribute: {n_nameless:,} of the facts"] = None


def _last_word(cells: dict[Cell, list[Claim]], holdings: Holdings) -> Cell | None:
    """The dated cell that an undated value of the KB is to be held to, if there is one."""
    levels = [cell for cell in cells if cell.kind is None]
    if len(levels) > 1 and any(
        cell.period is None or holdings.agrees_with_undated(claim[0]) for cell in levels[:-1] for claim in cells[cell]
    ):
        return None
    return levels[-1] if levels else None


def _unmatched(match: Match) -> Judgement:
    if not match.subjects:
        return Judgement("unknown subject")
    return Judgement("ambiguous subject", note=f"may be {_some((s.describe() for s in match.subjects), ' or ')}")


def _row(about: tuple[Any, ...], cell: Cell, claim: Claim, judgement: Judgement, caution: str | None) -> dict[str, Any]:
    """The cells in the order of the columns, which is faster than naming each."""
    best = claim[0]
    verdict, known, missing, note, own_caution = judgement
    held = (known.value, known.unit, known.date or (known.year and str(known.year))) if known else (None, None, None)
    support = confidence(claim), len(claim), evidence(claim[1:]) if len(claim) > 1 else None
    cells = *about, cell.period, verdict, whole(best.value), best.unit, *held, missing, note, own_caution or caution
    row = dict(zip(_COLUMNS, cells + support + best[_FIRST_COPIED:], strict=True))
    if best.unit_assumed:
        row["unit_assumed"] = all(statement.unit_assumed for statement in claim)
    return row


def _some(names: Iterable[str], separator: str = ", ") -> str:
    names = list(names)
    return separator.join(names[:8]) + (f"{separator}{len(names) - 8:,} more" if len(names) > 8 else "") or "none"

"""A BONIE model: patterns with their precision, and how the conditions of a match shift it. Both are plain text."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numfacts.errors import UsageError
from numfacts.files import replacing
from numfacts.methods.bonie.conditions import conditions_of
from numfacts.methods.bonie.matching import Match, Matcher
from numfacts.methods.bonie.patterns import Pattern, parse_walk
from numfacts.methods.bonie.tuples import argument_phrase
from numfacts.methods.bonie.words import Amount
from numfacts.methods.folder import write_manifest

if TYPE_CHECKING:
    from spacy.tokens import Span as Tokens

SHIPPED = Path(__file__).with_name("shipped")
PATTERNS, CONDITIONS = "patterns.jsonl", "conditions.json"
PRIOR = 0.35  # The precision of a pattern that was never measured.


class Model:
    def __init__(self, patterns: Sequence[Pattern], shifts: Mapping[str, float]) -> None:
        self.patterns, self.shifts, self._matcher = patterns, shifts, Matcher(patterns)

    def best(self, amount: Amount) -> Match | None:
        """The match that is likeliest to be right, with that chance as its confidence."""
        candidates = rivals(self._matcher.matches(amount))
        if not candidates:
            return None
        names = proper_nouns(amount)
        scores = [
            log_odds(match.pattern) + sum(self.shifts.get(name, 0) for name in conditions_of(match, entity, names))
            for match, entity in candidates
        ]
        match, _ = candidates[scores.index(max(scores))]
        return match._replace(confidence=round((1 + math.tanh(max(scores) / 2)) / 2, 3))

    @classmethod
    def read(cls, folder: Path) -> Model:
        shifts = json.loads((folder / CONDITIONS).read_bytes())
        return cls(_read_patterns(folder / PATTERNS), {name: float(shift) for name, shift in shifts.items()})

    def write(self, folder: Path, **settings: Any) -> None:
        rows = ({"pattern": p.text, "support": p.support, "precision": p.precision} for p in self.patterns)
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / PATTERNS) as partial:
            partial.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
        with replacing(folder / CONDITIONS) as partial:
            partial.write_text(json.dumps(self.shifts, indent=0) + "\n", encoding="utf-8")
        write_manifest(folder, "bonie", **settings)


def rivals(matches: Iterable[Match]) -> list[tuple[Match, Tokens | None]]:
    """For each argument that some pattern proposes, the most precise such match, and its owner's phrase."""
    ranked = sorted(matches, key=lambda match: log_odds(match.pattern))
    by_argument = {match.arg.i: match for match in ranked}
    return [(match, argument_phrase(match)) for match in by_argument.values()]


def proper_nouns(amount: Amount) -> list[int]:
    """Their places, near enough to the quantity to be taken for its owner."""
    near = amount.tokens.doc[max(0, amount.tokens.start - 60) : amount.tokens.end + 60]
    return [token.i for token in near if token.pos_ == "PROPN"]


def log_odds(pattern: Pattern) -> float:
    precision = PRIOR if pattern.precision is None else min(max(pattern.precision, 0.001), 0.999)
    return math.log(precision / (1 - precision))


def _read_patterns(path: Path) -> list[Pattern]:
    patterns = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            if line.strip():
                patterns.append(_read_pattern(json.loads(line)))
        except (ValueError, TypeError, AttributeError) as error:
            raise UsageError(f"{path}, line {number}: {error}") from error
    if not patterns:
        raise UsageError(f"{path} holds no pattern")
    return patterns


def _read_pattern(row: dict[str, Any]) -> Pattern:
    text, precision = row.get("pattern", ""), row.get("precision")
    parse_walk(text)
    if precision is not None and not (isinstance(precision, int | float) and 0 <= precision <= 1):
        raise ValueError(f"the precision {precision!r} is not a number between 0 and 1")
    return Pattern(text=text, support=row.get("support"), precision=precision)

"""Which sentences can hold one of a schema's relations, so that the others skip the model."""

from numfacts.grammar import find_candidates
from numfacts.schemas.schema import Relation, Schema
from numfacts.schemas.words import FUNCTION_WORDS, stem, stems, words

# A model gives these measures to sentences that don't name them: "It covers 31 sq km" has an area.
_IMPLIED = frozenset(
    stems(measure.strip())
    for measure in """number, share, ratio, probability, frequency, duration, interval, age, length, width, height,
    depth, thickness, diameter, size, area, volume, capacity, weight, distance, elevation, speed, temperature, pressure,
    power, energy, concentration, density, dose, angle, calibre, rainfall, population, population density, attendance,
    deaths, injuries, price, cost, value, amount, revenue, profit, loss, income, spending, funding, investment, debt,
    fine, prize, sales, production, consumption, exports, imports, growth, rate, interest rate, score""".split(",")  # noqa: SIM905
)


class Screen:
    """A sentence passes if it has a relation's words, where those are needed, and a quantity whose unit fits."""

    def __init__(self, schema: Schema) -> None:
        self._cues = [(relation, _cues(relation)) for relation in schema.relations]

    def __call__(self, sentence: str) -> bool:
        lowered = sentence.lower().replace("₂", "2")
        cued = [r for r, cues in self._cues if any(all(root in lowered for root in cue) for cue in cues)]
        units = {quantity.unit for quantity in find_candidates(sentence)} if cued else set()
        if None in units and any(_may_omit_unit(relation, lowered) for relation in cued):
            return True
        return any(relation.fits(unit) for unit in units for relation in cued)


def _may_omit_unit(relation: Relation, sentence: str) -> bool:
    """As in "life expectancy is 78" and "area (sq. km) was 500"."""
    return relation.unit == "year" or any(f"{keyword.lower()} (" in sentence for keyword in relation.keywords)


def _cues(relation: Relation) -> set[tuple[str, ...]]:
    """For each phrase that signals the relation, the letters that all forms of its words start with."""
    if not relation.hints and any(stems(keyword) in _IMPLIED for keyword in relation.keywords):
        return {()}
    phrases = (*relation.names, *relation.change_of, *relation.hints)
    return {tuple(_root(w) for w in words(phrase.lower()) if w not in FUNCTION_WORDS | {"per"}) for phrase in phrases}


def _root(word: str) -> str:
    root = stem(word)
    while not word.startswith(root):
        root = root[:-1]
    return root

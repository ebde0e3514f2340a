"""Quantities by grammar: their spans, values and units, and the one way to compare them."""

from numfacts.grammar.conversion import base_fields, convert, matches, same_dimension, to_base, whole
from numfacts.grammar.parser import find_candidates, find_quantities, stated_quantities
from numfacts.grammar.quantity import Quantity
from numfacts.grammar.spelling import parse_unit, unit_symbol

__all__ = [
    "Quantity",
    "base_fields",
    "convert",
    "find_candidates",
    "find_quantities",
    "matches",
    "parse_unit",
    "same_dimension",
    "stated_quantities",
    "to_base",
    "unit_symbol",
    "whole",
]

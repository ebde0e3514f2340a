"""The dependency parse that the papers' methods share. Importing this package does not import spaCy."""

from numfacts.methods.syntax.parsing import parse, parse_cached
from numfacts.methods.syntax.pipeline import load_pipeline
from numfacts.methods.syntax.trees import NUMERIC_LABELS, SUBJECTS, char_span, shortest_path, token_span

__all__ = [
    "NUMERIC_LABELS",
    "SUBJECTS",
    "char_span",
    "load_pipeline",
    "parse",
    "parse_cached",
    "shortest_path",
    "token_span",
]

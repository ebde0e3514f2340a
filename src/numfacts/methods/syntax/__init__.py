"""The dependency parse that the papers' methods share. Importing this package does not import spaCy."""

from numfacts.methods.syntax.parsing import parse, parse_cached
from numfacts.methods.syntax.pipeline import load_pipeline
from numfacts.methods.syntax.trees import char_span, head_token, shortest_path, token_span

__all__ = ["char_span", "head_token", "load_pipeline", "parse", "parse_cached", "shortest_path", "token_span"]

"""Documents through a method and its finishing."""

from numfacts.runner.extractor import Extractor, load

__all__ = ["Extractor", "load"]

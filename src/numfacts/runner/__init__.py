"""Documents through a method and its finishing."""

from numfacts.runner.extractor import DocumentLike, Extractor, load, load_counter, load_quantities

__all__ = ["DocumentLike", "Extractor", "load", "load_counter", "load_quantities"]

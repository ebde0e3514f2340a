"""Documents through a method and its finishing."""

from numfacts.runner.extractor import DateLike, DocumentLike, Extractor, load, load_counter, load_quantities

__all__ = ["DateLike", "DocumentLike", "Extractor", "load", "load_counter", "load_quantities"]

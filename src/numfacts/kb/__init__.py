"""Knowledge bases: what is already known about subjects, for training and for checking facts against."""

from numfacts.kb.entry import Entry
from numfacts.kb.formats import read_kb

__all__ = ["Entry", "read_kb"]

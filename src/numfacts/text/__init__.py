"""Plain text taken apart, with offsets kept."""

from numfacts.text.sentences import Sentence, split_sentences
from numfacts.text.spacing import SingleSpaced

__all__ = ["Sentence", "SingleSpaced", "split_sentences"]

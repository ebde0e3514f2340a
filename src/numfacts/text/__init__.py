"""Plain text taken apart, with offsets kept."""

from numfacts.text.sentences import Sentence, split_sentences

__all__ = ["Sentence", "split_sentences"]

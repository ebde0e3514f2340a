"""The joint models of "Extracting Numeric Assertions from Text": a tagger and a decoder, run once per quantity."""

from pathlib import Path
from typing import Literal

from numfacts.errors import needs_extra
from numfacts.methods.protocol import Method, Options

Variant = Literal["tag-aware", "attribute-aware", "encoder-decoder"]
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def load(folder: Path, options: Options) -> Method:
    with needs_extra("train", "A joint model"):
        from numfacts.methods.joint.method import JointMethod

    return JointMethod(folder)

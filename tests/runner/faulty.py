"""Parts that fail on cue. Workers import this module."""

import os
import signal
from pathlib import Path

from numfacts.methods.quantities import QuantityMethod
from numfacts.runner import Extractor


def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


class FaultyMethod:
    min_confidence = 0.0

    def extract(self, passages):
        for document, _ in passages:
            if "ALWAYS" in document.text:
                die()
            if "ONCE" in document.text and not Path("died").exists():
                Path("died").touch()
                die()
            if "RAISE" in document.text:
                raise KeyError("a fault")
        return QuantityMethod().extract(passages)


def load():
    return Extractor(FaultyMethod())

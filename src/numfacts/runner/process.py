"""Savings that are open only to a process that is ours alone: the command line's, or a worker."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module

_is_dedicated = False


def dedicate_process() -> None:
    """Call it before any numerical library is imported."""
    global _is_dedicated
    _is_dedicated = True
    os.environ.update({f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "RAYON")})
    gc.set_threshold(50_000)  # Facts are many and hold no cycles, so collecting often only costs time.


def import_spacy_without_torch() -> None:
    """spaCy imports PyTorch wherever it is installed, which its small pipeline never uses: a second and 180 MB."""
    if not _is_dedicated or "torch" in sys.modules:
        return
    sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        with suppress(ImportError):  # The method says which extra is missing.
            import_module("spacy")
    finally:
        del sys.modules["torch"]

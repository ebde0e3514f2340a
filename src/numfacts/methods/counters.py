"""From a counter's name or folder to its method."""

from collections.abc import Sequence
from pathlib import Path

from numfacts.errors import UsageError
from numfacts.methods.cinex.loading import load_models, model_folders
from numfacts.methods.cinex.method import CinexMethod
from numfacts.methods.counting.method import DefaultCounter
from numfacts.methods.counting.relations import find_relations
from numfacts.methods.folder import read_manifest
from numfacts.methods.protocol import Method, Options
from numfacts.methods.registry import BUILT_IN_COUNTERS, load_method
from numfacts.methods.syntax import load_pipeline


def load_counting_method(
    model: str | Path, relations: Sequence[str], options: Options, min_confidence: float | None = None
) -> Method:
    """`model` is `default`, `cinex`, or the folder of a model trained as either."""
    folder = None if model in BUILT_IN_COUNTERS else Path(model)
    if folder and not folder.is_dir():
        raise UsageError(f"unknown model {str(model)!r}: give a model's folder, default or cinex")
    name = read_manifest(model_folders(folder)[0]).get("method") if folder else model
    if name == "default":
        return DefaultCounter(find_relations(relations, options.schema), load_method(model, Options()))
    if name != "cinex":
        raise UsageError(f"{folder} holds a {name!r} model, which does not count")
    if options.schema:
        raise UsageError("a CINEX model counts what it was trained on, and takes no schema")
    return CinexMethod(load_models(folder, relations), load_pipeline(options.pipeline), min_confidence)

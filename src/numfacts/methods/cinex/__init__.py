"""CINEX (Mirza et al., 2018): counts by a sequence tagger that learns from a knowledge base."""

from collections.abc import Sequence
from pathlib import Path

from numfacts.errors import UsageError
from numfacts.methods.cinex.method import CinexMethod, CinexModel
from numfacts.methods.counting.relations import find_relation
from numfacts.methods.folder import MANIFEST
from numfacts.methods.protocol import Options
from numfacts.methods.syntax import load_pipeline

SHIPPED = Path(__file__).with_name("models")


def model_folders(folder: Path) -> list[Path]:
    """A folder holds one relation's model, or a folder for each of several."""
    return [folder] if (folder / MANIFEST).is_file() else sorted(path.parent for path in folder.glob(f"*/{MANIFEST}"))


def load(folder: Path | None, relations: Sequence[str], options: Options) -> CinexMethod:
    """With no relations named, every model in the folder counts."""
    models = [CinexModel(path) for path in model_folders(folder or SHIPPED)]
    chosen = [model for name in relations for model in _named(name, models, folder)]
    return CinexMethod(list(dict.fromkeys(chosen)) or models, load_pipeline(options.pipeline))


def _named(name: str, models: Sequence[CinexModel], folder: Path | None) -> list[CinexModel]:
    for spelling in (lambda: name, lambda: find_relation(name).name):
        if found := [model for model in models if model.relation.casefold() == spelling().casefold()]:
            return found[:1]
    raise UsageError(
        f"{folder or 'cinex'} has no model for {name!r}, only for {', '.join(model.relation for model in models)}: "
        "train one with `numfacts train cinex`, or leave out --model"
    )

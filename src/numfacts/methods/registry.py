"""From a model's name or folder to its method."""

from importlib import import_module
from pathlib import Path

from numfacts.errors import UsageError
from numfacts.methods.folder import read_manifest, reporting_damage
from numfacts.methods.protocol import Method, Options

# A method's package has `load(folder: Path | None, options: Options) -> Method`; no folder means the shipped model.
# Packages are imported on demand, since most of them need spaCy.
PACKAGES = ("default", "bonie", "rules", "joint", "numberrule", "numbertron")
BUILT_IN = ("default", "bonie", "rules", "numberrule", "numbertron")
BUILT_IN_COUNTERS = ("default", "cinex")
MODEL_NAMES = (*BUILT_IN, *BUILT_IN_COUNTERS)
"""Any other model is a folder."""


def load_method(model: str | Path, options: Options) -> Method:
    if model in BUILT_IN:
        return _load(str(model), None, options)
    folder = Path(model)
    if not folder.is_dir():
        raise UsageError(f"unknown model {str(model)!r}: give a model's folder or one of {', '.join(BUILT_IN)}")
    name = str(read_manifest(folder).get("method"))
    if name not in PACKAGES:
        raise UsageError(f"{folder} holds a {name!r} model, which does not extract facts")
    with reporting_damage(folder):
        return _load(name, folder, options)


def _load(name: str, folder: Path | None, options: Options) -> Method:
    method: Method = import_module(f"numfacts.methods.{name}").load(folder, options)
    return method

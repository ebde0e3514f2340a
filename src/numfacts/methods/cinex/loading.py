"""Finding the models that count the relations asked for."""

from collections.abc import Sequence
from pathlib import Path

from numfacts.errors import UsageError
from numfacts.methods.cinex.method import CinexModel
from numfacts.methods.counting.relations import relation_key
from numfacts.methods.folder import MANIFEST, read_manifest

SHIPPED = Path(__file__).with_name("models")


def model_folders(folder: Path) -> list[Path]:
    """A folder holds one relation's model, or a folder for each of several."""
    if (folder / MANIFEST).is_file():
        return [folder]
    return sorted(path.parent for path in folder.glob(f"*/{MANIFEST}")) or [folder]


def load_models(folder: Path | None, relations: Sequence[str]) -> list[CinexModel]:
    """With no relations named, every model in the folder counts."""
    homes = {str(read_manifest(home).get("relation")): home for home in model_folders(folder or SHIPPED)}
    names = dict.fromkeys(_trained_name(relation, list(homes), folder) for relation in relations)
    return [CinexModel(homes[name]) for name in names or homes]


def _trained_name(wanted: str, names: Sequence[str], folder: Path | None) -> str:
    """A survey names its models "class:relation", and the relation alone will do if only one class has it."""
    found = [name for name in names if relation_key(name) == relation_key(wanted)]
    found = found or [name for name in names if relation_key(name.partition(":")[2]) == relation_key(wanted)]
    if len(found) > 1:
        raise UsageError(f"{folder} has several models for {wanted!r}: name one of {', '.join(found)}")
    if not found:
        raise UsageError(
            f"{folder or 'cinex'} has no model for {wanted!r}, only for {', '.join(names)}: "
            "train one with `numfacts train cinex`, or leave out --model"
        )
    return found[0]

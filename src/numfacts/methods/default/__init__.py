"""The default method: the grammar proposes quantities, and a small encoder reads their sentence once."""

from pathlib import Path

from numfacts.methods.default.method import DefaultMethod
from numfacts.methods.folder import reporting_damage
from numfacts.methods.protocol import Options

SHIPPED = Path(__file__).with_name("model")


def load(folder: Path | None, options: Options) -> DefaultMethod:
    with reporting_damage(folder or SHIPPED):
        return DefaultMethod.from_folder(folder or SHIPPED)

"""BONIE (Saha, Pal and Mausam, 2017): open extraction by dependency patterns that are learned from plain text."""

from pathlib import Path

from numfacts.methods.bonie.method import BonieMethod
from numfacts.methods.bonie.model import SHIPPED, Model
from numfacts.methods.protocol import Options
from numfacts.methods.syntax import load_pipeline


def load(folder: Path | None, options: Options) -> BonieMethod:
    return BonieMethod(Model.read(folder or SHIPPED), load_pipeline(options.pipeline))

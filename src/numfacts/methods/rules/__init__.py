"""The rules of "Extracting Numeric Assertions from Text", which turn BONIE's tuples into assertions."""

from pathlib import Path

from numfacts.methods.bonie.model import SHIPPED, Model
from numfacts.methods.protocol import Options
from numfacts.methods.rules.method import RulesMethod
from numfacts.methods.syntax import load_pipeline


def load(folder: Path | None, options: Options) -> RulesMethod:
    return RulesMethod(Model.read(SHIPPED), load_pipeline(options.pipeline, exclude=()))

"""NumberTron (Madaan et al., AAAI 2016): relations learned from a corpus and a KB. See docs/numbertron.md."""

from pathlib import Path

from numfacts.errors import UsageError
from numfacts.methods.numbertron.model import Model, NumberTron
from numfacts.methods.protocol import Options

SHIPPED = Path(__file__).with_name("countries")


def load(folder: Path | None, options: Options) -> NumberTron:
    """A model knows the schema that it was trained with. Another may only choose among its relations."""
    model = Model.from_folder(folder or SHIPPED)
    wanted = options.schema or model.schema
    if unknown := [relation.name for relation in wanted.relations if not model.schema.find(relation.name)]:
        raise UsageError(
            f"this NumberTron model was not trained for {', '.join(unknown)}: "
            "train one with `numfacts train numbertron`, or use --model numberrule, which needs no training"
        )
    return NumberTron(model, wanted, options.pipeline)

"""`numfacts count`."""

from functools import partial
from typing import Annotated

import typer

from numfacts.cli.job import Job, run_job, takes_job
from numfacts.cli.options import MinConfidenceOption, PipelineOption
from numfacts.writers import FACTS

_RELATION_HELP = "child, spouse, member, subdivision, work, or a noun of your own, such as campuses; may be repeated."


@takes_job
def count(
    job: Job,
    relation: Annotated[list[str] | None, typer.Option(metavar="NAME", help=_RELATION_HELP)] = None,
    schema: Annotated[str | None, typer.Option(metavar="FILE", help="A TOML file of your own relations.")] = None,
    model: Annotated[
        str, typer.Option(metavar="NAME", help="default, cinex, or a trained model's folder.")
    ] = "default",
    min_confidence: MinConfidenceOption = None,
    pipeline: PipelineOption = None,
) -> None:
    """Count the children, members or campuses of each document's subject."""
    from numfacts.runner import load_counter

    load = partial(load_counter, relation or (), model, schema=schema, min_confidence=min_confidence, pipeline=pipeline)
    run_job(job, load, FACTS._replace(shown=("entity", "relation", "value", "confidence", "sentence")))

"""`numfacts extract` and `numfacts quantities`."""

from functools import partial

from numfacts.cli.job import Job, run_job, takes_job
from numfacts.cli.options import MinConfidenceOption, ModelOption, PipelineOption, SchemaOption
from numfacts.writers import FACTS


@takes_job
def extract(
    job: Job,
    model: ModelOption = "default",
    schema: SchemaOption = None,
    min_confidence: MinConfidenceOption = None,
    pipeline: PipelineOption = None,
) -> None:
    """Find numerical facts: who has how much of what, and when."""
    from numfacts.runner import load

    run_job(job, partial(load, model, schema=schema, min_confidence=min_confidence, pipeline=pipeline))


@takes_job
def quantities(job: Job) -> None:
    """Find quantities alone, with their values and units, by grammar."""
    from numfacts.runner import load_quantities

    run_job(job, load_quantities, FACTS._replace(shown=("quantity", "value", "unit")))

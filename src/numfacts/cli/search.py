"""`numfacts search`."""

from typing import Annotated

import typer

from numfacts.cli.fact_files import FactsArgument, UnfinishedOption, reading_facts, write_answer
from numfacts.cli.options import FormatOption, MinConfidenceOption, OutputOption
from numfacts.writers import FACTS, check_output


def search(
    facts: FactsArgument,
    query: Annotated[str, typer.Argument(help='Such as "area > 500 km2" or "Brazil inflation in 2004".')],
    output: OutputOption = None,
    format: FormatOption = None,
    min_confidence: MinConfidenceOption = None,
    unfinished: UnfinishedOption = False,
) -> None:
    """Find facts by words, value and time, whatever their units."""
    from numfacts.answers.hits import find_hits
    from numfacts.answers.query import read_query

    check_output(output, facts)
    asked = read_query(query)
    with reading_facts(facts, unfinished, min_confidence) as store:
        write_answer(find_hits(store, asked), FACTS, output, format)

"""`numfacts table`."""

from typing import Annotated

import typer

from numfacts.cli.fact_files import FactsArgument, OwnSchemaOption, UnfinishedOption, reading_facts, write_answer
from numfacts.cli.messages import say
from numfacts.cli.options import FormatOption, MinConfidenceOption, OutputOption
from numfacts.writers import check_output


def table(
    facts: FactsArgument,
    output: OutputOption = None,
    format: FormatOption = None,
    relation: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Give only this relation or attribute; may be repeated.")
    ] = None,
    long: Annotated[bool, typer.Option("--long", help="A row for each value, forecasts and changes too.")] = False,
    schema: OwnSchemaOption = None,
    min_confidence: MinConfidenceOption = None,
    unfinished: UnfinishedOption = False,
) -> None:
    """Make a row for each entity and period, and a column for each relation."""
    from numfacts.answers.measures import Catalogue
    from numfacts.answers.pivot import Table

    check_output(output, facts)
    catalogue = Catalogue(schema)
    with reading_facts(facts, unfinished, min_confidence) as store:
        result = Table(store, catalogue, relations=relation or (), long=long)
        write_answer(result.rows(), result.layout, output, format)
        for note in result.notes():
            say(note)

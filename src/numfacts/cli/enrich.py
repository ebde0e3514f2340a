"""`numfacts enrich`."""

import re
import sys
from collections import deque
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from numfacts.cli.fact_files import FactsArgument, OwnSchemaOption, UnfinishedOption, reading_facts, write_answer
from numfacts.cli.messages import say
from numfacts.cli.options import FormatOption, MinConfidenceOption
from numfacts.errors import UsageError
from numfacts.writers import check_output, write_rows

_SUMMARY_ROWS = 20  # On the screen. Open facts have an attribute of their own for nearly every row.


def _about_exports(help: str, metavar: str, **limits: Any) -> Any:
    return typer.Option(help=help, metavar=metavar, rich_help_panel="Exports", **limits)


def enrich(
    facts: FactsArgument,
    kb: Annotated[
        list[Path],
        typer.Option(metavar="FILE", help="A KB table, a World Bank CSV or Wikidata JSON; may be repeated."),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A .jsonl, .csv, .xlsx, .parquet or .html file, or an export."
        ),
    ] = None,
    format: FormatOption = None,
    tolerance: Annotated[
        str | None, typer.Option(metavar="SHARE", help="Such as 2% or 0.02, in place of the text's own precision.")
    ] = None,
    same: Annotated[
        list[str] | None, typer.Option(metavar="OURS=THEIRS", help="The KB's name for a relation; may be repeated.")
    ] = None,
    summary: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the summary by relation.")] = None,
    schema: OwnSchemaOption = None,
    min_confidence: MinConfidenceOption = None,
    unfinished: UnfinishedOption = False,
    export: Annotated[
        list[Path] | None, _about_exports("QuickStatements (.qs) or Turtle (.ttl); may be repeated.", "FILE")
    ] = None,
    export_confidence: Annotated[
        float | None, _about_exports("The least confidence to export; 0.8 by default.", "X", min=0, max=1)
    ] = None,
    include: Annotated[
        list[str] | None,
        _about_exports("Also export incomplete, other-period, bounds or assumed-units; may be repeated.", "KIND"),
    ] = None,
) -> None:
    """Set facts against a knowledge base, and give a verdict for each claim."""
    from numfacts.answers import exports
    from numfacts.answers.enrichment import CLAIMS, SUMMARY, Enrichment
    from numfacts.answers.measures import Catalogue

    only_exports = output is not None and exports.is_export(output)
    targets = [*([output] if output and only_exports else ()), *(export or ())]
    if not targets and (include or export_confidence is not None):
        raise UsageError("--include and --export-confidence are for an export: add --export edits.qs or claims.ttl")
    for path in targets:
        exports.check_export(path)
    for file in None if only_exports else output, summary:
        check_output(file, [*facts, *kb])
    if output and summary and output.resolve() == summary.resolve():
        raise UsageError(f"{summary} is also the output: choose another name for the summary")
    selection = exports.Selection(export_confidence, include or ())
    share, pairs, catalogue = _share(tolerance), dict(map(_pair, same or ())), Catalogue(schema)

    with reading_facts(facts, unfinished, min_confidence) as store:
        result = Enrichment(store, catalogue, kb, tolerance=share, same=pairs)
        rows = map(selection.offer, result.rows()) if targets else result.rows()
        if only_exports:
            deque(rows, maxlen=0)
        else:
            write_answer(rows, CLAIMS, output, format)
        totals = result.summary()
        if summary:
            write_rows(totals, SUMMARY, summary)
        sys.stdout.flush()
        with redirect_stdout(sys.stderr):
            print()
            shown = [name for name in SUMMARY.columns if name == "held" or any(row[name] for row in totals)]
            write_rows(totals[:_SUMMARY_ROWS], SUMMARY._replace(shown=shown), format="table")
        if len(totals) > _SUMMARY_ROWS and not summary:
            say(f"{len(totals) - _SUMMARY_ROWS:,} more relations; --summary FILE gives all")
        for warning in result.warnings:
            say(warning)
        for path in targets:
            held_back = selection.write(path, catalogue)
            say(f"{selection.n_offered - held_back.total():,} of {selection.n_offered:,} claims exported to {path}")
            for reason, count in held_back.most_common():
                say(f"{count:,} held back for {reason}")


def _share(text: str | None) -> float | None:
    if text is None:
        return None
    number = re.fullmatch(r"(\d*\.?\d+) ?(%?)", text.strip())
    if not number or (share := float(number[1]) / (100 if number[2] else 1)) >= 1:
        raise UsageError(f"--tolerance {text}: give a share below the whole, such as 5% or 0.05")
    return share


def _pair(text: str) -> tuple[str, str]:
    ours, _, theirs = (part.strip() for part in text.partition("="))
    if not ours or not theirs:
        raise UsageError(f"--same {text}: give the facts' name and the KB's, as in member=band_member")
    return ours, theirs

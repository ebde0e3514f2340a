"""`numfacts train cinex`."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from numfacts.cli.messages import Problems, say
from numfacts.cli.options import FormatOption, ModelFolderOption, PipelineOption
from numfacts.errors import InputError, UsageError
from numfacts.methods.cinex.settings import RecogniserName, Settings


def _setting(help: str, panel: str, **limits: Any) -> Any:
    return typer.Option(help=help, rich_help_panel=panel, **limits)


def train_cinex(
    corpus: Annotated[list[str], typer.Argument(help="Documents whose subject, title or id is a subject of the KB.")],
    kb: Annotated[list[Path], typer.Option(metavar="FILE", help="Counts, or listed objects; may be repeated.")],
    output: ModelFolderOption,
    relation: Annotated[
        str | None, typer.Option(metavar="NAME", help="Without it, each relation of the KB is trained and tested.")
    ] = None,
    recogniser: Annotated[RecogniserName, typer.Option(help="What tags the mentions.")] = Settings.recogniser,
    threshold: Annotated[
        float, typer.Option(min=0, max=1, help="The confidence that a count needs.")
    ] = Settings.threshold,
    articles: Annotated[bool, typer.Option(help="Read 'a' and 'an' as at least one.")] = Settings.articles,
    popular_share: Annotated[
        float, _setting("Learn from this share of subjects.", "Examples", min=0.01, max=1)
    ] = Settings.popular_share,
    max_subjects: Annotated[
        int, _setting("Learn from no more subjects than this.", "Examples", min=1)
    ] = Settings.max_subjects,
    percentile: Annotated[
        float,
        _setting("Higher numbers than the KB's are withheld up to this; 0 trusts it.", "Examples", min=0, max=100),
    ] = Settings.percentile,
    min_information: Annotated[
        float, _setting("Bits that a count must carry.", "Examples", min=0)
    ] = Settings.min_information,
    max_repeats: Annotated[
        int, _setting("Times that a text may have the number.", "Examples", min=1)
    ] = Settings.max_repeats,
    max_sentences: Annotated[
        int, _setting("Sample the sentences down to this.", "Examples", min=1)
    ] = Settings.max_sentences,
    ngrams: Annotated[int, _setting("The CRF's longest n-gram.", "Recognisers", min=1, max=5)] = Settings.ngrams,
    vectors: Annotated[
        str, _setting("Word vectors: a GloVe text file, or an encoder's name.", "Recognisers")
    ] = Settings.vectors,
    hidden_width: Annotated[int, _setting("Of the LSTM over words.", "Recognisers", min=1)] = Settings.hidden_width,
    character_width: Annotated[
        int, _setting("Of the LSTM over characters.", "Recognisers", min=1)
    ] = Settings.character_width,
    epochs: Annotated[
        int | None, _setting("Of an LSTM: 10, or more on a small corpus.", "Recognisers", min=1)
    ] = Settings.epochs,
    min_subjects: Annotated[int, typer.Option(min=2, help="Without --relation: pass over rarer relations.")] = 20,
    pipeline: PipelineOption = None,
    format: FormatOption = None,
) -> None:
    """Train CINEX to count a relation's objects, from a corpus and a knowledge base."""
    from numfacts.kb import read_kb
    from numfacts.methods.cinex.survey import COLUMNS, survey
    from numfacts.methods.cinex.training import gather_seeds, train
    from numfacts.methods.counting.relations import relation_key
    from numfacts.methods.syntax import load_pipeline
    from numfacts.readers import read_documents
    from numfacts.writers import Layout, write_rows

    settings = Settings(
        recogniser=recogniser,
        threshold=threshold,
        articles=articles,
        popular_share=popular_share,
        max_subjects=max_subjects,
        percentile=percentile,
        min_information=min_information,
        max_repeats=max_repeats,
        max_sentences=max_sentences,
        ngrams=ngrams,
        vectors=vectors,
        hidden_width=hidden_width,
        character_width=character_width,
        epochs=epochs,
    )
    problems = Problems()
    entries = [entry for path in kb for entry in read_kb(path, on_error=problems)]
    seeds = gather_seeds(read_documents(corpus, on_error=problems), entries)
    if not seeds:
        raise InputError("no document's subject, title or id is a subject that has a count or objects in the KB")
    if relation is None:
        passed_over: Counter[str] = Counter()
        rows = list(survey(seeds, entries, settings, load_pipeline(pipeline), output, min_subjects, passed_over))
        rows.sort(key=lambda row: (not row["countable"], -(row["gained"] or 0)))
        write_rows(rows, Layout(COLUMNS), None, format)
        for reason, number in passed_over.items():
            say(f"passed over, {reason}: {number}")
        if not rows:
            raise InputError("no relation could be trained: lower --min-subjects, or name one with --relation")
    elif name := next((name for name in seeds if relation_key(name) == relation_key(relation)), None):
        train(name, seeds[name], settings, load_pipeline(pipeline), output)
        say(f"the model is in {output}")
    else:
        raise UsageError(f"the KB counts no {relation!r} for these documents' subjects, only {', '.join(seeds)}")
    problems.exit_if_any()

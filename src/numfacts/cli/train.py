"""`numfacts train METHOD`. Each method's command is a module named `train_METHOD`."""

import logging

import typer

from numfacts.cli import train_bonie, train_cinex, train_default, train_joint, train_numbertron

app = typer.Typer(no_args_is_help=True)
app.command("cinex")(train_cinex.train_cinex)
app.command("default")(train_default.train_default)
app.command("bonie")(train_bonie.train_bonie)
app.command("numbertron")(train_numbertron.train_numbertron)
app.command("tag-aware")(train_joint.train_joint)
app.command("attribute-aware")(train_joint.train_joint)


@app.callback()
def _report_stages() -> None:
    """Train a method on your own corpus, knowledge base or labels."""
    log = logging.getLogger("numfacts")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)

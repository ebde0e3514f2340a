"""`numfacts train METHOD`. Each method's command is a module named `train_METHOD`."""

import typer

app = typer.Typer(no_args_is_help=True, help="Train a method on your own corpus, knowledge base or labels.")

"""Rows out: any rows with typed columns, to a file in the format of its ending or to standard output."""

from numfacts.writers.columns import FACT_COLUMNS, FACTS, Layout, Rows
from numfacts.writers.output import Format, check_output, write_rows

__all__ = ["FACTS", "FACT_COLUMNS", "Format", "Layout", "Rows", "check_output", "write_rows"]

"""Files in: documents to extract from, and the rows of tables."""

from numfacts.readers.documents import find_files, read, read_documents
from numfacts.readers.fields import Fields, to_document
from numfacts.readers.rows import Row, read_rows
from numfacts.readers.streams import STDIN, OnError, ending, open_bytes, reading

__all__ = [
    "STDIN",
    "Fields",
    "OnError",
    "Row",
    "ending",
    "find_files",
    "open_bytes",
    "read",
    "read_documents",
    "read_rows",
    "reading",
    "to_document",
]

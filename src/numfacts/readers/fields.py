"""From a user's record to a Document."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from numfacts.errors import InputError
from numfacts.records import Document


@dataclass(frozen=True, kw_only=True)
class Fields:
    """The user's own names for a document's fields."""

    text: str = "text"
    subject: str = "subject"
    date: str = "date"

    @property
    def required(self) -> list[str]:
        """A name that the user chose must be there, so that a misspelt one doesn't pass unnoticed."""
        chosen = {self.subject, self.date} - {Fields.subject, Fields.date}
        return [self.text, *sorted(chosen)]

    @property
    def optional(self) -> list[str]:
        return ["id", "title", "url", self.subject, self.date]


def to_document(record: Mapping[str, Any], fields: Fields, place: str, default_id: str | None = None) -> Document:
    if fields.text not in record:
        raise InputError(f"{place}: no field {fields.text!r} (it has: {', '.join(map(str, record)) or 'none'})")
    text = record[fields.text]
    if not isinstance(text, str) and not _is_missing(text):
        raise InputError(f"{place}: {fields.text!r} holds {type(text).__name__}, not text")
    return Document(
        text=text if isinstance(text, str) else "",
        id=as_text(record.get("id")) or default_id,
        title=as_text(record.get("title")),
        subject=as_text(record.get(fields.subject)),
        date=as_text(record.get(fields.date)),
        url=as_text(record.get("url")),
    )


def as_text(value: Any) -> str | None:
    if _is_missing(value):
        return None
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return str(value).strip() or None


def _is_missing(value: Any) -> bool:
    """None, or one of the ways in which pandas says so."""
    return value is None or (not isinstance(value, str) and str(value) in ("nan", "NaT", "<NA>"))

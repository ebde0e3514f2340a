"""From a path to its bytes or text, and from a failure to a message that names the path."""

import os
import re
import sys
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO, NoReturn
from weakref import WeakValueDictionary

from numfacts.errors import InputError, NumfactsError
from numfacts.readers import limits

OnError = Callable[[InputError], None]
"""Told of each unreadable part, after which reading goes on."""

STDIN = Path("-")
_COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_OPEN: WeakValueDictionary[Path, IO[bytes]] = WeakValueDictionary()
_BINARY = re.compile(r"[\x00\x01\x04-\x06\x0e-\x12]")  # Not STX, ETX or ESC, which newswires and logs do hold.
# Bytes that Windows-1252 lacks, UTF-8 misread as it, or nothing Latin at all.
_NOT_ENGLISH = re.compile(r"[\x80-\x9f]|[ÂÃ][\xa0-\xbf]|â€|\A[^\x00-\x7f]+\Z")


def stop(error: InputError) -> NoReturn:
    """The `OnError` that gives up at the first fault."""
    raise error


def ending(path: Path) -> str:
    """The ending that names the format: ".jsonl" for NEWS.JSONL.GZ."""
    suffix = (Path(path.stem) if path.suffix.lower() in _COMPRESSORS else path).suffix.lower()
    return ".xml" if suffix.startswith(".xml-p") else suffix  # Wikipedia's dump comes in parts: ".xml-p1p41242.bz2".


def open_bytes(path: Path) -> IO[bytes]:
    """Open a file, compressed or not, or standard input."""
    if path == STDIN:
        return open(sys.stdin.fileno(), "rb", closefd=False)
    compressor = _COMPRESSORS.get(path.suffix.lower())
    stream: IO[bytes] = import_module(compressor).open(path) if compressor else path.open("rb")
    _OPEN[path] = stream
    return stream


def position(path: Path) -> int | None:
    """How many of the stored bytes of a file that is open have been read."""
    stream = _OPEN.get(path)
    try:
        return None if stream is None or stream.closed else os.lseek(stream.fileno(), 0, os.SEEK_CUR)
    except OSError:  # A pipe.
        return None


def read_bytes(path: Path) -> bytes:
    with open_bytes(path) as stream:
        return _read_rest(stream, path, limits.MAX_FILE, "a file that is read whole (JSON Lines and Parquet are not)")


def read_text(path: Path) -> str:
    """The text of a file that is one document."""
    with open_bytes(path) as stream:
        return read_rest_as_text(stream, path)


def read_rest_as_text(stream: IO[bytes], path: Path, top: bytes = b"") -> str:
    return decode(_read_rest(stream, path, limits.MAX_DOCUMENT, "one document", top), path)


def _read_rest(stream: IO[bytes], path: Path, limit: int, what: str, top: bytes = b"") -> bytes:
    whole = bytearray(top)
    while len(whole) <= limit and (chunk := stream.read(limits.MB)):
        whole += chunk
    limits.check_size(len(whole), limit, path, what)
    return bytes(whole)


def read_lines(stream: IO[bytes]) -> Iterator[bytes]:
    """A line past the limit for a document is cut just after it, for the caller to refuse."""
    return iter(lambda: stream.readline(limits.MAX_DOCUMENT + 1), b"")


def decode(data: bytes, path: Path) -> str:
    """Line endings are kept, so that offsets count the characters of the file."""
    if not data.removeprefix(BOM_UTF8):
        return ""
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    text, encoding = decoded.unicode_markup or "", str(decoded.original_encoding)
    if fault := _BINARY.search(text):
        cause = f"not text (it holds the byte {ord(fault[0]):#04x})"
    elif encoding != "utf-8" and (fault := _NOT_ENGLISH.search(text)):
        cause = "not English text in UTF-8, UTF-16 or Windows-1252 throughout"
    else:
        return text
    line = text.count("\n", 0, fault.start()) + 1
    raise InputError(f"{path}, line {line}: {cause}; save it as UTF-8")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Name the file when it won't read. The libraries that parse formats share no narrower error type."""
    try:
        yield
    except NumfactsError:
        raise
    except MemoryError as error:
        raise InputError(f"{path}: too large for the memory that is free; split it") from error
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"{path}: {error.strerror}") from error
        cause = str(error).partition("\n")[0] or type(error).__name__
        if isinstance(error, RecursionError) or cause.startswith("Excessive depth"):
            raise InputError(f"{path}: nested over the limit of its format") from error
        raise InputError(f"{path}: damaged, encrypted or not what its ending says ({cause})") from error

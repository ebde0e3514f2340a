"""Fuzz the quantity grammar with atheris: no crash, no wrong offset, no infinity or NaN.

python fuzz/grammar.py [libFuzzer's options, such as -max_total_time=600]
"""

import math
import re
import sys
import tempfile
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

CASES = Path(__file__).parents[1] / "tests/grammar/cases"


def check(text: str) -> None:
    """Raise unless everything that the grammar promises holds for this text."""
    from numfacts.errors import UsageError
    from numfacts.grammar import find_candidates, find_quantities, parse_unit, to_base, unit_symbol

    unbroken = re.sub(r"[-‐\xad]\s*", "", text)
    for found in (find_quantities(text, ordinals=True, vague=True), find_candidates(text)):
        assert all(first.end <= second.start for first, second in pairwise(found))
        for quantity in found:
            written = text[quantity.start : quantity.end]
            assert 0 <= quantity.start < quantity.end <= len(text)
            assert written == written.strip()
            assert quantity.value_high is None or quantity.value <= quantity.value_high
            assert quantity.tolerance is None or quantity.tolerance >= 0
            assert all(word in unbroken for word in re.split(r"[-‐\xad\s]", quantity.unit_text or ""))
            assert quantity.unit is None or (quantity.unit_text is not None or ":" in written)
            assert quantity.unit is None or unit_symbol(quantity.unit)
            for number in (quantity.value, quantity.value_high, quantity.tolerance):
                assert number is None or (math.isfinite(number) and math.isfinite(to_base(number, quantity.unit)[0]))
    with suppress(UsageError):
        to_base(1, parse_unit(text))


def write_seeds(folder: Path) -> list[str]:
    """The tests' sentences as a first corpus, and their words as a dictionary, since coverage can't see into `re`."""
    lines = [line for path in CASES.iterdir() for line in path.read_text(encoding="utf-8").splitlines()]
    sentences = [line for line in lines if line[:1] not in " #"]
    (folder / "corpus").mkdir()
    for number, sentence in enumerate(sentences):
        (folder / "corpus" / str(number)).write_text(sentence, encoding="utf-8")
    words = {word for sentence in sentences for word in sentence.split()} | {"e150", "e-150", "^4", "⁻⁴", "/0", "-\n"}
    entries = ("".join(f"\\x{byte:02x}" for byte in word.encode()[:60]) for word in sorted(words))
    (folder / "words").write_text("".join(f'"{entry}"\n' for entry in entries))
    return [f"-dict={folder / 'words'}", str(folder / "corpus")]


def main() -> None:
    import atheris

    with atheris.instrument_imports(include=["numfacts"]):
        import numfacts.grammar  # noqa: F401

    with tempfile.TemporaryDirectory() as folder:
        arguments = [
            sys.argv[0],
            "-max_len=200",
            "-len_control=0",
            "-timeout=30",
            *sys.argv[1:],
            *write_seeds(Path(folder)),
        ]
        atheris.Setup(arguments, lambda data: check(data.decode(errors="ignore")))
        atheris.Fuzz()


if __name__ == "__main__":
    main()

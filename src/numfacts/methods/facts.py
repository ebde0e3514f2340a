"""How a method's findings in a sentence become a Fact."""

import re
from typing import Any

from numfacts.grammar import Quantity, base_fields
from numfacts.records import Change, Fact, Span
from numfacts.text import Sentence

# Text without full stops can be one endless sentence, and quoting it whole in each of its rows would be quadratic.
EVIDENCE_REACH = 1000
_PARTICIPLE = re.compile(r"(?:\w+(?:[^e]ed|ught|wn)|built|cut|held|hit|laid|lost|made|paid|sent|shed|sold|won)\b")


def build_fact(
    sentence: Sentence,
    quantity: Quantity,
    *,
    mention: Span | None = None,
    measure: Span | str | None = None,
    scope: Span | None = None,
    action: Span | None = None,
    time: Span | None = None,
    change: Change | None = None,
    **fields: Any,
) -> Fact:
    """Build a fact from spans in `sentence.text`. A measure given as a string is inferred; `fields` go to Fact."""
    text, offset = sentence
    first, last = quantity.start - EVIDENCE_REACH, quantity.end + EVIDENCE_REACH
    for name, phrase in {
        "mention": mention,
        "measure": measure,
        "scope": scope,
        "action": action,
        "time": time,
    }.items():
        if isinstance(phrase, Span):
            fields[name] = text[phrase.start : phrase.end]
            fields[f"{name}_start"], fields[f"{name}_end"] = offset + phrase.start, offset + phrase.end
            first, last = min(first, phrase.start), max(last, phrase.end)
        else:
            fields[name] = phrase
    first = max(first, 0)
    fields.setdefault("entity", fields["mention"])
    fields.setdefault("attribute", describe_attribute(fields["measure"], fields["scope"], fields["action"]))

    difference = change is not None or quantity.difference
    fields |= base_fields(quantity.value, quantity.value_high, quantity.unit, difference=difference)
    return Fact(
        sentence=text[first:last],
        sentence_start=offset + first,
        quantity=text[quantity.start : quantity.end],
        start=offset + quantity.start,
        end=offset + quantity.end,
        value=quantity.value,
        value_high=quantity.value_high,
        tolerance=quantity.tolerance,
        unit=quantity.unit,
        unit_text=quantity.unit_text,
        unit_assumed=quantity.unit_assumed,
        bound=quantity.bound,
        change=change,
        **fields,
    )


def describe_attribute(measure: str | None, scope: str | None, action: str | None) -> str | None:
    """Join the three phrases into one that reads well: "number of jobs cut", "share of Kia", "price (bought)"."""
    aside = action and f"({action})"
    if measure == "number" and scope:
        follows_noun = action and _PARTICIPLE.match(action)
        words = ["number" if scope.startswith("of ") else "number of", scope, action if follows_noun else aside]
    else:
        words = [measure, f"({scope})" if measure and scope and scope.isalpha() else scope, aside]
    return " ".join(" ".join(filter(None, words)).split()) or None

"""The full name of each fact's entity, where the document gives one. A wrong name is worse than none."""

import re
from collections.abc import Sequence

from numfacts.finishing.drafts import Draft, Statement, opens_block
from numfacts.finishing.entities.discourse import Discourse
from numfacts.finishing.entities.implied import holder_of, implied_owner
from numfacts.finishing.entities.names import Cast, Referent
from numfacts.finishing.entities.subject import find_subject
from numfacts.finishing.entities.vocabulary import ANOTHER, KINDS, SYNONYMS
from numfacts.grammar.vocabulary import PRONOUNS
from numfacts.records import Document, Span
from numfacts.text import Sentence

_LOOK_BACK = 5
_ABBREVIATION = re.compile(r"\((?:the )?[\"“]?[A-Z]\w*[A-Z\"”]")
_THE_WHOLE = re.compile(r"(?<=\w)(?: proper| itself|(?<=city|town) limits|['’]s (?:territory|(?:total |land )?area))$")
_POSSESSIVE = re.compile(r"(?i:(its|his|her|their|our))\s|(.+?)['’]s?\s")
_DEFINITE = re.compile(r"(?i)\b(?:the|this)\s(?:[\w-]+\s){0,2}$")
_OWNED = re.compile(r"(?:\b(?i:(its|his|her|their|our))|\b[Tt]he\s(\w+)['’]s)\s(?:[a-z-]+\s){0,2}$")
_SPECIFIED = re.compile(r"\s(?:of|that|which|where)\s")


def resolve_entities(statements: Sequence[Statement], document: Document, sentences: Sequence[Sentence]) -> None:
    cast = Cast()
    discourse = Discourse(cast, find_subject(document, sentences, cast), document)
    position = 0
    for statement in statements:
        for index in range(position, statement.index + 1):
            text = sentences[index].text
            # A long text with a subject can be skimmed where it has no facts: only its abbreviations carry that far.
            if statement.index - index <= _LOOK_BACK or not discourse.subject or _ABBREVIATION.search(text):
                discourse.read(text, opens_paragraph=index != position or opens_block(index, sentences, document))
                position = index + 1
        for draft in statement.drafts:
            is_named = draft["entity"] != draft["mention"]  # By the method, or as one of a list.
            if not is_named and (entity := _entity(draft, discourse)):
                draft["entity"] = entity


def _entity(draft: Draft, discourse: Discourse) -> str | None:
    span = draft.span("mention")
    if span is None:
        owner = None if draft["mention"] else _unnamed_owner(draft, discourse)
        return owner.name if owner else None
    words = draft["mention"]
    if whole := _THE_WHOLE.search(words):  # "the city proper", "Orn's territory"
        words, span = words[: whole.start()], Span(span.start, span.start + whole.start())
    if (referent := _referent(words, span, discourse)) and referent.name:
        return referent.name
    text = discourse.scene.text
    if possessive := _POSSESSIVE.match(words):  # "its fishery", "the town's port"
        holder = possessive[1] or possessive[2]
        owner = _referent(holder, Span(span.start, span.start + len(holder)), discourse)
        return _owned(owner, words[possessive.end() :]) if owner and owner.name != holder else None
    if any(mention.start < span.end and span.start < mention.end for mention in discourse.scene.mentions):
        return None
    if owned := _OWNED.search(text, max(0, span.start - 50), span.start):
        owner = _possessor(owned, discourse)
        return _owned(owner, words) if owned[0].count(" ") == (1 if owned[1] else 2) else None
    if words in ("sector", "industry", "market", "system", "investment", "budget"):
        return None  # Which one, the words before have said.
    heads = words.lower().split()[-1:]
    owner = holder_of(heads, draft, discourse) if not _SPECIFIED.match(text, span.end) else None
    if owner and words.lower() in ("population", "area", "total area", "territory", "land"):
        return owner.name
    return _owned(owner, words[0].lower() + words[1:] if words[1:2].islower() else words)


def _possessor(owned: re.Match[str], discourse: Discourse) -> Referent | None:
    return _referent(owned[1] or owned[2], Span(*owned.span(1 if owned[1] else 2)), discourse)


def _owned(owner: Referent | None, thing: str) -> str | None:
    if owner is None or owner.name is None:
        return None
    return f"{owner.name}'s {thing}"


def _referent(words: str, span: Span, discourse: Discourse) -> Referent | None:
    """What a pronoun, a name or a description stands for."""
    text = discourse.scene.text
    if words.lower() in PRONOUNS and words != "US":
        return discourse.pronoun(words, span.start)
    bare = re.sub(r"^(?:[Tt]he|[Tt]his)\s|['’]s?$", "", words)
    *modifiers, noun = bare.lower().split() or [""]
    if discourse.subject and not bare.islower() and discourse.cast.find(bare) is discourse.subject:
        return discourse.subject
    for mention in discourse.scene.mentions:
        if mention.end >= span.end - 2 and mention.start <= span.end - len(bare) < mention.end:
            is_whole = text[mention.start : mention.end].split() == bare.split()
            return mention.referent if is_whole and _is_fuller(mention.referent, bare) else None
    if bare[:1].isupper() and noun not in KINDS:
        return discourse.cast.find(bare)
    lead = discourse.scene.lead
    if lead and lead.end == span.end and noun in KINDS and lead.referent.name:
        return lead.referent
    is_definite = bare != words or bool(_DEFINITE.search(text, max(0, span.start - 40), span.start))
    is_definite = is_definite or (noun in SYNONYMS["town"] and text.endswith(" of ", 0, span.start))
    is_specified = _SPECIFIED.match(text, span.end) and not re.match(r" of (?:[a-z]+ )?[\d$]", text[span.end :][:20])
    if not is_definite or len(modifiers) > 3 or not ANOTHER.isdisjoint(modifiers) or is_specified:
        return None
    found = discourse.description(noun, span.start)
    if KINDS.get(noun) == "person":  # People have many roles, so the very word must have been used of this one.
        return found if found and noun in found.nouns and modifiers in ([], ["prime"]) else None
    return found if not modifiers or KINDS.get(noun) == "company" or found is discourse.subject else None


def _is_fuller(referent: Referent, words: str) -> bool:
    """A country's name stays as written, but its adjective does not stand alone."""
    return referent.kind != "country" or words.endswith(("an", "ese", "ish", "ch", "i", "ss", "ek")) or words.isupper()


def _unnamed_owner(draft: Draft, discourse: Discourse) -> Referent | None:
    """The owner of "Inflation fell to 4%" or "Net sales were $5m"."""
    text = discourse.scene.text
    measure = draft.span("measure")
    if measure and (owned := _OWNED.search(text, max(0, measure.start - 50), measure.start)):
        return _possessor(owned, discourse)
    return implied_owner(draft, discourse)

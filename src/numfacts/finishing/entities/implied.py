"""The owner that a sentence leaves unsaid: in a report on Peru, "Inflation fell to 4%" is about Peru."""

import re

from numfacts.finishing.drafts import Draft
from numfacts.finishing.entities.discourse import Discourse
from numfacts.finishing.entities.names import Referent
from numfacts.finishing.entities.vocabulary import BELONGINGS, ELSEWHERE, IN_REPORTS

_WORD = re.compile(r"[\w-]+")
_OF_SUBJECT: dict[str | None, frozenset[str]] = {
    "place": BELONGINGS["place"],
    "company": BELONGINGS["company"],
    "country": BELONGINGS["country"] | BELONGINGS["place"] | IN_REPORTS,
    None: frozenset[str]().union(*BELONGINGS.values()),
}
_OF_AN_ECONOMY = IN_REPORTS | {"sales", "earnings", "total", "orders"}
_BEFORE_HEAD = re.compile(r"^(?:rate|level|pace|size|value|volume) of ")
_STANDS_ALONE = re.compile(r"(?:-old)?(?:,|\s(?:is|was|has|had|said|will|won|[a-z]+ed)\b)")
_AFTER_HEAD = re.compile(r"\s(?:of|in|for|from|per|before|after|at|on)\s.*")


def implied_owner(draft: Draft, discourse: Discourse) -> Referent | None:
    text, measure = discourse.scene.text, draft.span("measure")
    measured = draft["scope"] if draft["measure"] == "number" else draft["measure"]
    words = _WORD.findall(_AFTER_HEAD.sub("", _BEFORE_HEAD.sub("", measured or "")).lower())
    if (
        draft["measure"] == "age"
        and text.endswith(("The ", "the "), 0, draft.start)
        and _STANDS_ALONE.match(text, draft.end)
    ):
        return discourse.in_focus("person")  # "The 71-year-old served ..."
    is_generic = len(words) > 1 and words[-1] in ("growth", "rate", "rates", "figure", "figures", "total")
    if owner := holder_of(words[-2:] if is_generic else words[-1:], draft, discourse):
        return owner
    subject = discourse.subject
    if subject is None or subject.kind == "person":
        return None
    is_stated = measure is not None or re.search(r"\b[Tt]here\s(?:are|were|is|was)\b", text)
    return subject if is_stated and _is_about_subject(draft, discourse) else None


def holder_of(words: list[str], draft: Draft, discourse: Discourse) -> Referent | None:
    """Whose economy, population or sales the text means."""
    subject = discourse.subject
    if subject:
        is_its_own = not _OF_SUBJECT.get(subject.kind, frozenset()).isdisjoint(words)
        return subject if is_its_own and _is_about_subject(draft, discourse) else None
    measure = draft.span("measure")
    is_specified = (
        measure
        and not 0 < draft.start - measure.end < 20
        and re.match(r"\s(?:of|in|at)\s(?![\W\d]|the\s)", discourse.scene.text[measure.end :][:20])
    )
    if is_specified or not (ELSEWHERE | {"state", "local", "foreign"}).isdisjoint(_clause(draft, discourse)):
        return None
    if words[-1:] in (["government"], ["authorities"], ["parliament"]):
        return discourse.main_country(beside_company=True)  # A paper's own is seldom named.
    told_of = discourse.turned_to()
    if told_of and told_of.kind == "company":  # Its growth or exports are not those of its country.
        return told_of if not (BELONGINGS["company"] | {"growth", "production", "output"}).isdisjoint(words) else None
    if not BELONGINGS["company"].isdisjoint(words) and (owner := discourse.in_focus("company")):
        return owner
    if discourse.speaks_of_company() and words[-1:] not in (["inflation"], ["economy"], ["unemployment"], ["gdp"]):
        return None
    for kind in ("country", "place"):
        if not BELONGINGS[kind].isdisjoint(words) and (owner := discourse.in_focus(kind)):
            return owner
    is_traded = re.search(r"\b(?:barrel|oil|crude|dollar|shares?|index)\b", discourse.scene.text)
    return None if is_traded or _OF_AN_ECONOMY.isdisjoint(words) else discourse.main_country()


def _clause(draft: Draft, discourse: Discourse) -> list[str]:
    """The words around a quantity and its measure."""
    measure = draft.span("mention") or draft.span("measure")
    start = min(draft.start, measure.start) if measure else draft.start
    return _WORD.findall(discourse.scene.text[max(0, start - 15) : draft.end + 25].lower())


def _is_about_subject(draft: Draft, discourse: Discourse) -> bool:
    """Nothing of the subject's own kind has taken its place, in the sentence or just before."""
    subject = discourse.subject
    assert subject
    if subject.kind == "country" and not ELSEWHERE.isdisjoint(_clause(draft, discourse)):
        return False
    rivals = (subject.kind, "place") if subject.kind == "country" else (subject.kind,)
    for mention in discourse.scene.mentions:
        is_near = draft.start - 80 < mention.end and mention.start < draft.end + 20
        if mention.referent is not subject and mention.referent.kind and mention.referent.kind in rivals and is_near:
            return False
    other = discourse.turned_to()
    if other is None or other is subject:
        return True
    is_populated = subject.kind == "place" and "population" in (draft["measure"] or "").lower()
    if other.kind in (None, "thing"):
        return is_populated or (other.kind is None and subject.kind in ("country", "company"))
    return other.kind not in rivals

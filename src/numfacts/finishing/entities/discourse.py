"""Who is being spoken of, sentence by sentence, and so what a pronoun or a description means."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from numfacts.finishing.entities.names import NAME, Cast, Mention, Referent, country_of, is_named_with_of, key, trim
from numfacts.finishing.entities.vocabulary import ANOTHER, BELONGINGS, KINDS, OPENERS, PRONOUNS
from numfacts.grammar.context import is_plural
from numfacts.grammar.vocabulary import FUNCTION_WORDS

_MEMORY = 12
_NAME = re.compile(rf"(?<!\w){NAME}")
_FRONTED = re.compile(
    r"[\W\d]*(?:(?:But|And|Yet|So|Now|Then|Today|Later|However|Meanwhile|Overall|Also|Currently)\b,?\s|\w+ly,\s"
    r"|(?:In|On|By|Since|From|As of|At|During|For)\s(?:\w+,?\s){0,3}?\d{4}(?:,\s|\s(?!and|to|census|Census))"
    r"|(?:Last|This|Next)\s(?:year|month|week),?\s"
    r"|(?:In|On|At|By|After|Before|During|As|From|Since|With|While|When|Following|According|Although|Though|Despite|For"
    r"|Under|Between|Over|Like|Unlike|Of|If|Because|Due|Through|Throughout|Earlier|Born|Built|[A-Z][a-z]+(?:ed|ing)"
    r"(?=\s(?:in|on|at|by|to|as|the|an?|from|along|about|some|[a-z]+ly)\s))\b"
    r"(?:[^,]|,(?=\d|\s\d{4}|\s[A-Z]\w+,\s(?:[A-Z]\w+\s[a-z]|it\s))){0,120},\s"
    r"|(?:(?!\s(?:is|was|has|had|are|were|said)\s).){1,120}?,\s(?=(?:it|its|he|she|they)\s)){0,3}"
)
_LEAD = re.compile(r"(?:(?P<article>[Tt]he|[Tt]his|An?|an?|Another)\s)?(?P<words>(?:[\w&.'’-]+\s?){1,7})")
_VERB = re.compile(r"(?:[a-z]+ed|also|now|rose|fell|grew|made|took|won|sold|became|lies|told|saw|began|[a-z]+ly)$")
_REPORTING = re.compile(r"[Ii]t\s(?:also\s|now\s)?(?:said|says|added|expects|employs|reported|plans|posted)\b")
_PREDICATE = re.compile(r"\s(?:is|was|has|had|lies|covers)\s")
_OF_A_PLACE = re.compile(
    r"\b(?:populat|populous|area\b|elevation|inhabitants|residents|border|square (?:kilo|mile)|km2|km²)"
)
_LOCATED = re.compile(r"\s(?:lies|is (?:located|situated)|ha[sd] a population)\s")
_EMPLOYER = re.compile(r"\b(?:analysts?|economists?|strategist|researcher)\s(?:at|with|from|for)\s(?:[a-z]+\s){0,2}$")
_COMMON_ENDINGS = ("ly", "ing", "ed", "tion", "sion", "ment", "ness", "ity", "ance", "ence", "ship", "ism")
_AFTER_NAME = re.compile(
    r"['’]s|,\s(?:an?|the|which|meanwhile|however)\b|\s(?:also\s|now\s|[a-z]+ly\s)?"
    r"(?:(?:is|has|was|says|lies|employs|owns|operates|makes|expects|plans|covers)\b|[a-z]+s\s\d"
    r"|(?P<past>had|said|will|sold|bought|made|lost|won|cut|[a-z]+ed)\b)"
)
_SPEAKER = re.compile(r"[\"”],?\s(?:said|says|added)\s|,[\"”]\s")
_NOVEL = re.compile(
    r"\b(?:an?|another|its (?:\w+est|first|new|main))\s(?:[\w-]+\s){0,3}?([a-z]+)\b(?=\s?[,.]|\s[a-z]{2,6}\s)"
)
_SPOUSE = re.compile(r"\b(?:married|wife|husband|daughter|son|mother|father|sister|brother)\b")


class Scene(NamedTuple):
    """A sentence with its names. `lead` is its grammatical subject, or the owner of that: "Acme's sales rose"."""

    text: str
    mentions: list[Mention]
    lead: Mention | None
    paragraph: int


class Discourse:
    def __init__(self, cast: Cast, subject: Referent | None, text: str) -> None:
        self.cast, self.subject, self._text = cast, subject, text
        self._past: deque[Scene] = deque(maxlen=_MEMORY)
        self.scene = Scene("", [], None, 0)
        self._countries: Counter[Referent] = Counter()

    def read(self, text: str, *, opens_paragraph: bool) -> None:
        if self.scene.text:
            self._past.appendleft(self.scene)
        self.scene = Scene(text, list(self._names(text)), None, self.scene.paragraph + opens_paragraph)
        self._countries.update(each.referent for each in self.scene.mentions if each.referent.kind == "country")
        lead = self._subject_as_lead() or self._lead()
        if lead and lead.referent.kind is None and _LOCATED.match(text, lead.end):
            lead.referent.kind = "place"
        self.scene = self.scene._replace(lead=lead)

    def pronoun(self, word: str, position: int) -> Referent | None:
        pronoun, lead = PRONOUNS[word.lower()], self.scene.lead
        if pronoun == "we":
            return self._we(position)
        if lead and lead.start <= position < lead.end:
            return lead.referent
        if pronoun in ("he", "she"):
            return self._person(pronoun, position)
        if lead is None:
            referent = self._it(pronoun)
            is_firm = not (referent and referent.name) and _REPORTING.match(self.scene.text, position)
            return self.in_focus("company") if is_firm else referent
        if lead.referent.kind == "person":  # "Ames said that Acme would cut its costs"
            between = [m.referent for m in self.scene.mentions if lead.end <= m.start < position]
            return next((each for each in reversed(between) if each.kind == "company"), None)
        nearer = [
            m for m in self.scene.mentions if lead.end < m.start < position and _starts_clause(self.scene.text, m)
        ]
        referent = nearer[-1].referent if nearer else lead.referent
        if referent.name is None and not referent.kind and self.subject and _OF_A_PLACE.search(self.scene.text):
            return self._it(pronoun)  # "The census put its population at 300"
        if referent.name is None and referent.nouns & BELONGINGS["company"]:  # "Profits rose as it cut costs"
            return self.in_focus("company")
        return referent if _takes(referent, pronoun) else None

    def description(self, noun: str, position: int) -> Referent | None:
        """What "the town" means: the one that the paragraph has turned to, else the subject, else the last named."""
        scene, subject = self.scene, self.subject
        if scene.lead and scene.lead.start <= position < scene.lead.end and scene.lead.referent.is_a(noun):
            return scene.lead.referent
        is_subject = subject is not None and subject.is_a(noun)
        if KINDS.get(noun) == "country" and not is_subject:
            return self.in_focus("country")
        for distance, each in enumerate((scene, *self._past)):
            is_near = each.paragraph == scene.paragraph or (distance < 3 and not is_subject)
            if is_subject and not is_near:
                break
            if not is_near and KINDS.get(noun) not in ("company", "organisation") and distance > 4:
                return None
            lead = each.lead if each.lead and (distance or each.lead.end <= position) else None
            if is_subject and lead and lead.referent.name is None and distance > 1:
                continue
            if lead and (lead.referent.is_a(noun) or (not is_subject and self._may_be(lead.referent, noun, distance))):
                if lead.referent.kind is None:
                    lead.referent.learn(noun)
                return lead.referent
            named = {m.referent for m in _prominent(each) if (distance or m.end <= position) and m.referent.is_a(noun)}
            if is_subject and subject in named:
                break
            if named and not is_subject:
                return named.pop() if len(named) == 1 else None
            if not is_subject and distance and noun in _NOVEL.findall(each.text):
                return None
        return subject if is_subject else None

    def in_focus(self, kind: str) -> Referent | None:
        """The company or country that a story is telling of, for a figure that names no owner."""
        for distance, scene in enumerate((self.scene, *self._past)):
            lead = scene.lead and scene.lead.referent
            if lead and lead.kind == kind:
                return lead
            if kind != "country" and distance > 6:
                break
            named = {each.referent for each in _prominent(scene) if each.referent.kind == kind}
            if named and kind == "country":  # One that is named in passing doesn't take the story over.
                (main, most), *others = self._countries.most_common(2)
                is_main = (most > 1 or distance < 2) and not (others and others[0][1] == most)
                return main if is_main and (main in named or most > 2 * others[0][1]) else None
            if named:
                return named.pop() if len(named) == 1 else None
            if lead and lead.name and lead.kind is None and kind == "company":
                return lead if self._may_be(lead, "company", distance) else None
        return None

    def turned_to(self) -> Referent | None:
        """What the last sentences of this paragraph were about, if that has a name."""
        for scene in (self.scene, *self._past)[:3]:
            if scene.paragraph == self.scene.paragraph and scene.lead and scene.lead.referent.name:
                return scene.lead.referent
        return None

    def _names(self, text: str) -> Iterator[Mention]:
        for match in _NAME.finditer(text):
            start, end = trim(text, *match.span()), match.end()
            if start is None or text.startswith(("$", " $"), end):
                continue
            word = text[start:end]
            is_one_word = word.istitle() and word.isalpha()
            is_unproven = is_one_word and start < 2 and not (self.cast.find(word) or country_of(word))
            if (is_one_word and word.lower() in KINDS) or (is_unproven and not self._opens_as_name(word, text, end)):
                continue
            referent = self.cast.meet(text, start, end)
            if is_unproven or start > 1:
                referent.may_be_no_name = is_unproven and text.startswith((" is ", " was ", " has been "), end)
            yield Mention(start, end, referent)

    def _opens_as_name(self, word: str, text: str, end: int) -> bool:
        """ "Velmo said" has a name, "Demand rose" and "Prices fell" have none."""
        if _is_belonging(word.lower()) or word.endswith(_COMMON_ENDINGS) or word.lower() in self._words:
            return False
        follows = _AFTER_NAME.match(text, end)
        return bool(follows and not (follows["past"] and word.endswith("s")))

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(self._text.split())

    def _subject_as_lead(self) -> Mention | None:
        """However long the phrases before it: "On the bay, east of Washington, D.C., Annapolis is ..."."""
        text = self.scene.text
        for mention in self.scene.mentions:
            if mention.referent is self.subject and text.endswith(", ", 0, mention.start):
                verb = _PREDICATE.search(text)
                return mention if verb and verb.start() == mention.end else None
        return None

    def _lead(self) -> Mention | None:
        text, mentions = self.scene.text, self.scene.mentions
        speaker = _SPEAKER.search(text) if text[0] in '"“' else None
        fronted = _FRONTED.match(text, speaker.end() if speaker else 0)
        phrase = fronted and _LEAD.match(text, fronted.end())
        if not phrase:
            return None
        start, words = phrase.start("words"), phrase["words"].split()
        if pronoun := PRONOUNS.get(words[0].lower() if words[0] != "US" else ""):
            referent = self.pronoun(words[0], start) or Referent(None, "person" if pronoun in ("he", "she") else None)
            owned = next((word for word in words[1:4] if word in KINDS), None)
            if words[0].lower() == pronoun or not owned:
                return Mention(start, start + len(words[0]), referent)
            start, words = start + len(words[0]) + 1, words[1:]  # "His father", "Its largest lake"
            is_definite = False
        else:
            is_definite = (phrase["article"] or "").lower() in ("the", "this")
        if mentions and not phrase["article"] and _is_described(text[start : mentions[0].start]):
            return mentions[0]  # "Truck and tractor maker Tavi"
        end, head, owner = start, "", None
        for word in words:
            position = text.index(word, end)
            name = next((mention for mention in mentions if mention.start <= position < mention.end), None)
            bare = word.removesuffix("'s").removesuffix("’s").rstrip(".").lower()
            if name is None and (bare in OPENERS or (end > start and _VERB.match(bare))):
                break
            is_modified = head not in KINDS and (owner is None or _is_adjective(text, owner))
            if name is None and not is_modified and bare not in KINDS and not _is_belonging(bare):
                break
            end, head = position + len(word), "" if name else bare
            if name:
                owner = name
            elif bare in KINDS and bare != word.lower() and is_definite:  # "The company's sales"
                break
        if owner and not head:
            if speaker and owner.referent.kind is None and owner.referent.may_be_person:
                owner.referent.kind = "person"
            return owner
        if head in KINDS and (named := _apposed(text, end, mentions)):
            named.referent.learn(head)
            return named
        if owner and head not in KINDS:
            return owner
        referent = None
        is_open = text.startswith((" of ", " that ", " in "), end)
        if is_definite and head in KINDS and not is_open and ANOTHER.isdisjoint(text[start:end].lower().split()):
            referent = self.description(head, start)
        if referent is None:
            if is_open and head not in KINDS and (named := _named_after(text, end, mentions)):
                return named if named.referent is self.subject or _is_belonging(head) else None
            referent = Referent(None, KINDS.get(head), {head})
        return Mention(start, end, referent) if head else None

    def _it(self, pronoun: str) -> Referent | None:
        """An "it" or "they" that opens a sentence goes on with the lead of the one before."""
        subject = self.subject
        needs_place = subject and subject.kind in ("place", "country") and _OF_A_PLACE.search(self.scene.text)
        for scene in self._past:
            if scene.paragraph != self.scene.paragraph and subject:
                break
            lead = scene.lead and scene.lead.referent
            if lead is None or (lead.name is None and not lead.kind and any(map(_is_belonging, lead.nouns))):
                continue
            if needs_place and lead.kind not in ("place", "country", "thing") and (lead.kind or not lead.name):
                continue  # "The name comes from Latin. It covers 300 km2."
            if needs_place and lead is subject:
                return lead
            things = {m.referent for m in scene.mentions if m.referent.kind == "thing" and m.referent is not lead}
            if things and lead.kind != "thing" and pronoun == "it":
                return things.pop() if len(things) == 1 and lead.kind == "person" else None
            if pronoun == "it" and any(KINDS.get(noun) == "thing" for noun in _NOVEL.findall(scene.text)):
                return lead if lead.kind == "company" and not subject else lead if lead.kind == "thing" else None
            if pronoun == "they" and subject and not _takes(lead, pronoun) and not any(map(is_plural, lead.nouns)):
                break
            return lead if _takes(lead, pronoun) else None
        return subject if subject and _takes(subject, pronoun) else None

    def _person(self, pronoun: str, position: int) -> Referent | None:
        subject = self.subject if self.subject and _takes(self.subject, pronoun) else None
        for distance, scene in enumerate((self.scene, *self._past)[:6]):
            if subject and subject.kind == "person" and (scene.paragraph != self.scene.paragraph or distance > 2):
                break
            lead = scene.lead if scene.lead and (distance or scene.lead.end <= position) else None
            named = [m.referent for m in scene.mentions if (distance or m.end <= position)]
            people = {each for each in named if _takes(each, pronoun)}
            if lead and _takes(lead.referent, pronoun):
                found = lead.referent
                if found.pronoun is None and (others := people - {found}):
                    is_unsure = _SPOUSE.search(scene.text) or (pronoun == "she" and any(o.pronoun for o in others))
                    if is_unsure:
                        return None
            elif subject and subject.kind == "person":
                if subject not in people:
                    continue
                found = subject
            elif people:
                certain = {each for each in people if each.kind == "person"} or people
                if len(certain) > 1:
                    return None
                found = certain.pop()
            else:
                continue
            if distance < 2 and found is not self.subject:
                found.kind, found.pronoun = "person", pronoun
            return found
        return subject if subject and subject.kind == "person" else None

    def _we(self, position: int) -> Referent | None:
        subject, lead = self.subject, self.scene.lead
        earlier = "".join(scene.text for scene in self._past if scene.paragraph == self.scene.paragraph)
        is_quoted = sum(map(f"{earlier}{self.scene.text[:position]}".count, '"“”')) % 2
        if subject and subject.kind in ("company", "organisation", None):
            return subject if not is_quoted or subject.kind == "company" else None
        return lead.referent if lead and is_quoted and lead.referent.kind == "company" else None

    def _may_be(self, referent: Referent, noun: str, distance: int) -> bool:
        """A name of unknown kind that led a sentence just now is what "the company" or "the town" goes on with."""
        if (
            referent.kind is not None
            or referent.name is None
            or KINDS.get(noun) in (None, "country", "person", "thing")
        ):
            return False
        if (KINDS[noun] == "place" and referent.name.endswith("ers")) or (noun == "group" and referent.may_be_person):
            return False
        if referent.may_be_no_name and any(m.referent.is_a(noun) for scene in self._past for m in scene.mentions):
            return False  # "Velmo Inc had a bad year. Weather was to blame. The company ..."
        if referent.pronoun:
            return False
        return distance <= (4 if KINDS[noun] == "company" else 2)


def _prominent(scene: Scene) -> Iterator[Mention]:
    """The names in a sentence, but for the employers of those whom it quotes."""
    for mention in scene.mentions:
        if not (
            mention.referent.kind == "company"
            and _EMPLOYER.search(scene.text, max(0, mention.start - 40), mention.start)
        ):
            yield mention


def _takes(referent: Referent, pronoun: str) -> bool:
    if pronoun in ("he", "she"):
        is_person = referent.kind == "person" or (referent.kind is None and referent.may_be_person)
        return is_person and referent.pronoun in (None, pronoun)
    if pronoun == "they":
        return referent.kind == "organisation" and (referent.is_a("band") or referent.is_a("team"))
    return referent.kind != "person" and not (referent.kind is None and referent.pronoun)


def _is_described(before: str) -> bool:
    words = before.lower().split()
    return (
        0 < len(words) < 7
        and words[-1] in KINDS
        and all(w == "and" or not (w in OPENERS or _VERB.match(w)) for w in words)
    )


def _is_belonging(noun: str) -> bool:
    return any(noun in words for words in BELONGINGS.values())


def _is_adjective(text: str, country: Mention) -> bool:
    """ "German" or "US", which may only describe the name that follows: "US phone maker Tavi"."""
    word = text[country.start : country.end]
    return country.referent.kind == "country" and (word.isupper() or key(word) != key(country.referent.name or ""))


def _apposed(text: str, end: int, mentions: list[Mention]) -> Mention | None:
    """The name in "the town of Orn", "its newest ship, the Tavi Star" and "the largest lake is Tavi"."""
    for mention in mentions:
        if mention.start >= end:
            link = text[end : mention.start].strip(' "“').removesuffix("the").strip()
            is_place = link == "of" and is_named_with_of(text[:end].split()[-1]) and mention.referent.kind != "country"
            return mention if is_place or link in (",", "is", "was", "") else None
    return None


def _named_after(text: str, end: int, mentions: list[Mention]) -> Mention | None:
    """The name in "the population of Orn" and "shares in Acme"."""
    return next((m for m in mentions if text[end : m.start].strip() in ("of", "in", "of the", "in the")), None)


def _starts_clause(text: str, mention: Mention) -> bool:
    before = text[max(0, mention.start - 12) : mention.start].split()[-1:]
    is_after_link = before and before[0] in ("while", "that", "but", "after", "when", "as", "because", "said", "and")
    after = text[mention.end : mention.end + 12].split()[:1]
    return bool(
        is_after_link and after and (after[0] in FUNCTION_WORDS - {"and", "in", "for"} or _VERB.match(after[0]))
    )

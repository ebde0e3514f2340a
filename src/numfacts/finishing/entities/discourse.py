"""Who is being spoken of, sentence by sentence, and so what a pronoun or a description means."""

import re
from collections import Counter, deque
from functools import cached_property

from numfacts.finishing.entities.names import Cast, Mention, Referent
from numfacts.finishing.entities.scenes import NameFinder, Phrase, Scene, find_lead, prominent, starts_clause
from numfacts.finishing.entities.vocabulary import ANY_BELONGING, BELONGINGS, KINDS
from numfacts.grammar.context import is_plural
from numfacts.grammar.vocabulary import PRONOUNS
from numfacts.records import Document
from numfacts.schemas.countries import country_names

_MEMORY = 12
_REPORTING = re.compile(
    r"[Ii]t\s(?:also\s|now\s)?(?:said|says|added|expects|employs|reported|plans|posted)\b"
    r"|[Ii]ts\s(?:shares?|sales|profits?|revenues?)\b"
)
_OF_A_PLACE = re.compile(
    r"\b(?:populat|populous|area\b|elevation|inhabitants|residents|border|square (?:kilo|mile)|km2|km²)"
)
_LOCATED = re.compile(r"\s(?:lies|is (?:located|situated)|ha[sd] a population)\s")
_NOVEL = re.compile(
    r"\b(?:an?|another|its (?:\w+est|first|new|main))\s(?:[\w-]+\s){0,3}?([a-z]+)\b(?=\s?[,.]|\s[a-z]{2,6}\s)"
)
_ACTS = re.compile(r"['’]s|,\s(?:which|the|an?|one)\s|\s(?:has|had|is|was|said|says|will|[a-z]+ed)\b")
_KNOWN_BY_ANY_NAME = frozenset(("club", "team", "band", "party", "university", "college", "charity", "union"))
_IDENTIFYING = re.compile(r"The [^,]{1,80} (?:is|was) (?:[\w-]+ ){0,5}[A-Z]\w+\.$")
_PASSIVE = re.compile(r"\b[Ii]t (?:is|was|will be) (?!also|now|\w+ing)")
_THE_COMPANY = re.compile(r"[Tt]he (?:firm|company)\b")
_SPEAKS = re.compile(r",?\s(?:said|says|added)\s(?:that\s)?s?he\s|,?\s(?:an? (?:\w+ )?analyst|who)\s")
_SPOUSE = re.compile(r"\b(?:married|wife|husband|daughter|son|mother|father|sister|brother)\b")


class Discourse:
    def __init__(self, cast: Cast, subject: Referent | None, document: Document) -> None:
        self.cast, self.subject = cast, subject
        self._names = NameFinder(cast, document.text)
        self._past: deque[Scene] = deque(maxlen=_MEMORY)
        self.scene = Scene("", [], None, 0)
        self._countries: Counter[Referent] = Counter()
        self._title = document.title or ""
        self._headline = frozenset(
            re.findall(r"\b[a-z]?[A-Z][\w&-]*", self._title.title() if self._title.isupper() else self._title)
        )
        self._weights: Counter[Referent] = Counter()
        self._protagonist: Referent | None = None
        """The company that a story names most, above all in its headline."""

    def read(self, text: str, *, opens_paragraph: bool) -> None:
        if self.scene.text:
            self._past.appendleft(self.scene)
        self.scene = Scene(text, list(self._names(text)), None, self.scene.paragraph + opens_paragraph)
        lead = find_lead(text, self.scene.mentions, self.subject)
        if isinstance(lead, Phrase):
            lead = Mention(lead.start, lead.end, self._meaning(lead))
        if lead and lead.referent.kind is None and _LOCATED.match(text, lead.end):
            lead.referent.kind = "place"
        elif lead and lead.referent.kind is None and _SPEAKS.match(text, lead.end):
            lead.referent.kind = "person"
        self.scene = self.scene._replace(lead=lead)
        if self.subject is None:
            self._weigh_companies()
        self._weigh_countries()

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
        nearer = [m for m in self.scene.mentions if lead.end < m.start < position and starts_clause(self.scene.text, m)]
        referent = nearer[-1].referent if nearer else lead.referent
        if referent.name is None and not referent.kind and self.subject and _OF_A_PLACE.search(self.scene.text):
            return self._it(pronoun)  # "The census put its population at 300"
        if (
            referent.name is None and pronoun == "it" and (referent.nouns & BELONGINGS["company"] or _is_many(referent))
        ):  # "Profits rose as it cut costs"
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
        if KINDS.get(noun) == "company" and subject is None:
            company = self._company(noun, position, is_described=True)
            if company and company.kind is None:
                company.learn(noun)
            return company
        for distance, each in enumerate((scene, *self._past)):
            is_near = each.paragraph == scene.paragraph or (distance < 3 and not is_subject)
            if is_subject and not is_near:
                break
            if not is_near and KINDS.get(noun) not in ("company", "organisation") and distance > 4:
                break
            lead = each.lead if each.lead and (distance or each.lead.end <= position) else None
            if is_subject and lead and lead.referent.name is None and distance > 1:
                continue
            if lead and (lead.referent.is_a(noun) or (not is_subject and self._may_be(lead.referent, noun, distance))):
                if lead.referent.kind is None:
                    lead.referent.learn(noun)
                return lead.referent
            named = {m.referent for m in prominent(each) if (distance or m.end <= position) and m.referent.is_a(noun)}
            if is_subject and subject in named:
                break
            if named and not is_subject:
                return named.pop() if len(named) == 1 and (distance < 3 or KINDS.get(noun) != "thing") else None
            if not is_subject and distance and noun in _NOVEL.findall(each.text):
                return None
        main = subject or self._protagonist
        return main if main and main.is_a(noun) else None

    def in_focus(self, kind: str) -> Referent | None:
        """The company or country that a story is telling of, for a figure that names no owner."""
        if kind == "company":
            return self._company(kind, len(self.scene.text), is_described=False)
        for distance, scene in enumerate((self.scene, *self._past)):
            lead = scene.lead and scene.lead.referent
            if lead and lead.kind == kind:
                return lead
            if kind != "country" and distance > (2 if kind == "person" else 6):
                break
            named = {each.referent for each in prominent(scene) if each.referent.kind == kind}
            if kind == "country":
                named &= self._countries.keys()
            if named and kind == "country":  # One that is named in passing doesn't take the story over.
                (main, most), *others = self._countries.most_common(2)
                is_main = (most > 1 or (distance < 2 and not others)) and not (others and others[0][1] == most)
                return main if is_main and (main in named or most >= 2 * others[0][1]) else None
            if named:
                return named.pop() if len(named) == 1 else None
        return None

    def main_country(self, *, beside_company: bool = False) -> Referent | None:
        """The country that a story keeps naming."""
        country = None if self._protagonist and not beside_company else self.in_focus("country")
        return country if country and self._countries[country] >= 3 else None

    def speaks_of_company(self) -> bool:
        """Whether a story has a company in it, even one whose name went unnoticed."""
        return any(_THE_COMPANY.search(scene.text) for scene in (self.scene, *self._past))

    def turned_to(self) -> Referent | None:
        """What the last sentences of this paragraph were about, if that has a name."""
        for scene in (self.scene, *self._past)[:3]:
            if scene.paragraph == self.scene.paragraph and scene.lead and scene.lead.referent.name:
                return scene.lead.referent
        return None

    def _weigh_countries(self) -> None:
        for start, _, referent in self.scene.mentions:
            if referent.kind == "country" and not self.scene.text.endswith(" and ", 0, start):
                self._countries[referent] += (
                    3 if referent.name in self._in_headline and referent not in self._countries else 1
                )

    @cached_property
    def _in_headline(self) -> set[str]:
        return {country for _, country in country_names().find(self._title)}

    def _weigh_companies(self) -> None:
        for mention in self.scene.mentions:
            referent = mention.referent
            is_headlined = (referent.name or "").partition(" ")[0] in self._headline
            may_be_one = is_headlined and not (referent.kind or referent.pronoun)
            if referent.kind == "company" or (
                may_be_one and (referent in self._weights or _ACTS.match(self.scene.text, mention.end))
            ):
                self._weights[referent] += 6 if is_headlined and referent not in self._weights else 1
                best = self._protagonist
                if self._weights[referent] > (self._weights[best] if best else 1):
                    self._protagonist = referent

    def _company(self, noun: str, position: int, *, is_described: bool) -> Referent | None:
        """The company that last led a sentence, else the protagonist: one named in passing doesn't take over."""
        main = self._protagonist
        for distance, scene in enumerate((self.scene, *self._past)):
            lead = scene.lead.referent if scene.lead and (distance or scene.lead.end <= position) else None
            if lead and lead.name is None and main and not scene.text.startswith(("A ", "An ", "Another ")):
                lead = None  # "The world's largest maker of fans" is a description too.
            # A name that leads once in the middle of a story is mostly its source: "The Observer reported".
            is_source = lead and lead.kind is None and lead.n_mentions == 1 and self._title and scene.paragraph > 2
            if lead and not is_source and (lead.is_a(noun) or self._may_be(lead, noun, distance)):
                if main is None:
                    return lead if is_described or distance < 3 else None
                return lead if lead is main or (lead.kind and distance < (3 if is_described else 2)) else None
            named = {m.referent for m in prominent(scene) if distance or m.end <= position}
            companies = {each for each in named if each.is_a(noun) and each.nouns}
            if main in named:
                return main if companies <= {main} else None
            if companies and distance < 2 and (main is None or any(noun in each.nouns for each in companies)):
                return companies.pop() if len(companies) == 1 and is_described else None
            if distance < 3 and noun in _NOVEL.findall(scene.text) and not companies:
                return None
        return main if main and (is_described or main.kind) else None

    def _meaning(self, phrase: Phrase) -> Referent:
        if pronoun := PRONOUNS.get(phrase.head):
            return self.pronoun(phrase.head, phrase.start) or Referent(
                None, "person" if pronoun in ("he", "she") else None
            )
        known = self.description(phrase.head, phrase.start) if phrase.refers_back else None
        return known or Referent(None, KINDS.get(phrase.head), {phrase.head})

    def _it(self, pronoun: str) -> Referent | None:
        """An "it" or "they" that opens a sentence goes on with the lead of the one before."""
        subject = self.subject
        needs_place = subject and subject.kind in ("place", "country") and _OF_A_PLACE.search(self.scene.text)
        for scene in self._past:
            if scene.paragraph != self.scene.paragraph and subject:
                break
            lead = scene.lead and scene.lead.referent
            if lead is None and subject is None:
                return None
            if lead is None or (lead.name is None and not lead.kind and lead.nouns & ANY_BELONGING):
                continue
            if pronoun == "it" and (lead.kind == "person" or _is_many(lead)):  # "Analysts like Acme. It ..."
                names = {m.referent for m in prominent(scene) if m.referent.kind not in ("person", "country")}
                if self._protagonist and names == {self._protagonist}:
                    return self._protagonist
            if needs_place and lead.kind not in ("place", "country", "thing") and (lead.kind or not lead.name):
                continue  # "The name comes from Latin. It covers 300 km2."
            if needs_place and lead is subject:
                return lead
            things = {m.referent for m in scene.mentions if m.referent.kind == "thing" and m.referent is not lead}
            if things and lead.kind != "thing" and pronoun == "it":
                return things.pop() if len(things) == 1 and lead.kind == "person" else None
            if pronoun == "it" and any(KINDS.get(noun) == "thing" for noun in _NOVEL.findall(scene.text)):
                is_acting = lead.kind == "company" and not subject and not _PASSIVE.search(self.scene.text)
                return lead if is_acting or lead.kind == "thing" else None
            if pronoun == "they" and subject and not _takes(lead, pronoun) and not any(map(is_plural, lead.nouns)):
                break
            if self._protagonist and lead.name and lead.kind is None and lead is not self._protagonist:
                return lead if lead.n_mentions > 1 else None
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
            if lead and lead.referent.name is None and len(people) == 1 and _IDENTIFYING.match(scene.text):
                found = people.pop()  # "The oldest of them was Edvin Maar."
            elif lead and _takes(lead.referent, pronoun):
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
        if referent.pronoun or (KINDS[noun] == "organisation" and noun not in _KNOWN_BY_ANY_NAME):
            return False
        return distance <= (4 if KINDS[noun] == "company" else 2)


def _is_many(referent: Referent) -> bool:
    return referent.name is None and any(map(is_plural, referent.nouns))


def _takes(referent: Referent, pronoun: str) -> bool:
    if pronoun in ("he", "she"):
        return referent.passes_for_person and referent.pronoun in (None, pronoun)
    if pronoun == "they":
        return referent.kind == "organisation" and (referent.is_a("band") or referent.is_a("team"))
    return referent.kind != "person" and not (referent.kind is None and referent.pronoun)

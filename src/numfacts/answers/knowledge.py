"""The part of a knowledge base that some facts are about, and which of its subjects a name means."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numfacts.answers.measures import Catalogue
from numfacts.answers.names import name_key, short_key, unqualified
from numfacts.answers.periods import span_of
from numfacts.kb import Entry
from numfacts.records import Number
from numfacts.schemas.countries import country_names

_ITEM = re.compile(r"(?:https?://www\.wikidata\.org/(?:entity|wiki)/)?([Qq][1-9]\d*)")
_ALIAS_RELATIONS = ("alias", "aliases")
_DOCUMENT_TITLE = re.compile(r"(?:.*[:/\\])?(.*?)(?:\.(?:txt|md|html?|pdf|docx))?", re.S)


class Known(NamedTuple):
    """A number that the knowledge base holds."""

    value: Number
    unit: str | None = None
    year: int | None = None
    date: str | None = None
    may_grow: bool = False
    """It counts what the knowledge base has come across, so a higher count adds to it and doesn't contradict it."""
    preferred: bool = False
    margin: tuple[Number, Number] | None = None
    fault: str | None = None
    """Why it can't be compared."""


@dataclass(slots=True, eq=False)
class Subject:
    name: str
    id: str | None
    article: str | None = None
    aliases: set[str] = field(default_factory=set)
    numbers: dict[str, list[Known]] = field(default_factory=dict)
    objects: dict[str, set[str]] = field(default_factory=dict)

    def describe(self) -> str:
        return f"{self.article or self.name} ({self.id})" if self.id else self.name


class Match(NamedTuple):
    subjects: tuple[Subject, ...]
    is_partial: bool = False
    """The text gives less than the whole name: "Paris" for "Paris, Texas"."""


class Knowledge:
    """Keeps only subjects that one of `entities` may name, so that a whole dump can pass through."""

    def __init__(
        self, entities: Iterable[str], relations: Collection[str], catalogue: Catalogue, renamed: Mapping[str, str]
    ) -> None:
        self._wanted = {key for entity in entities for key in _keys_of_entity(entity)} - {""}
        self._relations, self._catalogue, self._renamed = relations, catalogue, renamed
        self._subjects: dict[str, Subject] = {}
        self._indexes: tuple[dict[str, list[Subject]], ...] = ()
        self._held: Counter[str] = Counter()
        self._counts: dict[str, dict[str, int]] = defaultdict(dict)
        self.relation_names: dict[str, str] = {}
        """All of the knowledge base's relations, by key."""

    def add(self, entries: Iterable[Entry]) -> None:
        last, subject = None, None
        for entry in entries:
            others = entry.others
            names = entry.subject, _id_of(entry), others.get("aliases") or others.get("alias")
            if names != last:
                # A table may give an alias in any later row, so all its subjects are kept. A dump gives names first.
                last, subject = names, self._subject(*names, others.get("article"), keep_all=bool(entry.relation))
            if not entry.relation:
                continue
            key = self._catalogue.key(entry.relation)
            self.relation_names.setdefault(key, entry.relation)
            key = self._renamed.get(key, key)
            if entry.object and subject and entry.relation.lower() in _ALIAS_RELATIONS:
                subject.aliases.add(entry.object)
            elif key in self._relations:
                self._count(entry, key, names[1] or entry.subject)
                if subject:
                    self._keep(entry, key, subject)

    def held(self, key: str) -> int:
        """How many facts of a relation the whole knowledge base has. A count stands for as many objects."""
        return self._held[key] + sum(count for count in self._counts[key].values() if count > 0)

    def lists_objects(self, key: str) -> bool:
        return bool(self._counts.get(key))

    def match(self, entity: str, document: str | None = None) -> Match:
        """The subjects that a name may mean: by their own names, else by alias, else by a name's main part."""
        by_name, by_alias, by_part = self._indexes = self._indexes or self._index()
        key, country, short = _keys_of_entity(entity)
        named = by_name.get(key, [])
        also = [*by_alias.get(key, ()), *by_alias.get(country, ()), *by_name.get(short, ())]
        partly = by_part.get(short, [])
        if document and (title := _DOCUMENT_TITLE.fullmatch(document)):
            # In the article "Springfield, Ohio", Springfield is that one.
            title_key = name_key(title[1])
            own = {s: None for s in (*named, *also, *partly) if name_key(s.article or s.name) == title_key}
            if len(own) == 1:
                return Match(tuple(own))
        subjects = tuple(dict.fromkeys(named or (*also, *partly)))
        is_lone_part = len(subjects) == 1 and not named and not also
        return Match(subjects, is_lone_part and subjects[0].name != unqualified(subjects[0].name))

    def depends_on_document(self, entity: str) -> bool:
        match = self.match(entity)
        namesakes = self._indexes[2].get(short_key(name_key(entity)), ())
        return len(match.subjects) > 1 or match.is_partial or any(s not in match.subjects for s in namesakes)

    def _subject(self, name: str, id: str | None, aliases: Any, article: str | None, keep_all: bool) -> Subject | None:
        listed = re.split(r"\s*[|;]\s*", aliases.strip()) if isinstance(aliases, str) else aliases
        listed = [str(alias) for alias in (listed if isinstance(listed, list) else ()) if alias]
        if (subject := self._subjects.get(id or name)) is None:
            if not keep_all and all(self._wanted.isdisjoint(_keys(n)) for n in (name, article or name, *listed)):
                return None
            subject = self._subjects[id or name] = Subject(name, id, article)
        subject.aliases.update(listed, [name] * (name != subject.name))
        return subject

    def _count(self, entry: Entry, key: str, owner: str) -> None:
        counts = self._counts[key]
        if entry.object is not None:
            counts[owner] = -1  # Its objects are counted one by one, so its count adds nothing.
        if entry.count is None or entry.object is not None or self._catalogue.lists_objects(key) is False:
            self._held[key] += 1
        elif counts.get(owner, 0) >= 0:
            counts[owner] = max(entry.count, counts.get(owner, 0))

    def _keep(self, entry: Entry, key: str, subject: Subject) -> None:
        if entry.object is not None:
            subject.objects.setdefault(key, set()).add(" ".join(entry.object.casefold().split()))
        value = entry.count if entry.value is None else entry.value
        if value is None:
            return
        others, lists_objects = entry.others, self._catalogue.lists_objects(key)
        is_count = entry.unit is None and (entry.value is None if lists_objects is None else lists_objects)
        date = str(others.get("date", ""))[:10]
        days = span_of(date)
        year = days.first[0] if days and entry.year is None else entry.year
        margin = others.get("lower"), others.get("upper")
        known = Known(
            value,
            entry.unit,
            year,
            date if days and days.first[0] == year else None,
            may_grow=is_count and "rank" not in others,  # Wikidata's counts, `novalue` too, say that there are no more.
            preferred=others.get("rank") == "preferred",
            margin=margin if not is_count and all(isinstance(end, int | float) for end in margin) else None,  # type: ignore[arg-type]
            fault=others.get("fault"),
        )
        subject.numbers.setdefault(key, []).append(known)

    def _index(self) -> tuple[dict[str, list[Subject]], ...]:
        by_name: dict[str, list[Subject]] = defaultdict(list)
        by_alias: dict[str, list[Subject]] = defaultdict(list)
        by_part: dict[str, list[Subject]] = defaultdict(list)
        for subject in self._joined():
            key, country, part = _keys(subject.name)
            others = {name_key(alias) for alias in (*subject.aliases, subject.article) if alias}
            countries = {country, *(_country_key(alias) for alias in subject.aliases if not subject.id)} - {""}
            for index, keys in (by_name, {key}), (by_alias, others | countries), (by_part, {part} - {key}):
                for each in keys & self._wanted:
                    index[each].append(subject)
        return by_name, by_alias, by_part

    def _joined(self) -> Iterable[Subject]:
        """Rows that give only a name belong to the subject with that name and an ID, if there is just one."""
        with_id: dict[str, list[Subject]] = defaultdict(list)
        for subject in self._subjects.values():
            if subject.id:
                with_id[subject.name].append(subject)
        for subject in self._subjects.values():
            if subject.id or len(with_id.get(subject.name, ())) != 1:
                continue
            [whole] = with_id[subject.name]
            whole.aliases |= subject.aliases
            for key, numbers in subject.numbers.items():
                whole.numbers.setdefault(key, []).extend(numbers)
            for key, objects in subject.objects.items():
                whole.objects.setdefault(key, objects)
        return [s for s in self._subjects.values() if s.id or len(with_id.get(s.name, ())) != 1]


def _id_of(entry: Entry) -> str | None:
    """A column `id` may as well number the rows, so it counts only if it holds a Wikidata item."""
    others = entry.others
    given = others.get("qid") or others.get("subject_id") or others.get("wikidata")
    if item := _ITEM.fullmatch(str(given or others.get("id") or entry.subject).strip()):
        return item[1].upper()
    return None if given is None else str(given)


def _keys_of_entity(entity: str) -> tuple[str, str, str]:
    key = name_key(entity)
    return key, _country_key(entity), short_key(key)


def _keys(name: str) -> tuple[str, str, str]:
    return name_key(name), _country_key(name), short_key(name_key(unqualified(name)))


def _country_key(name: str) -> str:
    country = country_names().get(name)
    return f"country:{country}" if country else ""

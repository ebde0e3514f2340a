"""The default counter. It needs no training: a relation is a few nouns."""

from collections.abc import Iterator, Sequence

from numfacts.methods.counting.consolidation import Count, as_fact, consolidate
from numfacts.methods.counting.history import final, latest
from numfacts.methods.counting.model_facts import ModelFacts
from numfacts.methods.counting.relations import plural_name
from numfacts.methods.counting.statements import StatementReader
from numfacts.methods.counting.subject import Subject
from numfacts.methods.counting.vocabulary import Vocabulary
from numfacts.methods.protocol import Method, Passage
from numfacts.records import Fact
from numfacts.schemas import Relation


class DefaultCounter:
    min_confidence = 0.5

    def __init__(self, relations: Sequence[Relation], model: Method) -> None:
        self._vocabularies = [Vocabulary(relation) for relation in relations]
        self._model = model

    def extract(self, passages: Sequence[Passage]) -> Iterator[list[Fact]]:
        for passage in passages:
            subject, facts = Subject(*passage), ModelFacts(self._model)
            yield [
                as_fact(count, passage.document, v.relation.name, noun=plural_name(v.relation), entity=subject.name)
                for v in self._vocabularies
                if (count := self._count(passage, subject, facts, v))
            ]

    def _count(self, passage: Passage, subject: Subject, facts: ModelFacts, vocabulary: Vocabulary) -> Count | None:
        statements = list(StatementReader(vocabulary, subject, facts).read(passage.sentences))
        trusted = [s for s in statements if s.count.confidence >= self.min_confidence]
        hints = [s for s in statements if s.count.confidence < self.min_confidence]
        if not trusted:
            counts = [hint.count for hint in hints if hint.count.value]
        elif vocabulary.relation.cumulative:
            counts = final(trusted, hints, subject, vocabulary)
        else:
            counts = latest(trusted, vocabulary)
        return consolidate(counts, self.min_confidence)

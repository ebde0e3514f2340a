"""Training examples from a knowledge base that may be incomplete."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from numfacts.methods.cinex.recogniser import COMP, COUNT, OTHER, Example
from numfacts.methods.cinex.settings import Settings
from numfacts.methods.cinex.tokens import CUES, Token, to_tokens
from numfacts.methods.counting.mentions import Mention, find_mentions
from numfacts.methods.counting.words import FUNCTION_WORDS, words_of
from numfacts.methods.syntax import parse_cached
from numfacts.text import split_sentences

if TYPE_CHECKING:
    from spacy.language import Language

MAX_PARTS = 6
_MAX_GAP = 60  # Characters between two parts of one sum.


@dataclass(frozen=True, slots=True)
class Seed:
    """A subject, its text, and how many objects the knowledge base gives it."""

    subject: str
    text: str
    count: int
    popularity: int = 0
    """The number of statements about it, under any relation."""


class Labelled(NamedTuple):
    sentence: str
    mentions: list[Mention]
    positives: list[list[Mention]]
    """Each is one mention, or several that add up to the count."""


def by_popularity(seeds: Sequence[Seed]) -> list[Seed]:
    """The most popular first. The length of the text, which goes with popularity, settles ties."""
    return sorted(seeds, key=lambda seed: (-seed.popularity, -len(seed.text), seed.subject))


def label_sentences(seeds: Sequence[Seed], settings: Settings) -> list[Labelled]:
    """Label the sentences of the more popular subjects, leaving out those whose labels can't be trusted."""
    frequency = Counter(seed.count for seed in seeds)
    ceiling = [0, *sorted(frequency.elements())][math.ceil(settings.percentile / 100 * len(seeds))]
    kept = min(math.ceil(settings.popular_share * len(seeds)), settings.max_subjects)
    labelled: list[Labelled] = []
    for seed in by_popularity(seeds)[:kept]:
        informative = math.log2(len(seeds) / frequency[seed.count]) >= settings.min_information
        labelled += _label_subject(seed, ceiling, informative, settings.max_repeats)
    return labelled if len(labelled) <= settings.max_sentences else _thin_out(labelled, settings.max_sentences)


def _thin_out(labelled: Sequence[Labelled], limit: int) -> list[Labelled]:
    """Keep the sentences whose numbers stand beside the same words as positive ones do, and a sample of the rest."""

    def beside(item: Labelled, mention: Mention) -> list[str]:
        start, end = mention.span
        after = item.sentence[start if mention.family else end : end + 30]
        return words_of(item.sentence[max(0, start - 20) : start])[-1:] + words_of(after)[:2]

    seen = Counter(word for item in labelled for mention in item.mentions for word in beside(item, mention))
    counted = Counter(word for item in labelled for run in item.positives for m in run for word in beside(item, m))
    usual = 2 * counted.total() / seen.total()
    telling = {word for word, times in counted.items() if times > 2 and times / seen[word] > usual} - FUNCTION_WORDS
    alike: list[Labelled] = []
    unlike: list[Labelled] = []
    for item in sorted(labelled, key=lambda item: crc32(item.sentence.encode(errors="replace"))):
        is_alike = any(telling.intersection(beside(item, mention)) for mention in item.mentions)
        (alike if is_alike else unlike).append(item)
    alike = alike[: max(limit - len(unlike), limit * 3 // 4)]
    return alike + unlike[: limit - len(alike)]


def _label_subject(seed: Seed, ceiling: int, informative: bool, max_repeats: int) -> Iterator[Labelled]:
    found = [
        (sentence.text, [m for m in find_mentions(sentence.text) if m.kind not in ("article", "zero")])
        for sentence in split_sentences(seed.text)
    ]
    repeats = sum(mention.value == seed.count for _, mentions in found for mention in mentions)
    for sentence, mentions in found:
        positives = list(_matches(sentence, mentions, seed.count))
        may_be_truer = any(seed.count < mention.value <= ceiling for mention in mentions)
        by_chance = positives and (not informative or repeats > max_repeats)
        if mentions and not may_be_truer and not by_chance:
            yield Labelled(sentence, mentions, positives)


def _matches(sentence: str, mentions: Sequence[Mention], count: int) -> Iterator[list[Mention]]:
    """Each mention that equals the count, and each run of mentions that are joined by cues and add up to it."""
    first = 0
    while first < len(mentions):
        run = [mentions[first]]
        for following in mentions[first + 1 : first + MAX_PARTS]:
            if sum(part.value for part in run) >= count or not _joined(sentence, run[-1], following):
                break
            run.append(following)
        matched = sum(part.value for part in run) == count
        if matched:
            yield run
        first += len(run) if matched else 1


def _joined(sentence: str, left: Mention, right: Mention) -> bool:
    between = sentence[left.span.end : right.span.start]
    has_cue = "," in between or "and" in between.split()
    return has_cue and len(between) <= _MAX_GAP and "ordinal" not in (left.kind, right.kind)


def to_examples(labelled: Sequence[Labelled], nlp: "Language") -> list[Example]:
    examples = []
    for item, doc in zip(labelled, parse_cached(nlp, (item.sentence for item in labelled)), strict=True):
        tokens = to_tokens(doc, item.mentions)
        examples.append(Example(tokens, _tags(tokens, item.positives)))
    return examples


def _tags(tokens: Sequence[Token], positives: Sequence[Sequence[Mention]]) -> list[str]:
    tags = [OTHER] * len(tokens)
    places = {token.mention: place for place, token in enumerate(tokens)}
    for run in positives:
        parts = [places[mention] for mention in run if mention in places]
        for place in parts:
            tags[place] = COUNT
        for left, right in pairwise(parts):
            if cues := [place for place in range(left + 1, right) if tokens[place].lemma in CUES]:
                tags[cues[-1]] = COMP
    return tags

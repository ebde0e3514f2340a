"""Cut WordNet down to what BONIE needs, so that neither training nor extraction has to download it.

python training/wordnet.py /usr/share/wordnet    # Debian's wordnet-base, or the dict/ folder of WordNet 3.0
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

OUTPUT = Path(__file__).parents[1] / "src/numfacts/methods/bonie/wordnet/lexicon.json"
FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
MEASURABLE = {7, 21, 23, 28}  # WordNet's files of nouns for attributes, possessions, quantities and time.
CLASSES = {7: "measure", 21: "measure", 23: "measure", 4: "event", 11: "event", 22: "event", 6: "artifact", 9: "idea"}
CLASSES |= {10: "message", 14: "group", 15: "place", 17: "place", 18: "person", 26: "state", 27: "substance"}
N_SENSES = 2  # Rarer senses bring in words that the common reading does not share.


class Synset(NamedTuple):
    lexicographer_file: int
    words: list[str]
    pointers: list[list[str]]
    is_proper: bool


def read_entries(path: Path) -> list[list[str]]:
    return [line.split("|")[0].split() for line in path.read_text().splitlines() if not line.startswith(" ")]


def read_synsets(path: Path) -> dict[str, Synset]:
    synsets = {}
    for offset, file, _, n_words, *rest in read_entries(path):
        end = 2 * int(n_words, 16)
        words = [word.split("(")[0].lower() for word in rest[:end:2]]
        pointers = [rest[end + 1 + 4 * i :][:4] for i in range(int(rest[end]))]
        synsets[offset] = Synset(int(file), words, pointers, rest[0].istitle())
    return synsets


def related_nouns(word: str, senses: list[Synset], nouns: dict[str, Synset], counts: Counter[str]) -> list[str]:
    """The attributes that an adjective is a value of ("old": age), then the derived nouns ("weigh": weight)."""
    attributes, derived = [], []
    for sense in senses:
        for symbol, offset, pos, ends in sense.pointers:
            if pos != "n" or nouns[offset].lexicographer_file not in MEASURABLE:
                continue
            if symbol == "=":
                attributes.append(max(nouns[offset].words, key=counts.__getitem__))
            elif symbol == "+" and sense.words[int(ends[:2], 16) - 1] == word:
                derived.append(nouns[offset].words[int(ends[2:], 16) - 1])
    return [noun for noun in dict.fromkeys(attributes + derived) if noun.isalpha() and counts[noun]]


def main(folder: Path) -> None:
    synsets = {pos: read_synsets(folder / f"data.{name}") for pos, name in FILES.items()}
    counts: Counter[str] = Counter()
    for key, _, count in read_entries(folder / "cntlist.rev"):
        counts[key.split("%")[0]] += int(count) * ("%1:" in key)

    lexicon: dict[str, dict[str, str]] = {"adj": {}, "verb": {}, "synonyms": {}}
    for pos, table in ("r", "adj"), ("a", "adj"), ("v", "verb"):
        for word, _, n_senses, *rest in read_entries(folder / f"index.{FILES[pos]}"):
            if not word.isalpha():
                continue
            senses = [synsets[pos][offset] for offset in rest[-int(n_senses) :][:N_SENSES]]
            if nouns := related_nouns(word, senses, synsets["n"], counts):
                lexicon[table][word] = " ".join(nouns)
            synonyms = {other for sense in senses for other in sense.words if other.isalpha()} - {word}
            if pos == "v" and synonyms:
                lexicon["synonyms"][word] = " ".join(sorted(synonyms))
    classes = defaultdict(list)
    for pos in "n", "a":
        for word, _, n_senses, *rest in read_entries(folder / f"index.{FILES[pos]}"):
            commonest = synsets[pos][rest[-int(n_senses)]]
            if word.isalpha() and (counts[word] if pos == "n" else commonest.is_proper):
                classes[CLASSES.get(commonest.lexicographer_file, "thing") if pos == "n" else "demonym"].append(word)
    lexicon["classes"] = {name: " ".join(words) for name, words in classes.items() if name != "thing"}
    OUTPUT.write_text(json.dumps(lexicon, indent=0, sort_keys=True) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""A tiny untrained encoder stands where a pretrained one would, so that no test downloads or takes long."""

import itertools
import json
import logging

import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast
from typer.testing import CliRunner

import numfacts
from numfacts.cli.train import app
from numfacts.labels import read_labels
from numfacts.methods.default.training import Recipe, fitting, train

NAMES = ["Orn", "Tavi", "Skerry", "Holm", "Varde", "Lunde"]
TEMPLATES = {"{} is {} km long.": "length", "At {1} kg, {0} is heavy.": "weight"}
SENTENCES = [
    (template.format(name, number), name, measure)
    for (template, measure), name, number in itertools.product(TEMPLATES.items(), NAMES, range(11, 17))
]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    words = ["[UNK]", "[CLS]", "[SEP]", *NAMES, "is", "km", "long", "At", "kg", "heavy", ",", "."]
    tokenizer = Tokenizer(models.WordPiece({word: n for n, word in enumerate(words)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    return str(folder)


def write_labels(path, sentences):
    with path.open("w") as file:
        for text, name, measure in sentences:
            [found] = numfacts.quantities(text)
            entity = {"entity": name, "entity_start": text.index(name), "entity_end": text.index(name) + len(name)}
            fact = {"quantity": found.quantity, "start": found.start, "end": found.end, "measure": measure}
            print(json.dumps({"text": text, "facts": [fact | entity]}), file=file)
    return path


def readings(folder):
    extractor = numfacts.load(folder, min_confidence=0)
    texts = ["Holm is 95 km long.", "At 70 kg, Tavi is heavy."]
    return [(fact.mention, fact.measure) for facts in extractor.pipe(texts) for fact in facts]


def test_a_stopped_run_goes_on_and_then_teaches_a_student(encoder, tmp_path, monkeypatch, caplog):
    labels = list(read_labels(write_labels(tmp_path / "labels.jsonl", SENTENCES)))
    recipe = Recipe(encoder=encoder, epochs=8, learning_rate=1e-3, batch_size=12)
    teacher, student = tmp_path / "teacher", tmp_path / "student"

    def stopping(steps, description):
        yield from steps[:3]
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(fitting, "CHECKPOINT_SECONDS", 0)
        patch.setattr(fitting, "track", stopping)
        train(labels, [], recipe, teacher)
    monkeypatch.setattr(logging.getLogger("numfacts"), "propagate", True)
    with caplog.at_level(logging.INFO, "numfacts"):
        train(labels, [], recipe, teacher)
    assert "Going on from step 3" in caplog.text
    assert readings(teacher) == [("Holm", "length"), ("Tavi", "weight")]
    assert not list(teacher.glob("checkpoint*"))

    # The student's labels hold no weight, so it can learn those from the teacher alone.
    few, corpus = write_labels(tmp_path / "few.jsonl", SENTENCES[:4]), tmp_path / "corpus.txt"
    corpus.write_text("\n\n".join(text for text, *_ in SENTENCES))
    options = ["--encoder", encoder, "--teacher", teacher, "--unlabelled", corpus, "--learning-rate", "1e-3"]
    result = CliRunner().invoke(app, ["default", *map(str, [few, "-o", student, "--epochs", 8, *options])])
    assert result.exit_code == 0, result.output
    assert readings(student) == [("Holm", "length"), ("Tavi", "weight")]


def test_training_needs_facts_and_text_for_its_teacher(encoder, tmp_path):
    recipe = Recipe(encoder=encoder, epochs=1, learning_rate=1e-3, batch_size=4, teachers=[tmp_path])
    with pytest.raises(numfacts.InputError, match="no fact to learn from"):
        train([], [], recipe, tmp_path / "model")
    labels = list(read_labels(write_labels(tmp_path / "labels.jsonl", SENTENCES[:2])))
    with pytest.raises(numfacts.UsageError, match="give both or neither"):
        train(labels, [], recipe, tmp_path / "model")
    with pytest.raises(numfacts.UsageError, match="a teacher is a folder written by"):
        train(labels, ["Orn is 5 km long."], recipe, tmp_path / "model")

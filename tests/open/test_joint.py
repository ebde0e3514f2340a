import re

import pytest
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast, set_seed

import numfacts
from numfacts.errors import InputError, UsageError
from numfacts.labels import read_labels


@pytest.fixture
def encoder(corpus, tmp_path):
    """A real BERT, tiny and untrained."""
    specials = {f"{name}_token": f"[{name.upper()}]" for name in ("pad", "unk", "cls", "sep")}
    words = [*specials.values(), "number", *sorted(set(re.findall(r"\w+|[.,]", corpus.read_text())))]
    tokenizer = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, **specials).save_pretrained(tmp_path / "encoder")
    set_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(tmp_path / "encoder")
    return tmp_path / "encoder"


@pytest.mark.parametrize("method", [["tag-aware"], ["attribute-aware"], ["tag-aware", "--plain"]], ids=" ".join)
def test_a_model_learns_from_labels_that_the_rules_make(run, corpus, encoder, tmp_path, method):
    folder, recipe = tmp_path / "model", ["--epochs", 30, "--learning-rate", 0.01]
    assert run("train", *method, "--corpus", corpus, "--encoder", encoder, *recipe, "-o", folder).exit_code == 0
    assert len(list(read_labels(folder / "labels.jsonl"))) >= 20

    facts = numfacts.load(folder)("Salem has a population of 12,300. Denver has 49 schools.")
    assert [(fact.mention, fact.attribute) for fact in facts] == [
        ("Salem", "population"),
        ("Denver", "number of schools"),
    ]


@pytest.mark.parametrize(
    ("text", "stage"), [("Nothing is counted here.", "no sentence"), ("Only 5 of 7.", "the rules made no label")]
)
def test_an_empty_stage_is_named(run, tmp_path, text, stage):
    (tmp_path / "corpus.txt").write_text(text)
    with pytest.raises(InputError, match=stage):
        run("train", "tag-aware", "--corpus", tmp_path / "corpus.txt", "-o", tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_labels_without_facts_train_nothing(run, tmp_path):
    (tmp_path / "labels.jsonl").write_text('{"text": "Route 66 is long.", "facts": []}')
    with pytest.raises(InputError, match="no fact"):
        run("train", "attribute-aware", tmp_path / "labels.jsonl", "-o", tmp_path / "model")


def test_training_needs_labels_or_a_corpus(run, tmp_path):
    with pytest.raises(UsageError, match="--corpus"):
        run("train", "tag-aware", "-o", tmp_path / "model")

import json

import pytest
import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer, models, normalizers
from transformers import BertConfig, BertModel

from treeorder.errors import TreeOrderError
from treeorder.readers.conllu import read_conllu
from treeorder_export.parse import trainer
from treeorder_export.parse.command import harvest
from treeorder_export.parse.lemmas import Lemmatiser
from treeorder_export.parse.parser import Parse
from treeorder_export.parse.recipe import ParserRecipe
from treeorder_export.parse.trust import Trust, is_tree
from treeorder_export.treebank import read_treebank

NOUNS = ("cats", "dogs", "birds")
VERBS = ("sleep", "sing", "run")
RECIPE = """
[parser]
encoder = '{encoder}'
train = "train.conllu"
dev = "dev.conllu"
epochs = 8
batch_words = 21
encoder_rate = 0.003
head_rate = 0.005

[keep]
share = 1

[[corpus]]
name = "first"
licence = "CC0-1.0"
credit = "The tests"
files = ["first.txt"]

[[corpus]]
name = "second"
licence = "CC0-1.0"
credit = "The tests"
files = ["second.txt"]
most_words = 12
"""


def tree(noun, verb):
    return (
        f"1\t{noun.title()}\t{noun[:-1]}\tNOUN\t_\tNumber=Plur\t4\tnsubj\t_\t_\n"
        "2\tdo\tdo\tAUX\t_\t_\t4\taux\t_\t_\n"
        "3\tn't\tnot\tPART\t_\t_\t4\tadvmod\t_\t_\n"
        f"4\t{verb}\t{verb}\tVERB\t_\tVerbForm=Inf\t0\troot\t_\t_\n"
        "5\t.\t.\tPUNCT\t_\t_\t4\tpunct\t_\t_\n\n"
    )


TREEBANK = "".join(tree(noun, verb) for noun in NOUNS for verb in VERBS)
SENTENCES = list(read_conllu(TREEBANK.splitlines()))


@pytest.fixture
def folder(tmp_path):
    """A tiny untrained encoder, a treebank, two corpora and their recipe."""
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "do", "n't", ".", *NOUNS, *VERBS]
    tokenizer = Tokenizer(models.WordPiece({piece: at for at, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.add_special_tokens(pieces[:4])
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    sizes["vocab_size"] = len(pieces)
    (tmp_path / "config.json").write_text(json.dumps(sizes))
    torch.manual_seed(0)
    save_file(BertModel(BertConfig(**sizes)).state_dict(), tmp_path / "model.safetensors")
    (tmp_path / "train.conllu").write_text(TREEBANK)
    (tmp_path / "dev.conllu").write_text(tree("cats", "sleep"))
    (tmp_path / "recipe.toml").write_text(RECIPE.format(encoder=tmp_path))
    (tmp_path / "held.txt").write_text("DOGS dont run\n")
    (tmp_path / "first.txt").write_text("Cats don't sleep. Dogs don't run. Dogs don't sing. Dogs don't sing!")
    (tmp_path / "second.txt").write_text("Dogs don't sing. " + " ".join(f"Birds don't {v}." for v in VERBS))
    return tmp_path


def run_harvest(folder):
    places = {"data": "", "text": "", "run": "run", "out": "out", "exclude": "held.txt"}
    return harvest([str(folder / "recipe.toml"), *(f"--{flag}={folder / at}" for flag, at in places.items())])


def test_a_harvest_writes_new_trees_with_their_credit(folder, monkeypatch, capsys):
    monkeypatch.setattr(Trust, "keeps", lambda self, parse: is_tree(parse))
    assert run_harvest(folder) == 0
    assert json.loads(capsys.readouterr().out)["all"]["las"] == 100

    (kept,) = read_treebank(folder / "out/first.conllu")
    assert kept.text == "Dogs don't sing."
    assert [kept.forms[at] for at in kept.order] == ["Dogs", "do", "n't", "sing", "."]
    assert [kept.tree.tokens[at].lemma for at in kept.order] == ["dog", "do", "not", "sing", "."]
    assert [kept.space_after[at] for at in kept.order] == [True, False, True, False, True]
    assert kept.fused == ((kept.order[1:3], "don't"),)
    assert [r.text[:5] for r in read_treebank(folder / "out/second.conllu")] == ["Birds", "Birds"]
    credit = {"licence": "CC0-1.0", "credit": "The tests"}
    assert json.loads((folder / "out/sources.json").read_text()) == [
        {"name": "first", **credit, "sentences": 1, "words": 5},
        {"name": "second", **credit, "sentences": 2, "words": 10},
    ]


def test_a_second_harvest_redoes_only_what_is_missing_or_stale(folder, monkeypatch):
    monkeypatch.setattr(Trust, "keeps", lambda self, parse: is_tree(parse))
    first, second = folder / "out/first.conllu", folder / "out/second.conllu"
    run_harvest(folder)
    written, trees = first.stat().st_mtime_ns, second.read_text()
    second.unlink()
    run_harvest(folder)
    assert (first.stat().st_mtime_ns, second.read_text()) == (written, trees)

    (folder / "held.txt").write_text("Dogs don't sing.")
    run_harvest(folder)
    assert [reference.text for reference in read_treebank(first)] == ["Dogs don't run."]


@pytest.mark.parametrize("file", ["second.txt", "held.txt", "dev.conllu", "recipe.toml"])
def test_a_missing_input_is_named_before_training(folder, file):
    (folder / file).unlink()
    with pytest.raises(TreeOrderError, match=file):
        run_harvest(folder)
    assert not (folder / "run").exists()


def test_a_resumed_parser_equals_an_unbroken_one(folder, monkeypatch):
    recipe = ParserRecipe(encoder=str(folder), train="", dev="", epochs=2, batch_words=21)
    unbroken = trainer.train_parser(recipe, SENTENCES, folder / "unbroken").network
    train_epoch = trainer._train_epoch
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(trainer, "_train_epoch", lambda *args: 1 / (1 - args[-1]) * train_epoch(*args))
        trainer.train_parser(recipe, SENTENCES, folder / "resumed")
    assert trainer.load_checkpoint(folder / "resumed").epochs_done == 1
    resumed = trainer.train_parser(recipe, SENTENCES, folder / "resumed").network
    torch.testing.assert_close(resumed.state_dict(), unbroken.state_dict())
    with pytest.raises(TreeOrderError, match="another recipe"):
        trainer.train_parser(recipe.model_copy(update={"seed": 2}), SENTENCES, folder / "resumed")


def parse(heads, confidence=1.0, relation="obj"):
    return Parse([], [], heads, [relation if head else "root" for head in heads], confidence)


@pytest.mark.parametrize(
    ("heads", "expected"),
    [
        ([0], True),
        ([3, 4, 0, 3], True),  # arcs cross
        ([*range(2, 18), 0], True),
        ([0, 0], False),
        ([2, 1], False),
        ([0, 3, 4, 2], False),
    ],
)
def test_only_trees_are_trees(heads, expected):
    assert is_tree(parse(heads)) is expected


def test_long_sentences_have_a_threshold_of_their_own():
    short, long = [0, 1, 1], [0, *[1] * 39]
    trust = Trust([parse(short, 0.9), parse(short, 1.0), parse(long, 0.7), parse(long, 0.8)], share=0.5)
    assert trust.keeps(parse(long, 0.8))
    assert not trust.keeps(parse(long, 0.7))
    assert not trust.keeps(parse(short, 0.9))
    assert not trust.keeps(parse(short, 1.0, relation="goeswith"))


@pytest.mark.parametrize(
    ("form", "upos", "feats", "lemma"),
    [
        ("n’t", "PART", "_", "not"),
        ("Geese", "NOUN", "Number=Plur", "goose"),
        ("swam", "VERB", "Tense=Past|VerbForm=Fin", "swim"),
        ("Cats", "PROPN", "Number=Sing", "Cats"),
        ("Peruvian", "ADJ", "Degree=Pos", "Peruvian"),
        ("Building", "NOUN", "Number=Sing", "building"),
    ],
)
def test_lemmas(form, upos, feats, lemma):
    assert Lemmatiser(SENTENCES).lemma(form, upos, feats) == lemma

import json

import pytest
import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from treeorder.errors import TreeOrderError
from treeorder.parse.annotator import Annotation
from treeorder_export.parse.command import harvest
from treeorder_export.parse.trust import Trust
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
        "2\tdo\tdo\tAUX\t_\t_\t4\taux\t_\tSpaceAfter=No\n"
        "3\tn't\tnot\tPART\t_\t_\t4\tadvmod\t_\t_\n"
        f"4\t{verb}\t{verb}\tVERB\t_\tVerbForm=Inf\t0\troot\t_\tSpaceAfter=No\n"
        "5\t.\t.\tPUNCT\t_\t_\t4\tpunct\t_\t_\n\n"
    )


TREEBANK = "".join(tree(noun, verb) for noun in NOUNS for verb in VERBS)


@pytest.fixture
def folder(tmp_path):
    """A tiny untrained encoder, a treebank, two corpora and their recipe."""
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "do", "n't", ".", *NOUNS, *VERBS]
    tokenizer = Tokenizer(models.WordPiece({piece: at for at, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(tmp_path)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    sizes["vocab_size"] = len(pieces)
    torch.manual_seed(0)
    BertModel(BertConfig(**sizes)).save_pretrained(tmp_path)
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


@pytest.mark.parametrize("small", [False, True])
def test_a_harvest_writes_new_trees_with_their_credit(folder, monkeypatch, capsys, small):
    if small:
        (folder / "recipe.toml").write_text(RECIPE.replace("encoder = '{encoder}'", ""))
    monkeypatch.setattr(Trust, "keeps", lambda self, parse: True)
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


def test_an_embedded_parser_harvests_with_no_training(folder, monkeypatch):
    corpora = RECIPE[RECIPE.index("[keep]") :]
    (folder / "recipe.toml").write_text(f'[parser]\nmodel = "en"\ndev = "dev.conllu"\n{corpora}')
    monkeypatch.setattr(Trust, "keeps", lambda self, parse: True)
    assert run_harvest(folder) == 0
    (kept,) = read_treebank(folder / "out/first.conllu")
    assert [kept.tree.tokens[at].deprel for at in kept.order] == ["nsubj", "aux", "advmod", "root", "punct"]
    assert not (folder / "run").exists()


@pytest.mark.parametrize(
    ("parser", "cause"),
    [
        ('model = "de"\ndev = "dev.conllu"', "language is en, but its parser's is de"),
        ('model = "en"', r" parser\.dev: "),
    ],
)
def test_a_bad_choice_of_parser_is_named(folder, parser, cause):
    (folder / "recipe.toml").write_text(f"[parser]\n{parser}\n{RECIPE[RECIPE.index('[keep]') :]}")
    with pytest.raises(TreeOrderError, match=cause):
        run_harvest(folder)


def test_a_second_harvest_redoes_only_what_is_missing_or_stale(folder, monkeypatch):
    monkeypatch.setattr(Trust, "keeps", lambda self, parse: True)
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


def test_an_encoder_that_cannot_be_loaded_is_named(folder):
    (folder / "config.json").unlink()
    with pytest.raises(TreeOrderError, match="cannot load the encoder"):
        run_harvest(folder)


def parse(length, confidence, relation="obj"):
    return [Annotation("X", 0, relation, confidence)] * length


def test_long_sentences_have_a_threshold_of_their_own():
    trust = Trust([parse(3, 0.9), parse(3, 1.0), parse(40, 0.7), parse(40, 0.8)], share=0.5)
    assert trust.keeps(parse(40, 0.8))
    assert not trust.keeps(parse(40, 0.7))
    assert not trust.keeps(parse(3, 0.9))
    assert not trust.keeps(parse(3, 1.0, relation="goeswith"))

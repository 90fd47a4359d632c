"""A parser for a made-up language, from its treebank to the served graph."""

import json
import shutil
from itertools import product
from random import Random

import numpy as np
import pytest
import torch

from treeorder import Realizer
from treeorder.bundle import Bundle
from treeorder.errors import TreeOrderError
from treeorder.parse.decoder import best_tree
from treeorder.parse.model import Text
from treeorder.parse.parser import Parser
from treeorder.readers.conllu import read_conllu
from treeorder_export.commands import evaluate, train
from treeorder_export.packing import seal
from treeorder_export.parse.embedding import write_parser
from treeorder_export.parse.examples import example_of
from treeorder_export.parse.lemmas import learn_lemmatiser
from treeorder_export.parse.slots import with_slots
from treeorder_export.parse.small_encoder import small_network
from treeorder_export.parse.sources import Treebank
from treeorder_export.parse.tokens import learn_tokeniser
from treeorder_export.parse.trainer import Course, Portion, Trainer
from treeorder_export.recipe import ParserSettings, Source

SETTINGS = ParserSettings(width=16, hidden=16)


def tree(noun, verb, place):
    """Such as "Kats gemiau zum bar-hof.", where "zum" is "zu" and "dem"."""
    return (
        f"1\t{noun.title()}s\t{noun}\tNOUN\t_\tNumber=Plur\t2\tnsubj\t_\t_\n"
        f"2\tge{verb}\t{verb}en\tVERB\t_\tTense=Past\t0\troot\t_\t_\n"
        "3-4\tzum\t_\t_\t_\t_\t_\t_\t_\t_\n"
        "3\tzu\tzu\tADP\t_\t_\t5\tcase\t_\t_\n"
        "4\tdem\tder\tDET\t_\t_\t5\tdet\t_\t_\n"
        f"5\t{place}-hof\t{place}-hof\tNOUN\t_\tNumber=Sing\t2\tobl\t_\tSpaceAfter=No\n"
        "6\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_\n\n"
    )


TREEBANK = "".join(
    tree(*w) for w in product(("kat", "hund", "pig"), ("miau", "lauf", "sing"), ("bar", "zoo"))
)
SENTENCES = list(read_conllu(TREEBANK.splitlines()))
EXAMPLES = [example_of(sentence, "xx") for sentence in SENTENCES]


@pytest.fixture
def bundle(tmp_path, english_bundle):
    """An order model with no parser, under the made-up language's code."""
    folder = shutil.copytree(english_bundle.path, tmp_path / "xx", ignore=shutil.ignore_patterns("parser.*"))
    manifest = {key: value for key, value in english_bundle.manifest.items() if key != "parser"}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    seal(folder, language="xx")
    return folder


def test_a_users_bundle_gains_a_parser(tmp_path, bundle, capsys):
    with pytest.raises(TreeOrderError, match="has no parser"):
        Realizer.load(bundle).parse({"text": "Kats"})
    file = tmp_path / "xx.conllu"
    file.write_text(TREEBANK * 3)
    places = [f"--run={tmp_path / 'run'}", f"--out={bundle}"]
    assert train(["--from", str(file), "--language=xx", "--credit=The tests", "--parser-only", *places]) == 0

    first, _ = Parser(Bundle.open(bundle)).parse(["Muus gespring zum ost-hof. Kats gemiau."])[0]
    assert [word.lemma for word in first.words] == ["muu", "springen", "zu", "der", "ost-hof", "."]
    assert [word.head for word in first.words] == [2, 0, 5, 5, 2, 2]
    assert Bundle.open(bundle).manifest["sources"][-1]["credit"] == "The tests"
    capsys.readouterr()
    assert evaluate([str(file), "--parser", "--pooled=test", f"--model={bundle}"]) == 0
    assert json.loads(capsys.readouterr().out)["las"] == 100


def test_the_graph_scores_as_the_network_does_at_any_length(bundle):
    network = small_network(EXAMPLES, SETTINGS, seed=1).eval()
    torch.nn.init.normal_(network.biaffine.weight, std=0.1)
    write_parser(network, [Treebank(Source(path="xx"), SENTENCES, 1)], SETTINGS, bundle)
    score = Parser(Bundle.open(bundle)).pipeline.annotator.score
    for batch in ([["Kats"]], [["zu", "new"], ["dem", "."]], [["Pigs", "gesing", "x"] * 15]):
        served, trained = score(batch), network.score(batch)
        np.testing.assert_allclose(np.exp(served.arcs), np.exp(trained.arcs), atol=0.02)
        np.testing.assert_allclose(served.chances, trained.chances, atol=0.01)


def test_a_resumed_run_equals_an_unbroken_one(tmp_path, monkeypatch):
    def trained(run, settings="same"):
        network = small_network(EXAMPLES, SETTINGS, seed=1)
        Trainer(network, [Portion(EXAMPLES)], Course(1, 2, 30, 0.01, slots=0.5)).train(
            tmp_path / run, settings
        )
        return network.state_dict()

    train_epoch = Trainer._train_epoch
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Trainer, "_train_epoch", lambda self, epoch: 1 / (1 - epoch) * train_epoch(self, epoch))
        trained("resumed")
    torch.testing.assert_close(trained("resumed"), trained("unbroken"))
    with pytest.raises(TreeOrderError, match="another recipe"):
        trained("resumed", "other")


def test_a_sentence_with_slots_is_still_a_tree():
    random, shapes = Random(0), set()
    for example in EXAMPLES * 20:
        template = with_slots(example, "NUM", random)
        heads = [word.head for word in template]
        assert best_tree(np.eye(len(heads) + 1)[heads]) == heads
        assert all(template[word.head - 1].tag.startswith("NOUN") for word in template if word.tag == "NUM")
        shapes.add(" ".join(w.relation.upper() if w.form[0] == "\0" else w.relation for w in template))
    assert {"NUMMOD nsubj root case det obl punct", "NSUBJ root case det obl punct"} <= shapes
    assert "nsubj root case OBL punct" in shapes


def flat(*sentences):
    """Each sentence as its words, with + between those that touch."""
    blocks = []
    for sentence in sentences:
        words = [
            (word, at < part.count("+"))
            for part in sentence.split()
            for at, word in enumerate(part.split("+"))
        ]
        blocks += [
            f"{id_}\t{word}\t{word}\tX\t_\t_\t{id_ - 1}\tdep\t_\t{'SpaceAfter=No' if touching else '_'}"
            for id_, (word, touching) in enumerate(words, 1)
        ] + [""]
    return list(read_conllu(blocks))


@pytest.mark.parametrize(
    ("treebank", "text", "words"),
    [
        (["我+喜欢+北京+。", "他+喜欢+我+。", "北京+很+大+。"], "他喜欢北京。", "他 喜欢 北京 。"),
        (["l'+ami vient+-il", "l'+eau part+-il", "l'+an dit+-il"], "l'hiver va-il", "l' hiver va -il"),
        (["dar+me pan", "ver+me ya", "decir+me eso", "come pan"], "ayudarme come", "ayudar me come"),
        (["मैं ठीक हूँ+।"], "किताबें हूँ।", "किताबें हूँ ।"),
    ],
)
def test_tokenising_is_learned(treebank, text, words):
    tokens = learn_tokeniser([flat(*treebank * 2)]).tokens(Text(text))
    assert " ".join(word.form for token in tokens for word in token.words) == words


def test_a_doubtful_lemma_yields_to_a_sure_one():
    doubtful = list(read_conllu(TREEBANK.replace("miauen", "mau").splitlines())) * 5
    assert learn_lemmatiser(doubtful).lemma("gemiau", "VERB Tense=Past") == "mau"
    assert learn_lemmatiser(SENTENCES, doubtful).lemma("gemiau", "VERB Tense=Past") == "miauen"

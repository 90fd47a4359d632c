"""`treeorder train --from`, pooled splits, and the quality label."""

import json

import pytest
import torch

from treeorder import Realizer
from treeorder.bundle import Bundle
from treeorder.cli import main
from treeorder_export.corpus import read_pooled

NOUNS = ["mako", "tiru", "senu", "bolo", "kapi", "luna", "pesi", "rodo", "vanu", "dili"]
VERBS = ["kant", "mir", "sop", "lum", "ted"]


def sentence(number):
    """A made-up language: object, verb, subject. The plural ends in -t, and the past in -as."""
    thing, verb, doer = NOUNS[number % 10], VERBS[number % 5], NOUNS[number // 10 % 10]
    rows = [
        (thing + "t", thing, "NOUN", "Number=Plur", 2, "obj"),
        (verb + "as", verb, "VERB", "Tense=Past", 0, "root"),
        (doer, doer, "NOUN", "Number=Sing", 2, "nsubj"),
    ]
    lines = [f"{n}\t{r[0]}\t{r[1]}\t{r[2]}\t_\t{r[3]}\t{r[4]}\t{r[5]}\t_\t_\n" for n, r in enumerate(rows, 1)]
    return "".join(lines) + "\n"


@pytest.fixture
def treebank(tmp_path):
    torch.set_num_threads(1)
    path = tmp_path / "own.conllu"
    path.write_text("".join(map(sentence, range(300))), encoding="utf-8")
    return path


def train(treebank, *options):
    return main(["train", "--from", str(treebank), "--run", str(treebank.parent / "run"), *options])


def test_one_command_trains_a_new_language(treebank, capsys):
    assert train(treebank, "--language", "qaa", "--epochs", "20", "--licence", "MIT") == 0
    folder = treebank.parent / "run/bundle"
    tree = "[root mir VERB Tense=Past [nsubj luna NOUN Number=Sing] [obj zebo NOUN Number=Plur]]"
    assert Realizer.load(folder).realize({"language": "qaa", "tree": tree}).text == "zebot miras luna"
    manifest = Bundle.open(folder).manifest
    assert manifest["sources"] == [{"name": "own.conllu", "licence": "MIT", "credit": "", "words": 720}]
    assert (manifest["quality"]["training_words"], manifest["quality"]["exact_sentences"]) == (720, 100)
    assert manifest["quality"]["data"] == "own.conllu (pooled, dev part)"
    assert str(treebank.parent) not in json.dumps(manifest)

    capsys.readouterr()
    assert main(["evaluate", str(treebank), "--model", str(folder), "--pooled", "test", "--record"]) == 0
    assert json.loads(capsys.readouterr().out)["sentences"] == 30
    assert Bundle.open(folder).manifest["quality"]["data"] == "own.conllu (pooled, test part)"


def test_fine_tuning_learns_the_order_and_keeps_inflection_and_credit(treebank):
    assert train(treebank, "--start", "fr", "--epochs", "30") == 0
    tuned = Realizer.load(treebank.parent / "run/bundle")
    tree = "[root mir VERB Tense=Past [nsubj luna NOUN Number=Sing] [obj mako NOUN Number=Plur]]"
    assert tuned.linearize({"language": "fr", "tree": tree}).text == "mako mir luna"
    assert tuned.realize({"language": "fr", "tree": "[root hôtel [det le]]"}).text == "L'hôtel"
    names = [source["name"] for source in Bundle.open(treebank.parent / "run/bundle").manifest["sources"]]
    assert names[0] == "own.conllu"
    assert any("Sequoia" in name for name in names)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2\tmiras\tmir\tVERB", "line 6"),
        ("2\tmiras\tmir\tVERB\t_\t_\tx\troot\t_\t_", "line 6"),
        ("2\tmiras\tmir\tVERB\t_\t_\t9\troot\t_\t_", "line 6"),
        ("2\tmiras\tmir\tVERB\t_\t_\t1\tdep\t_\t_", "line "),
    ],
)
def test_a_bad_file_is_reported_by_line_before_training(treebank, capsys, line, cause):
    lines = treebank.read_text(encoding="utf-8").split("\n")
    lines[5] = line
    treebank.write_text("\n".join(lines), encoding="utf-8")
    assert train(treebank, "--language", "qaa") != 0
    assert f"own.conllu: {cause}" in capsys.readouterr().err
    assert not (treebank.parent / "run").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [([], "either a recipe"), (["--from", "x"], "--language"), (["fr", "--epochs", "2"], "goes with --from")],
)
def test_options_that_do_not_fit_are_named(capsys, options, cause):
    with pytest.raises(SystemExit):
        main(["train", *options])
    assert cause in capsys.readouterr().err


def test_a_pool_is_split_by_the_last_digit_across_its_files(tmp_path):
    paths = [tmp_path / "dev.conllu", tmp_path / "test.conllu"]
    for path, numbers in zip(paths, (range(13), range(13, 30)), strict=True):
        path.write_text("".join(f"# text = {n}\n{sentence(n)}" for n in numbers), encoding="utf-8")
    parts = {
        part: [int(r.text) for r in read_pooled(paths, part, "qaa")] for part in ("train", "dev", "test")
    }
    assert (parts["dev"], parts["test"]) == ([8, 18, 28], [9, 19, 29])
    assert parts["train"] == [n for n in range(30) if n % 10 < 8]

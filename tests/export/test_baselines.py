import json
import subprocess
import sys

import pytest
import torch

from treeorder import TreeOrderError
from treeorder.cli import main
from treeorder_export.phrasebook import generate
from treeorder_export.recipe import load_recipe
from treeorder_export.research.baselines import training
from treeorder_export.research.baselines.__main__ import main as compare
from treeorder_export.research.baselines.comparison import load_comparison
from treeorder_export.research.baselines.linearizer import Linearizer, Output, read_checkpoint
from treeorder_export.research.baselines.recipe import load_baseline_recipe, names_a_baseline
from treeorder_export.research.baselines.reranking import Proposal, choose, propose
from treeorder_export.research.baselines.scoring import score_outputs
from treeorder_export.treebank import read_treebank

RECIPE = """
language = "en"
train = [{ path = "train.conllu" }]
dev = { path = "dev.conllu" }
model = { inputs = ["lemma", "relation"], width = 32, tree_width = 16, swap_width = 8 }
training = { epochs = 3, batch_sentences = 4, learning_rate = 0.01, dropout = 0.05 }
"""
COMPARISON = """
treebanks = ["dev"]
dev_path = "{treebank}.conllu"
systems = [
    { label = "Ours", recipe = "ours.toml" },
    { label = "Free", recipe = "copy.toml", constraints = "none" },
    { label = "Reranked", recipe = "copy.toml", constraints = "none", rerank = true },
]
reranked = [{ label = "Both", recipe = "ours.toml", rater = "copy.toml" }]
[[published]]
label = "Free"
recipe = "copy.toml"
constraints = "none"
measure = "brackets"
figures = { dev = 1.5 }
"""


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    torch.set_num_threads(1)
    folder = tmp_path_factory.mktemp("data")
    for name, count in (("train", 200), ("dev", 20), ("few", 12)):
        (folder / f"{name}.conllu").write_text("".join(generate("en", count, count)), encoding="utf-8")
    (folder / "ours.toml").write_text(f'name = "ours"{RECIPE}')
    for kind in ("copy", "beam"):
        table = f'baseline = {{ kind = "{kind}", hidden = 32, beam = 3, curve_sentences = 2 }}'
        (folder / f"{kind}.toml").write_text(f'name = "{kind}"{RECIPE}{table}')
        assert (
            main(["train", str(folder / f"{kind}.toml"), "--data", str(folder), "--run", str(folder / kind)])
            == 0
        )
    return folder


def evaluate(data, capsys, model, *options):
    capsys.readouterr()
    assert main(["evaluate", str(data / "dev.conllu"), "--model", str(data / model), *options]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("model", ["copy", "beam"])
def test_a_trained_baseline_is_scored_by_evaluate(data, capsys, model):
    scores = evaluate(data, capsys, model)
    assert scores["bleu"] > 50
    assert min(scores["nist"], scores["dist"]) > 0
    assert scores["lost_or_repeated"] == 0
    assert sum(band["sentences"] for band in scores["by_length"].values()) == 20


def test_evaluate_turns_off_constraints_and_reranking(data, capsys, monkeypatch):
    def decode(self, reference, level, hints):
        ids = [reference.tree.tokens[index].id for index in reference.order]
        return [Output([*ids, ids[0]], False)] * (level == "none") + [Output(ids)]

    monkeypatch.setattr(Linearizer, "decode", decode)
    free = evaluate(data, capsys, "copy", "--constraints", "none", "--no-rerank")
    reranked = evaluate(data, capsys, "copy", "--constraints", "none")
    assert "constraints:none|rerank:false" in free["signature"]
    constrained = evaluate(data, capsys, "copy", "--no-rerank")
    assert [scores["lost_or_repeated"] for scores in (free, reranked, constrained)] == [100, 0, 0]


@pytest.mark.parametrize(
    ("model", "option"), [("copy", "--words"), ("beam", "--no-rerank"), ("en", "--constraints=none")]
)
def test_an_option_for_another_kind_of_model_is_refused(data, capsys, monkeypatch, model, option):
    monkeypatch.chdir(data)
    with pytest.raises(SystemExit):
        main(["evaluate", "dev.conllu", "--model", model, option])
    assert f"{option.partition('=')[0]} does not apply" in capsys.readouterr().err


def test_a_damaged_run_is_named(data, tmp_path, capsys):
    (tmp_path / "baseline.pt").write_bytes((data / "copy/baseline.pt").read_bytes()[:999])
    assert main(["evaluate", str(data / "dev.conllu"), "--model", str(tmp_path)]) == 1
    assert "baseline.pt is missing or damaged" in capsys.readouterr().err


@pytest.mark.parametrize("kind", ["copy", "tree2seq", "beam"])
def test_a_resumed_run_equals_an_unbroken_one(data, tmp_path, monkeypatch, kind):
    changes = {"train": [{"path": "few.conllu"}], "baseline": {"kind": kind, "curve_sentences": 1}}
    recipe = load_baseline_recipe(str(data / "copy.toml"), changes)
    unbroken = training.train_baseline(recipe, data, tmp_path / "unbroken")
    train_epoch = training._train_epoch

    def stop_in_the_second_epoch(*arguments):
        if arguments[-1] == 1:
            raise KeyboardInterrupt
        return train_epoch(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(training, "_train_epoch", stop_in_the_second_epoch)
        training.train_baseline(recipe, data, tmp_path / "broken")
    resumed = training.train_baseline(recipe, data, tmp_path / "broken")
    torch.testing.assert_close(resumed["network"], unbroken["network"], rtol=0, atol=0)
    with pytest.raises(TreeOrderError, match="another recipe"):
        training.train_baseline(recipe.model_copy(update={"seed": 2}), data, tmp_path / "broken")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"baseline": {"kind": "bart"}}, "baseline.kind"),
        ({"baseline": {"hidden": 95}}, "baseline.hidden"),
        ({"start": "en"}, "takes no start"),
        ({"train": [{"path": "a", "share": 2}]}, "share"),
        ({"model": {"inputs": ["lemma", "hint"]}}, "model.inputs"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_cause(changes, cause):
    with pytest.raises(TreeOrderError, match=cause):
        load_baseline_recipe("baselines/copy", changes)


def test_lost_and_repeated_words_are_counted(data):
    references = read_treebank(data / "dev.conllu")[:4]
    gold = [[r.tree.tokens[index].id for index in r.order] for r in references]
    outputs = [gold[0], gold[1][::-1], gold[2][1:], [*gold[3], gold[3][0]]]
    scores = score_outputs(references, [Output(ids) for ids in outputs], forms=True)
    assert (scores["exact_order"], scores["lost_or_repeated"]) == (25, 50)


def test_reranking_weighs_our_confidence_against_the_rating():
    proposals = [Proposal([1, 2], -0.1, -2.0), Proposal([2, 1], -3.0, -1.0), Proposal([3], -4.0, -1.0)]
    assert (choose(proposals, 1), choose(proposals, 0)) == ([1, 2], [2, 1])


@pytest.mark.parametrize("model", ["copy", "beam"])
def test_a_rating_belongs_to_its_order(data, realizer, model):
    rater = Linearizer.restore(read_checkpoint(data / model))
    reference = max(read_treebank(data / "dev.conllu"), key=lambda r: len(r.order))
    proposals = propose(realizer, rater, reference)
    assert len(proposals) > 1
    assert proposals[0].ids == realizer.linearize(reference.request(False)).order
    for ids, _, rating in proposals:
        assert rater.rate(reference, [ids]) == pytest.approx([rating], abs=1e-3)
    forwards, backwards = rater.rate(reference, [proposals[0].ids, proposals[0].ids[::-1]])
    assert forwards > backwards


def test_one_command_makes_the_tables_and_keeps_its_work(data, capsys, monkeypatch):
    monkeypatch.chdir(data)
    (data / "small.toml").write_text(COMPARISON)
    capsys.readouterr()
    assert compare(["small.toml", "--runs", "."]) == 0
    report = capsys.readouterr().out
    assert report.count("## ") == 5
    assert f"| Reranked | {evaluate(data, capsys, 'copy', '--constraints', 'none')['bleu']:.2f} |" in report
    assert len(list((data / "baseline-outputs").iterdir())) == 3
    assert compare(["small.toml", "--runs", "."]) == 0
    assert capsys.readouterr().out == report

    pytest.importorskip("matplotlib")
    assert compare(["small.toml", "--runs", ".", "--plot", "plot.svg"]) == 0
    assert "Reranked" in (data / "plot.svg").read_text()


def test_our_comparison_names_recipes_that_load():
    comparison = load_comparison("comparison")
    for system in (*comparison.systems, *comparison.published, *comparison.reranked):
        for pattern in filter(None, (system.recipe, system.rater)):
            for name in (pattern.format(treebank=treebank) for treebank in comparison.treebanks):
                assert (load_baseline_recipe if names_a_baseline(name) else load_recipe)(
                    name
                ).language == "en"


def test_the_commands_load_no_torch_until_they_need_it():
    code = "import sys, treeorder_export.commands; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

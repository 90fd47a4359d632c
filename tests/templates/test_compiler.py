from treeorder import Templates
from treeorder.cli import main
from treeorder.templates import compiler


def test_a_template_that_is_planned_at_its_first_use_says_the_same(english, monkeypatch):
    written = {"a": "{n} seats", "b": "You have {x:each=c}.", "c": "{n} rooms", "d": ["{n} beds"] * 9}
    written["long"] = "We have {n} seats. " * 40
    planned, plan_sentences = [], compiler.plan_sentences
    monkeypatch.setattr(compiler, "_AT_LOAD", 1)
    monkeypatch.setattr(
        compiler,
        "plan_sentences",
        lambda texts, *rest: planned.append(len(texts)) or plan_sentences(texts, *rest),
    )
    templates = Templates(written, [english])
    assert planned == [10, 1]  # The second warms the parser up.
    for _ in range(2):
        assert templates.realize("b", {"slots": {"x": [{"n": 1}]}}).text == "You have 1 room."
    assert planned == [10, 1, 1, 1]


def test_a_large_file_gives_its_warnings_at_load(english, monkeypatch, caplog):
    monkeypatch.setattr(compiler, "_AT_LOAD", 0)
    Templates({"long": "a," * 100 + "{n} seats"}, [english])
    assert "long: a sentence of" in caplog.text
    monkeypatch.setattr(english, "parser", None)
    Templates({"short": "{n} seats"}, [english])
    assert "short: it is filled as written" in caplog.text


def test_check_plans_every_template(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(compiler, "_AT_LOAD", 0)
    (tmp_path / "t.yaml").write_text(f"t: '{'a ' * 250}{{n}} seats'")
    main(["check", "--templates", str(tmp_path / "t.yaml")])
    assert "line 1: t: a sentence of" in capsys.readouterr().out

"""The caller's lexicon reaches sentences as it does trees."""

import json

import pytest

from treeorder import Realizer, Templates

LEXICON = "octopus\toctopodes\tNumber=Plur\nscénario\tscenarii\tNOUN|Number=Plur\n"
CASES = [
    ("en", "You have {n} {x:lemma}.", 2, "octopus", "You have 2 octopodes."),
    ("en", "You have {n} {x:lemma}.", 2, "Octopus", "You have 2 Octopodes."),
    ("en", "You have {n} {x:lemma}.", 1, "octopodes", "You have 1 octopus."),
    ("en", "You have {n} {x:lemma}.", 2, "squirrel", "You have 2 squirrels."),
    ("en", "You have {n} octopus(es).", 2, None, "You have 2 octopodes."),
    ("en", "There are {n} octopodes.", 1, None, "There is 1 octopus."),
    ("en", "There are {n} octopuses.", 2, None, "There are 2 octopuses."),
    ("fr", "Vous avez {n} {x:lemma}.", 2, "scénario", "Vous avez 2 scenarii."),
]


@pytest.fixture(scope="module")
def templates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "words.tsv").write_text(LEXICON, encoding="utf-8")
    named = {f"t{at}": {language: text} for at, (language, text, *_) in enumerate(CASES)}
    (folder / "templates.yaml").write_text(json.dumps(named))
    realizers = [Realizer.load(language, lexicon=folder / "words.tsv") for language in ("en", "fr")]
    return Templates.load(folder / "templates.yaml", realizers)


@pytest.mark.parametrize("at", range(len(CASES)))
def test_own_plurals(templates, at):
    *_, count, value, reply = CASES[at]
    assert templates.realize(f"t{at}", {"slots": {"n": count, "x": value}}).text == reply

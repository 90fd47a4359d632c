"""Each language's table of templates, values and replies is a file beside this one."""

import json
from functools import cache
from pathlib import Path

import pytest

from treeorder import Templates


def read_table(path):
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            text, values, reply = line.replace("\\n", "\n").split(" | ")
            pairs = (pair.split("=", 1) for pair in values.split(";"))
            slots = {name: json.loads(value) for name, value in pairs}
            if reply == "=":
                reply = text.replace(":plain", "").format(**slots)
            yield path.stem, text, slots, reply


CASES = [case for path in sorted(Path(__file__).parent.glob("*.txt")) for case in read_table(path)]


@pytest.fixture(scope="module")
def say(tmp_path_factory):
    """Loads each language's templates together, as a user's file is."""

    @cache
    def load(language, texts):
        path = tmp_path_factory.mktemp(language) / "templates.yaml"
        path.write_text(json.dumps({f"t{at}": {language: text} for at, text in enumerate(texts)}))
        return Templates.load(path)

    def say(language, text, slots, cases):
        texts = tuple(other for code, other, *_ in cases if code == language)
        options = {name: value for name, value in slots.items() if name.endswith("er_gender")}
        request = {"language": language, "slots": slots, **options}
        return load(language, texts).realize(f"t{texts.index(text)}", request).text

    return say


@pytest.mark.parametrize(("language", "text", "slots", "reply"), CASES)
def test_only_the_words_that_must_agree_change(say, language, text, slots, reply):
    assert say(language, text, slots, CASES) == reply


@pytest.mark.parametrize("name", ["sentences", "grammar"])
def test_the_shared_cases(say, shared, name):
    lines = (shared / "cases" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [
        (case["language"], case["sentence"], case["slots"] | case.get("options", {}), case["accept"])
        for case in map(json.loads, lines)
        if "sentence" in case
    ]
    replies = [(say(*case[:3], cases), case[3]) for case in cases]
    assert [reply for reply, accepted in replies if reply not in accepted] == []

import pytest

from treeorder import Templates, TreeOrderError
from treeorder.templates.files import Files


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_a_folder_is_read_whole(tmp_path, english, caplog):
    files = {
        "a.yml": "version: '3.1'\nresponses:\n  utter_a:\n  - text: A\n",
        "deep/b.yaml": "responses:\n  utter_faq/b:\n  - text: B\n  utter_a:\n  - text: Again\n",
        "nlu.yml": "nlu: [not even YAML",
        "slots.yml": "slots: {}\nresponses:\n",
        "notes.txt": "responses: 3",
        "..data/a.yml": "responses: 3",
    }
    write(tmp_path, files)
    (tmp_path / "deep/loop").symlink_to(tmp_path)
    templates = Templates.load(realizers=[english], rasa_domain=tmp_path)
    assert {name: templates.realize(name).text for name in templates} == {
        "utter_a": "A",
        "utter_faq/b": "B",
    }
    assert "b.yaml: line 4: utter_a: left out" in caplog.text
    assert [path.name for path in Files(None, str(tmp_path)).paths()] == [
        "a.yml",
        "b.yaml",
        "nlu.yml",
        "slots.yml",
    ]


def test_a_template_of_the_same_name_wins(tmp_path, english):
    write(tmp_path, {"d.yml": "responses: {a: [{text: Old}], b: [{text: Kept}]}", "t.yml": "a: New"})
    templates = Templates.load(tmp_path / "t.yml", [english], rasa_domain=tmp_path / "d.yml")
    assert [templates.realize(name, {"seed": 1}).text for name in "ab"] == ["New", "Kept"]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("yes", "yes"),
        ("1.50", "1.50"),
        ('"[root hello]"', "[root hello]"),
        ('"\\ud83d\\ude00"', "😀"),
        ('"é \\ud83d\\ude00"', "é 😀"),
        ("caf\\u00e9", "café"),
        ("See ${BOT_SITE}", "See example.org"),
        ('"See ${BOT_SITE}"', "See ${BOT_SITE}"),
        ("|\n      Prix :\xa0\n      -\xa0deux\n", "Prix :\xa0\n-\xa0deux\n"),
    ],
)
def test_texts_as_rasa_reads_them(domain, monkeypatch, written, text):
    monkeypatch.setenv("BOT_SITE", "example.org")
    assert domain(f"responses:\n  a:\n  - text: {written}").realize("a").text == text


def test_a_language_with_no_model_is_filled_as_written(domain):
    templates = domain({"a": [{"text": "Je hebt {n} berichten in a {x}."}]}, rasa_language="nl")
    assert templates.realize("a", {"slots": {"n": 1, "x": "ei"}}).text == "Je hebt 1 berichten in a ei."


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("intents: [a]", "it has no responses"),
        ("responses: [a]", "line 1: responses must map"),
        ("responses:\n  a: Hello", "line 2: a: a response is a list"),
        ("responses:\n  a:\n  - text: {name}", "line 3: a: the text must be text; put it in quotes"),
        ("responses:\n  a:\n  - text: A\n    condition: [{name: x}]", "line 4: a: a condition looks like"),
        ("responses:\n  a: []\n  a: []", "line 3: .a. is already on line 2"),
    ],
)
def test_a_fault_is_given_with_its_file_and_line(domain, text, words):
    with pytest.raises(TreeOrderError, match=rf"domain\.yml: {words}"):
        domain(text)


@pytest.mark.parametrize(
    ("path", "language"), [("financial-demo.yml", "en"), ("carbon-bot.yml", "en"), ("virtual-coach", "nl")]
)
def test_public_bots_load_with_no_warning(shared, english, caplog, path, language):
    templates = Templates.load(
        realizers=[english], rasa_domain=shared / "bots" / path, rasa_language=language
    )
    assert len(list(templates)) > 30
    assert caplog.text == ""

"""A bot with flows, as its project folder has it, and asked as Rasa Pro asks."""

import io
import json
import os
import tarfile
import time

import pytest

from treeorder import Templates, TreeOrderError
from treeorder.cli import main
from treeorder.templates.files import Files
from treeorder.templates.rasa.turn import read_turn

FILES = {
    "config.yml": "language: en\nadditional_languages: [de, pl]\npolicies:\n  - name: FlowPolicy\n",
    "data/flows.yml": "flows:\n  rent:\n    description: Gives responses about bikes.\n    steps: []\n",
    "deploy/all.yaml": "# No responses here.\nkind: A\n---\nkind: B\n",
    "venv/pyvenv.cfg": "",
    "venv/lib/domain.yml": "responses:\n  utter_left:\n  - text: Another bot's\n",
    "domain/slots.yml": "slots:\n  bikes: {type: float, mappings: [{type: from_llm}]}\n",
    "domain/rent/responses.yml": """
version: "3.1"
responses:
  utter_left:
    - text: There are {bikes} bikes left.
      translation:
        de: Es sind noch {bikes} Fahrräder frei.
        x-en-formal: We have {bikes} bicycles for you.
      allow_interruptions: false
      metadata: {rephrase: False, limit: 1_000, mask: 0x1F, say: Yes}
    - text: We have {bikes} bikes.
    - condition: slots.bikes < 1 and not slots.waiting
      text: All {total} bikes are out.
      translation:
        pl: Brak rowerów.
  utter_ask_helmet:
    - text: Do you need {bikes} helmets?
      buttons:
        - title: Yes
          payload: /SetSlots(helmet=true)
          translation:
            de: {title: "Ja, {bikes:number}"}
        - {title: No, payload: /no, translation: {de: Nein}}
  utter_where:
    - text: "Back to {{ context.flow_id }} at {{ station.name }}."
      translation:
        de: "Zurück zu {{ context.flow_id }}."
      metadata: {template: jinja}
  utter_member:
    - {text: Gold, condition: "'{{ slots.get('tier') }}' = 'gold'"}
    - {text: Chosen, condition: "slots.{{ slots.which }} is true"}
  utter_station:
    - text: At {station.name}.
  utter_flow_cancelled_rasa:
    - text: Our own words.
""",
}
BUILT_IN = {
    "utter_flow_cancelled_rasa": [{"text": "Words from the model."}],
    "utter_internal_error_rasa": [
        {"text": "Stuck in {{ context.flow_id }} 🚲", "metadata": {"template": "jinja"}}
    ],
}
STACK = [{"type": "flow", "flow_id": "rent"}, {"type": "pattern_collect_information", "flow_id": "collect"}]


def write_model(path, member, content):
    path.parent.mkdir(exist_ok=True)
    data = json.dumps(content).encode()
    with tarfile.open(path, "w:gz") as archive:
        info = tarfile.TarInfo(member)
        info.size = len(data)
        archive.addfile(info, io.BytesIO(data))


def write_project(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture
def project(tmp_path):
    return write_project(tmp_path)


@pytest.fixture(scope="module")
def bot(tmp_path_factory, english):
    folder = write_project(tmp_path_factory.mktemp("bot"))
    write_model(folder / "models/old.tar.gz", "metadata.json", {})
    os.utime(folder / "models/old.tar.gz", (0, 0))
    write_model(folder / "models/new.tar.gz", "metadata.json", {"domain": {"responses": BUILT_IN}})
    return Templates.load(realizers=[english], rasa_domain=folder)


def ask(templates, name, sender="ada", **slots):
    posted = {"response": name, "tracker": {"sender_id": sender, "slots": slots, "stack": STACK}}
    return templates.answer_turn(read_turn(json.dumps(posted).encode()), None, {}, time.monotonic())


@pytest.mark.parametrize(
    ("name", "slots", "texts"),
    [
        ("utter_left", {"bikes": 1.0}, {"There is 1 bike left.", "We have 1 bike."}),
        ("utter_left", {"bikes": 1.0, "language": "de"}, {"Es ist noch 1 Fahrrad frei."}),
        ("utter_left", {"bikes": 1.0, "language": "x-en-formal"}, {"We have 1 bicycle for you."}),
        ("utter_left", {"bikes": 1.0, "language": "pl"}, {"There is 1 bike left.", "We have 1 bike."}),
        ("utter_left", {"bikes": 0, "total": 8, "language": "de"}, {"All 8 bikes are out."}),
        ("utter_left", {"bikes": 0, "language": "pl"}, {"Brak rowerów."}),
        ("utter_left", {"bikes": 0, "waiting": True, "language": "de"}, {"Es sind noch 0 Fahrräder frei."}),
        ("utter_ask_helmet", {"bikes": 1, "language": "de"}, {"Do you need 1 helmet?"}),
        ("utter_where", {"station": {"name": "Dock 2"}, "language": "fr"}, {"Back to rent at Dock 2."}),
        ("utter_where", {"language": "de"}, {"Zurück zu rent."}),
        ("utter_station", {"station": {"name": "Dock 2"}}, {"At Dock 2."}),
        ("utter_member", {"tier": "gold"}, {"Gold"}),
        ("utter_member", {"which": "vip", "vip": True}, {"Chosen"}),
        ("utter_member", {"tier": None}, {"Stuck in rent 🚲"}),
        ("utter_flow_cancelled_rasa", {}, {"Our own words."}),
        ("utter_internal_error_rasa", {}, {"Stuck in rent 🚲"}),
    ],
)
def test_what_the_bot_says(bot, name, slots, texts):
    assert {ask(bot, name, sender, **slots).text for sender in "abcdefgh"} == texts


def test_other_keys_are_kept_and_read_as_yaml_1_2(bot):
    assert ask(bot, "utter_left", bikes=2, language="de").fields == {
        "allow_interruptions": False,
        "metadata": {"rephrase": False, "limit": 1000, "mask": 31, "say": "Yes"},
    }


@pytest.mark.parametrize(("language", "titles"), [("en", ["Yes", "No"]), ("de", ["Ja, 2", "Nein"])])
def test_buttons_are_translated(bot, language, titles):
    assert ask(bot, "utter_ask_helmet", bikes=2, language=language).fields["buttons"] == [
        {"title": titles[0], "payload": "/SetSlots(helmet=true)"},
        {"title": titles[1], "payload": "/no"},
    ]


def test_missing_built_in_responses_are_named_at_the_start_and_when_asked_for(project, capsys):
    assert main(["check", "--rasa-domain", str(project / "domain")]) == 0
    shown = capsys.readouterr().out
    assert "such as utter_internal_error_rasa" in shown and "All 2 bikes are out." in shown
    with pytest.raises(TreeOrderError, match="--rasa-model"):
        ask(Templates({"other": "Hi"}), "utter_internal_error_rasa")


@pytest.mark.parametrize("model", ["built/m.tar.gz", "built", "more.yml"])
def test_built_in_responses_from_elsewhere(tmp_path, english, caplog, model):
    (tmp_path / "domain.yml").write_text("responses: {utter_a: [{text: A, metadata: {rephrase: true}}]}")
    write_model(
        tmp_path / "built/m.tar.gz", "./components/domain_provider/domain.yml", {"responses": BUILT_IN}
    )
    (tmp_path / "more.yml").write_text(json.dumps({"responses": BUILT_IN}))
    paths = {"rasa_domain": str(tmp_path / "domain.yml"), "rasa_model": str(tmp_path / model)}
    assert (
        ask(Templates.load(None, [english], **paths), "utter_internal_error_rasa").text == "Stuck in rent 🚲"
    )
    assert caplog.text == "" and len(Files(None, **paths).paths()) == 2


@pytest.mark.parametrize(
    ("data", "words"), [(b"not gzip", "cannot read it as a trained"), (None, "no domain")]
)
def test_an_archive_that_is_no_model(tmp_path, data, words):
    write_model(tmp_path / "m.tar.gz", "notes.txt", {})
    if data:
        (tmp_path / "m.tar.gz").write_bytes(data)
    with pytest.raises(TreeOrderError, match=rf"m\.tar\.gz: .*{words}"):
        Templates.load(rasa_domain=tmp_path / "m.tar.gz")


@pytest.mark.parametrize(("given", "text"), [(None, "1,5 km"), ("en", "1.5 km")])
def test_the_language_is_that_of_the_config_unless_it_is_given(tmp_path, english, given, text):
    (tmp_path / "config.yml").write_text('recipe: default.v1\nlanguage: "nl"  # Dutch\n')
    (tmp_path / "domain.yml").write_text("responses: {a: [{text: '{x:number} km'}]}")
    templates = Templates.load(None, [english], rasa_domain=tmp_path / "domain.yml", rasa_language=given)
    assert ask(templates, "a", x=1.5).text == text


def test_a_trained_model_knows_its_language(tmp_path, english):
    facts = {"language": "nl", "domain": {"responses": {"a": [{"text": "{x:number} km"}]}}}
    write_model(tmp_path / "m.tar.gz", "metadata.json", facts)
    templates = Templates.load(None, [english], rasa_domain=tmp_path / "m.tar.gz")
    assert ask(templates, "a", x=1.5).text == "1,5 km"

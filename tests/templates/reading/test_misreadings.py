"""Valid YAML that is not what its author meant is reported with its line, and the file still opens."""

import pytest

from treeorder.cli import main


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("Your order #{id} has {n} items.", 'is read as a comment, which leaves "Your order"'),
        ("Your order  #{id}", "is read as a comment"),
        ("We are #1", '"#1" is read as a comment'),
        ("Join us in #general", "is read as a comment"),
        ("Press # to go on.", "is read as a comment"),
        ("Room # 5", "is read as a comment"),
        ("Done. # of items: {n}", "is read as a comment"),
        ("{text: Hi, buttons: [{title: Yes, please, payload: /yes}]}", '"please" is read as a key'),
        ("{text: Hi, buttons: [{title: {name}}]}", '"name" is read as a key'),
        ("{text: Hi, buttons: [{title: 1.50}]}", "1.50 is read as the number 1.5"),
        ("{text: Hi, custom: {phone: +4930123}}", "is read as the number 4930123"),
        ("{text: Hi, custom: {zip: 01234}}", "is read as the number 1234"),
        ("!important Your card is blocked", '"!important" is read as YAML\'s own mark'),
        ("&more text", '"&more" is read as YAML\'s own mark'),
        ("{text: Hi, buttons: [{title: &more }]}", "is left out of the text"),
        ("!!Warning now", "is left out of the text"),
        ("order #A12 shipped", "is read as a comment"),
        ("Your code is  #ABC123", "is read as a comment"),
        ("Follow  #shop for more.", "is read as a comment"),
    ],
)
def test_a_text_that_yaml_cuts(load, caplog, tmp_path, capsys, written, words):
    assert load(f"a: Fine\nt: {written}\n").realize("a").text == "Fine"
    assert ".yaml: line 2: " in caplog.text and words in caplog.text
    assert main(["check", "--templates", str(tmp_path / "0.yaml")]) == 1
    assert "mistake: " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("t:\n  text: Hi\n  custom:\n    color: #ff0000\n", 'line 4: "#ff0000" is read as a comment'),
        ("t:\n  - Hello\n    - Bye\n", "line 2: the item below is indented further"),
        ("t:\n  text: Hi\n  buttons:\n    - title: Order #{id}\n", "line 4: "),
        ("t: &Co Ltd is here\n", 'line 1: "&Co" is read as'),
        ("t: Press # to go on\n", "line 1: "),
        ("t:\n  txt: Hello\n", 'line 2: t: "txt" is read as a language'),
    ],
)
def test_elsewhere_in_a_variant(load, caplog, text, words):
    load(text)
    assert words in caplog.text


def test_a_domain_is_read_as_rasa_does_and_reported_too(domain, caplog):
    templates = domain("actions: #none\nresponses:\n  a:\n  - text: Order #{id}\n  b:\n  - txt: Hi\n")
    assert templates.realize("a").text == "Order"
    assert [line.split(": ")[1] for line in caplog.messages] == ["line 4", "line 6"]


@pytest.mark.parametrize("written", ["Follow us  #shop", "Big sale!  #shop #sale", "Hello  #TODO reword"])
def test_what_may_be_a_hashtag_is_reported_and_fails_check(load, caplog, tmp_path, written):
    load(f"t: {written}\n")
    assert "line 1: " in caplog.text and "is read as a comment" in caplog.text
    assert main(["check", "--templates", str(tmp_path / "0.yaml")]) == 1


def test_comments_that_are_meant_pass(load, caplog):
    load(
        """
        a: Hello  # a greeting
        b: Hello, {name}! # greets {name}
        c: "Order #{id}" #quoted
        d: # two variants
          - C# is fine
          - {text: Hi, channel: slack, custom: {price: 1.50, flag: }}
          - text: &hi Hello.
            channel: sms # only there
        e: 007
        f: *hi
        g: !!str Hello
        """
    )
    assert caplog.text == ""


def test_a_stored_file_keeps_its_meaning(load):
    fields = "{a: 0x1F, b: 1_000, c: 2027-03-05, d: no, e: 1e3, f: 9:15, g: https://example.org, h: ~, i: =}"
    result = load(f"%YAML 1.1\n---\nt: {{text: Why?, custom: {fields}}}").realize("t")
    assert result.text == "Why?"
    assert list(result.fields["custom"].values()) == [
        *("0x1F", "1_000", "2027-03-05", "no", 1000.0, "9:15", "https://example.org", None, "=")
    ]


@pytest.mark.parametrize(
    ("written", "is_cut"),
    [
        ("t: Your order\n  #{id} is here.", True),
        ("t:\n- Go to room\n  #4 now.", True),
        ("t:\n  en: Hello\n  #2 is French\n  fr: Salut", False),
    ],
)
def test_a_comment_on_a_texts_next_line(load, caplog, written, is_cut):
    load(written)
    assert ("on the next line is read as a comment" in caplog.text) == is_cut


def test_a_tag_counts_only_where_the_spelling_suits_it(load):
    fields = '[!!float 1, !!bool yes, !!null x, !!int 1.5, !!int "3", !!float 1.5, !!str 4]'
    result = load(f"t: {{text: Hi, custom: {{a: {fields}}}}}").realize("t")
    assert result.fields["custom"]["a"] == ["1", "yes", "x", "1.5", 3, 1.5, "4"]

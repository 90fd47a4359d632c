import pytest

from treeorder import Templates, TreeOrderError

GOOD = '# Greetings\nyes: "[root café]"\nutter_faq/hours: |\n  [root open\n    [nsubj we]]\n'


@pytest.mark.parametrize(
    "content",
    [
        GOOD,
        GOOD.replace("\n", "\r\n"),
        GOOD.replace("\n", "\r"),
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        "---\n" + GOOD.replace("|", ">-").rstrip(),
        GOOD.replace("utter_faq", "\ufeffutter_faq"),
    ],
)
def test_files_as_people_save_them(load, content):
    templates = load(content)
    assert [templates.realize(name).text for name in ("yes", "utter_faq/hours")] == ["Café", "We open"]


def test_a_later_anchor_takes_over_a_name(load):
    assert load("a: &x One\nb: &x Two\nc: *x").realize("c").text == "Two"


def test_an_alias_shares_a_template(load):
    assert load("a: &hi '[root hi]'\nb: *hi").realize("b").text == "Hi"


@pytest.mark.parametrize(
    ("rest", "line", "words"),
    [
        ("t: [root hello]", 6, "put a tree in quotes"),
        ("t: [root hello [punct !]]", 6, "put a tree in quotes"),
        ("t:\n  - [root hello]", 7, "put a tree in quotes"),
        ('t: "[root "Hi there"]"', 6, "below a |"),
        ('t: "[root a\\[b]"', 6, "below a |"),
        ("t:\n\t- '[root a]'", 7, "indent with spaces"),
        ("t: '[root \x07]'", 6, "U+0007"),
        ("t: " + "[" * 600, 1, "nested too deeply"),
        ("t: &t [*t]", 6, "put a tree in quotes"),
        ("t:\xa0'[root a]'", 6, "no-break space"),
        ("t: '[root a]'\n```", 7, "Markdown fence"),
        ("t:", 6, "expected a sentence, or a tree"),
        ("t: []", 6, "is empty"),
        ("t: {n} seats", 6, "put a sentence in quotes"),
        ("t: Note: this", 6, "put a sentence in quotes"),
        ("t: *bold* text", 6, "put a sentence in quotes"),
        ("t: &nbsp;Hello there", 6, "put a sentence in quotes"),
        ("t: {name}", 6, "starts with { in quotes"),
        ("t:\n  -\xa0Hello", 7, "no-break space"),
        ("t: |\n  Hi {a}.\n  And {b", 8, "write {{ for a brace"),
        ("t: |\n  Hi {a}.\n  And {b:mony=USD}", 8, '"mony" is not one of'),
        ("t: Pay {x:money}", 6, "money=USD or money=@currency"),
        ("t: Pay {x:money=QQQ}", 6, "QQQ is none"),
        ("t: Go {x:unit=furlongz}", 6, "furlongz is none"),
        ("t: Go {x:unit=m}", 6, "m is none"),
        ("t: On {x:date:time}", 6, "one format"),
        ("t: {xx: 'On {x:date}'}", 6, "no data for the language xx"),
        ("t: A {x:each=line}", 6, "needs a template of that name"),
        ("t: A {x:each=yes}", 6, "must be a sentence template"),
        ("t: A {x:each=t}", 6, "no each of its own"),
        ("t:\n  - txt: Hello", 7, "is not one of a variant's keys"),
        ("t:\n  - channel: slack", 7, "has no text"),
        ("t:\n  contractions: always", 7, "has no text"),
        ("t:\n  text: Hi\n  contractions: yes", 8, "contractions must be 'never', "),
        ("t: Hi\n---", 7, "remove this ---"),
        ("t:\n  text: Hi\n  buttons: [Yes]", 8, "a list of mappings"),
        ("t:\n  text: Hi\n  condition: gold", 8, "a condition looks like"),
        ("t: &t {text: Hi, custom: *t}", 6, "holds itself"),
        ("t: &t {<<: *t}", 6, "holds itself"),
        ("t: {<<: a}", 6, "takes a mapping"),
        ("t: '[root a Foo={x}]'", 6, "a slot can give only Aspect"),
        ("t: '[root a Tense={x:or}]'", 6, "with no options"),
        ("t: '[root a Tense={x} Tense=Past]'", 6, "given twice"),
        ("responses:\n  utter_a: '[root a]'", 6, "--rasa-domain"),
        ("two words: '[root a]'", 6, "only letters"),
        ("yes: '[root a]'", 6, "already on line 2"),
        ("t:\n  en-us: '[root a]'\n  en_US: '[root b]'", 8, "already on line 7"),
        ("t:\n  xx: '[root a]'", 7, "no model is loaded for its language, xx"),
        ("t: |\n  [root a\n    [obj b]\n    [obj c", 9, "2 more ] needed"),
        ("t: |\n  [root a]\n  [root b\n    [obj c d e]]", 9, 'unexpected "e"'),
        ("t: |\n  [root a [obj b]]\n    [punct .]", 8, "a ] too many"),
        ("t: |\n  [root a]]", 7, "outside the tree"),
        ("t: |\n  [root a\n\n    [subj? {x}]]", 9, '"subj" is not a UD relation'),
        ("t: >\n  [root a Number[psor]=Sing\n  [obj b NUON]\n  [det c]]", 8, "not a UPOS tag"),
        ("t:\n  - '[root a]'\n  - '[root a\n    [pobj?!x b]]'", 9, "spaCy"),
        ("t: '[root a [obj b lin=+1] [obl c lin=+1]]'", 6, "the same hint"),
        ("t: '[root {x?}]'", 6, "goes after the relation"),
        ("t: '[root {x:upper}]'", 6, "lemma, plain, and, or, count"),
        ("t: '[root {x:or:count}]'", 6, "with no other"),
        ("t: '[root a [obj? b]]'", 6, "no slot that could be missing"),
        ("t: '[root a [obj?? {x}]]'", 6, "is none of"),
        ("t: '[root a" + " [obj b" * 70 + "]" * 71 + "'", 6, "64 levels"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_given_with_its_line(load, rest, line, words):
    with pytest.raises(TreeOrderError) as caught:
        load(GOOD + rest)
    assert caught.value.code == "bad_template"
    assert f".yaml: line {line}: " in caught.value.message
    assert words in caught.value.message


@pytest.mark.parametrize(
    ("content", "words"),
    [("", "no templates"), ("[root a]", "expected names"), (GOOD.encode("latin-1"), "line 2 is not UTF-8")],
)
def test_a_file_of_another_kind(load, content, words):
    with pytest.raises(TreeOrderError, match=words):
        load(content)


def test_a_missing_file(tmp_path):
    with pytest.raises(TreeOrderError, match=r"none\.yaml: cannot read the file"):
        Templates.load(tmp_path / "none.yaml")


def test_branches_that_exclude_each_other_may_claim_one_place(fill):
    assert fill("[root seat [nummod?x {x} lin=-1] [det?!x no lin=-1]]", {"x": 0}).text == "No seat"


def test_merges(load):
    templates = load(
        """
        .menu: &menu {text: Hello, buttons: [{title: Menu}]}
        .more: &more {text: Other, image: a.png}
        .common: &common {bye: Bye, t: Overridden}
        <<: *common
        t: {<<: [*menu, *more]}
        u: {text: Own, <<: *menu}
        """
    )
    assert {name: templates.realize(name).text for name in templates} == {
        "bye": "Bye",
        "t": "Hello",
        "u": "Own",
    }
    assert templates.realize("t").fields == {"buttons": [{"title": "Menu"}], "image": "a.png"}


@pytest.mark.parametrize(
    ("level", "use"),
    [("[{0}, {0}, {0}]", "{{text: a, custom: {{a: {0}}}}}"), ("{{<<: [{0}, {0}, {0}]}}", "{0}")],
)
def test_aliases_that_multiply_are_refused(load, level, use):
    lines = [".a0: &a0 {text: a}", *(f".a{n + 1}: &a{n + 1} {level.format(f'*a{n}')}" for n in range(25))]
    with pytest.raises(TreeOrderError, match="aliases repeat so much"):
        load("\n".join([*lines, f"t: {use.format('*a25')}"]))


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("%YAML 1.0\n---\nt: no", "no"),
        (".a: &lang en\nt:\n  *lang: Hi", "Hi"),
        ("t: |-\n \n  Hi", "\nHi"),
        ("t: |-\n  \tHi", "\tHi"),
        (r't: "\ud83d\ude00 \\ud83d"', "😀 \\ud83d"),
        (r"t: Type \ud83d\ude00", r"Type \ud83d\ude00"),
        ("t: [{text: Known}, {text: Unknown, condition: {name:}}]", "Unknown"),
    ],
)
def test_what_earlier_releases_read_keeps_its_meaning(load, written, text):
    assert load(written).realize("t").text == text

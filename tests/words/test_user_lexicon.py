"""The caller's own words."""

import pytest

from treeorder.errors import TreeOrderError
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.writer import Writer

LEXICON = """\
# lemma\tform\tfeatures
octopus\toctopodes\tNumber=Plur
attorney general\tattorneys general\tNOUN|number=plur

glorp\tglarp\tTense=Past
glorp\tglorpen\tTense=Past|VerbForm=Part
glorp  glorpin'  VerbForm=Ger
wifi\tWi-Fi
cafe\tcafé
SQL\tSQL\tOnset=Consonant
"""


@pytest.fixture(scope="module")
def writer(english_bundle, tmp_path_factory):
    path = tmp_path_factory.mktemp("lexicon") / "words.tsv"
    path.write_text(LEXICON, encoding="utf-8")
    return Writer(english_bundle, path)


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        ("(nummod 2) octopus", "2 octopodes"),
        ("(nummod 2) Octopus", "2 Octopodes"),
        ("(nummod 1) octopus", "1 octopus"),
        ('(nummod 2) "octopus"', "2 octopus"),
        (r"(nummod 2) attorney\ general", "2 attorneys general"),
        ("(nsubj it) glorp Tense=Past", "It glarp"),
        ("(nsubj it) (aux have) glorp", "It has glorpen"),
        ("(nsubj it) (aux be) glorp", "It is glorpin'"),
        ("(det the) wifi", "The Wi-Fi"),
        ('(det a) "SQL query"', "A SQL query"),
    ],
)
def test_own_words_come_first_and_carry_no_warning(writer, ordered, tree, text):
    surface = writer.write(*ordered(tree), "never")
    assert (surface.text, surface.warnings) == (text, [])


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + LEXICON,
        LEXICON.replace("\n", "\r\n"),
        LEXICON.replace("\n", " \t\n"),
        LEXICON.strip(),
        LEXICON.replace("# lemma", "Lemma"),
        LEXICON.replace("wifi\tWi-Fi", '"wifi"\t"Wi-Fi"'),
        LEXICON.replace("é", "e\u0301"),
    ],
)
def test_other_editors_files_read_alike(tmp_path, content):
    (tmp_path / "clean").write_bytes(LEXICON.encode())
    (tmp_path / "other").write_bytes(content.encode())
    assert vars(UserLexicon.read(tmp_path / "other")) == vars(UserLexicon.read(tmp_path / "clean"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"ox", "1 column"),
        (b"ox\toxen\tNOUN\tNumber=Plur", "4 columns"),
        (b"ox\tNumber=Plur", "form is missing"),
        (b"ox\t\tNumber=Plur", "form is missing"),
        (b"\toxen\tNumber=Plur", "form is missing"),
        (b"ox\tNumber=Plur\toxen", "form is missing"),
        (b"ox\toxen\tplural", '"plural" is not a UPOS tag or a Name=Value feature'),
        (b"ox\toxen\tNOUN|VERB", "two parts of speech"),
        (b"ox\tox\tOnset=Maybe", "neither Onset=Vowel nor Onset=Consonant"),
        (b"cat\tcatz\tNumber=Plur", 'line 1 gives "cats"'),
        (b"caf\xe9\tcaf\xe9s\tNumber=Plur", "not UTF-8"),
    ],
)
def test_an_error_names_the_line_and_the_cause(tmp_path, line, cause):
    (tmp_path / "bad").write_bytes(b"cat\tcats\tNumber=Plur\n\n" + line)
    with pytest.raises(TreeOrderError, match="line 3") as caught:
        UserLexicon.read(tmp_path / "bad")
    assert caught.value.code == "bad_lexicon"
    assert cause in caught.value.message


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TreeOrderError, match=r"absent\.tsv"):
        UserLexicon.read(tmp_path / "absent.tsv")


@pytest.mark.parametrize(
    ("top", "encoding", "lemmas"),
    [
        ("Our words\t\t\r\n\t\t\r\n", "utf-8", ["ox"]),
        ("Our own list of words\nMarch 2027\n\nLemma\tForm\tFeatures\n", "utf-8", ["ox"]),
        ("Words\t\nlemma\tform\n", "utf-16", ["ox"]),
        ("wifi Wi-Fi\n", "utf-8", ["wifi", "ox"]),
        ("wifi\tWi-Fi\t\t\n\ufefflemma\tform\tfeatures\n", "utf-8", ["wifi", "ox"]),
    ],
)
def test_a_spreadsheets_title_is_no_entry(tmp_path, top, encoding, lemmas):
    (tmp_path / "sheet").write_bytes(f"{top}ox\toxen\tNumber=Plur\n".encode(encoding))
    assert list(UserLexicon.read(tmp_path / "sheet").entries) == lemmas

"""The quick reader of plain tokens against the schema, which has the last word."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treeorder import TreeOrderError
from treeorder.readers.request import read_request
from treeorder.readers.tokens import read_plain_tokens, read_tokens
from treeorder.readers.validation import validate

PLAIN = {
    "id": 2,
    "head": 1,
    "lemma": "dog",
    "deprel": "nsubj",
    "upos": "NOUN",
    "feats": "lin=-1",
    "xpos": "NN",
}
NUMBERS = [0, 1, -1, 2**63 - 1, 2**63, True, False, 1.0, "1"]
TEXTS = [
    "",
    "_",
    "obj",
    "dobj",
    "root",
    "CONJ",
    "Tense=Past",
    "e\u0301",
    "\ud800",
    "x" * 101,
    " " * 1001,
    b"obj",
]
VALUES = st.sampled_from([None, [], {}, {"Tense": "Past"}, "x" * 2001, *NUMBERS, *TEXTS])
KEYS = st.sampled_from([*PLAIN, "literal", "form", "misc", "colour"])


@settings(max_examples=1500)
@given(st.dictionaries(KEYS, VALUES, max_size=2), st.sets(KEYS, max_size=1))
def test_it_reads_as_the_schema_does_or_not_at_all(changed, dropped):
    token = {key: value for key, value in PLAIN.items() if key not in dropped} | changed
    if read := read_plain_tokens([token], "en", 2000):
        checked, warnings = validate({"tokens": [token]}).tokens, []
        heads = [each["head"] for each in checked]
        assert (read, warnings) == ((read_tokens(checked, heads, "en", 2000, warnings), heads), [])


@pytest.mark.parametrize(
    ("token", "lemma"),
    [
        (PLAIN, "dog"),
        ({"id": 1, "head": 0, "lemma": "cafe\u0301"}, "caf\xe9"),
        ({"id": 1, "head": 0, "literal": "cafe\u0301"}, "cafe\u0301"),
    ],
)
def test_it_reads_what_is_plain(token, lemma):
    (read,), heads = read_plain_tokens([token], "en", 2000)
    assert (read.id, read.lemma, heads) == (token["id"], lemma, [token["head"]])


@pytest.mark.parametrize(
    ("name", "good", "bad"), [("strict", True, 1), ("n_best", 1, True), ("n_best", 2, 2.0)]
)
def test_a_remembered_option_does_not_let_in_an_equal_one_of_another_type(name, good, bad):
    assert getattr(read_request({"tree": "[root go]", name: good}).options, name) is good
    with pytest.raises(TreeOrderError, match=name):
        read_request({"tree": "[root go]", name: bad})

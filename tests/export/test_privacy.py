import gzip
import json
import lzma

import pytest

from treeorder.bundle import Bundle, find_bundles
from treeorder.words.tables import Tables
from treeorder_export.privacy import details_in, is_personal, scrub

DETAILS = [
    "ana.lima@example.com",
    "lemma:a...@example.net",
    "stem:ben@",
    "@ana_lima",
    "https://example.test/~ana",
    "www.example.test",
    "ana-lima.de",
    "555-0117",
    "(202) 555 0117",
    "+33.1.99.00.12.34",
    "x3-5467",
    "４１１１１１１１",
    "07/17/2000",
    "192.0.2.14",
]
WORDS = ["@", "u.s.", "ph.d.", "z.b.", "т.е.", "2031", "12:30", "1,250,000", "3.14", "##ing", "http", "a+b"]


@pytest.mark.parametrize("text", DETAILS + WORDS)
def test_details_are_told_from_words(text):
    assert is_personal(text) == (text in DETAILS)


def test_a_bundle_loses_its_details_and_keeps_its_rows(tmp_path):
    mail = DETAILS[0]
    vocabulary = {"labels": [f"lemma:{mail}", "lemma:owl"], "pieces": ["owl"], "function_words": [mail, "a"]}
    tables = Tables(
        forms={"Plur": {mail: "x", "owl": "owls", "me": mail}},
        tags={"NOUN": [mail, "owl"]},
        letters="0123456789@a",
        edits=[["", "", "", "@example.com"], ["", "", "", "s"]],
        weights={"contractions": {"word 555-0117": 1.0}},
    )
    (tmp_path / "vocabulary.json").write_text(json.dumps(vocabulary))
    (tmp_path / "words.json").write_bytes(tables.to_bytes())
    (tmp_path / "seen_lemmas.txt").write_text(mail)
    scrub(tmp_path)
    assert {path.name: json.loads(path.read_bytes()) for path in tmp_path.iterdir()} == {
        "vocabulary.json": {
            "labels": ["withheld 0", "lemma:owl"],
            "pieces": ["owl"],
            "function_words": ["a"],
        },
        "words.json": vars(tables)
        | {
            "forms": {"Plur": {"owl": "owls"}},
            "tags": {"NOUN": ["owl"]},
            "edits": [["", "", "", ""], ["", "", "", "s"]],
            "weights": {"contractions": {}},
        },
    }


def texts_of(file, content):
    for suffix, expand in ((".xz", lzma.decompress), (".gz", gzip.decompress)):
        if file.endswith(suffix):
            file, content = file.removesuffix(suffix), expand(content)
    if file.endswith(".json"):
        return json.loads(content)
    try:
        return content.decode().split()
    except UnicodeDecodeError:  # weights
        return []


@pytest.mark.parametrize("language", find_bundles())
def test_no_embedded_bundle_holds_a_detail(language):
    bundle = Bundle.open(find_bundles()[language])
    assert not bundle.has("seen_lemmas.txt")
    for file in bundle.manifest["files"]:
        assert list(details_in(texts_of(file, bundle.read(file)))) == [], file

import pickle

import pytest

from treeorder import Limits, TreeOrderError
from treeorder.readers.json_body import parse_json
from treeorder.readers.request import read_request


def token(id_, head, **fields):
    return {"id": id_, "head": head, "lemma": "dog", "deprel": "nmod" if head else "root", **fields}


def flat(*heads):
    return {"tokens": [token(id_, head) for id_, head in enumerate(heads, 1)]}


def second(**fields):
    return {"tokens": [token(1, 0), token(2, 1) | fields]}


def nested(depth):
    node = {"lemma": "dog", "deprel": "nmod"}
    for _ in range(depth - 1):
        node = {"lemma": "dog", "deprel": "nmod", "children": [node]}
    return {"tree": node}


REFUSALS = [
    ([], "bad_request", None, "an object"),
    ({}, "bad_request", None, "tokens or tree"),
    (flat(0) | {"tree": "[root a]"}, "bad_request", None, "not both"),
    ({"tree": flat(0)["tokens"]}, "bad_token", None, "a flat list goes in tokens"),
    ({"tokens": nested(2)["tree"]}, "bad_option", None, "a token with children, go in tree"),
    ({"tokenz": []}, "unknown_key", None, '"tokenz"'),
    (flat(), "no_root", None, "no tokens"),
    (flat(2, 1), "no_root", 1, "head 0"),
    (flat(0, 0), "multiple_roots", 2, "tokens 1 and 2"),
    (second(deprel="root"), "multiple_roots", 2, "relation root"),
    (flat(0, 2), "cycle", 2, "its own head"),
    (flat(0, 3, 5, 1, 3), "cycle", 3, "tokens 3 and 5 are each other's head"),
    (flat(0, 3, 4, 2), "cycle", 2, "2, 3, 4"),
    (flat(0, 9), "missing_head", 2, "head 9"),
    (second(id="1"), "duplicate_id", 1, "id 1"),
    (flat(0, 1) | {"constraints": [[1, 7]]}, "unknown_token", 7, "[1, 7]"),
    (flat(0, 1) | {"constraints": [[1]]}, "bad_option", None, "pairs"),
    (flat(0, 1) | {"constraints": [[1, 2]] * 5001}, "too_many_constraints", None, "5000"),
    (second(colour="red"), "unknown_key", 2, '"colour"'),
    (second(id=0), "bad_token", None, "item 2"),
    (second(id=True), "bad_token", None, "positive"),
    (second(id=2**64), "bad_token", None, "positive"),
    (second(head=1.5), "bad_token", 2, "head"),
    (second(lemma=None), "bad_token", 2, "neither"),
    (second(lemma=""), "bad_token", 2, "lemma"),
    (second(lemma="\ud800"), "bad_token", 2, "lemma"),
    (second(lemma=7), "bad_token", 2, "string"),
    (second(deprel=None), "bad_token", 2, "deprel"),
    (second(literal="x" * 2001), "word_too_long", 2, "2000"),
    (second(deprel="pobj"), "unknown_relation", 2, "spaCy"),
    (second(deprel="subject"), "unknown_relation", 2, '"subject"'),
    (second(upos="NN"), "unknown_upos", 2, '"NN"'),
    (second(feats="Plural"), "bad_feature", 2, "Name=Value"),
    (second(feats="Number=Sing|number=plur"), "bad_feature", 2, "two values"),
    (second(feats={"lin": "left"}), "bad_feature", 2, "lin"),
    (second(feats=["Number=Sing"]), "bad_token", 2, "feats"),
    ({"tree": "[root a [punct , lin=1] [punct . lin=+1]]"}, "bad_feature", 3, "same hint"),
    (flat(0) | {"time_limit_ms": 10_001}, "bad_option", None, "10000"),
    (flat(0) | {"time_limit_ms": float("nan")}, "bad_option", None, "time_limit_ms"),
    (flat(0) | {"n_best": 21}, "bad_option", None, "20"),
    (flat(0) | {"solver": "fast"}, "bad_option", None, "ortools"),
    (flat(0) | {"strict": "no"}, "bad_option", None, "strict"),
    (flat(*range(513)), "too_many_tokens", None, "512"),
    (nested(65), "too_deep", None, "64"),
    (nested(5000), "too_deep", None, "64"),
    ({"tree": {"lemma": "a", "children": [{"id": 2, "lemma": "b"}]}}, "bad_token", None, "every node"),
    ({"tree": {"lemma": "a", "head": 0}}, "unknown_key", None, "head"),
    ({"tree": {"lemma": "a", "children": "b"}}, "bad_token", None, "a list"),
    ({"tree": ["a"]}, "bad_token", None, "an object"),
]


@pytest.mark.parametrize(("body", "code", "at", "cause"), REFUSALS, ids=[r[1] for r in REFUSALS])
def test_bad_requests_name_the_cause_and_the_token(body, code, at, cause):
    with pytest.raises(TreeOrderError) as refusal:
        read_request(body)
    assert (refusal.value.code, refusal.value.token) == (code, at)
    assert cause in refusal.value.message
    assert refusal.value.status == (413 if code == "too_many_tokens" else 422)


@pytest.mark.parametrize("data", [b"", b"{", b'{"a": NaN}', b'"\xff"', b'"\\ud800"', b"[" * 5000])
def test_unreadable_json_is_a_400(data):
    with pytest.raises(TreeOrderError) as refusal:
        parse_json(data)
    assert refusal.value.status == 400


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_may_have_a_byte_order_mark(encoding):
    assert parse_json('{"a": "é"}'.encode(encoding)) == {"a": "é"}


def test_requests_at_the_limits_are_read():
    assert len(read_request(nested(64)).tree.tokens) == 64
    assert len(read_request(flat(*range(5000)), Limits(tokens=5000)).tree.tokens) == 5000


@pytest.mark.parametrize(
    "fields",
    [
        {"id": "2", "head": "1"},
        {"deprel": "NSUBJ:Pass", "upos": "noun", "feats": "number=plur|PERSON=3"},
        {"deprel": "nsubjpass"},
        {"deprel": "nsubj:passive"},
        {"feats": {"Person": 3, "Number": "Plur"}},
        {"feats": "Number=Plur|Person=3|original_id=7"},
        {"deps": "1:nsubj", "misc": {"SpaceAfter": "No"}, "xpos": None, "form": None},
    ],
)
def test_other_spellings_give_the_same_tree(fields):
    clean = {"deprel": "nsubj:pass", "upos": "NOUN", "feats": "Number=Plur|Person=3"}
    assert read_request(second(**clean | fields)).tree == read_request(second(**clean)).tree


def test_renamed_labels_and_forms_warn():
    tokens = [token(1, 0, form="Dogs"), token(2, 1, deprel="obl:tmod", form="x"), token(3, 1, upos="CONJ")]
    warnings = read_request({"tokens": tokens}).warnings
    assert [(w.code, w.token) for w in warnings] == [
        ("renamed_label", 2),
        ("renamed_label", 3),
        ("form_ignored", 1),
    ]


def test_a_version_1_tree_becomes_todays():
    old = "[root eat VERB [dobj pie [cc and CONJ] [conj cake] [neg no DET]] [nmod home [case at]]]"
    new = "[root eat VERB [obj pie [conj cake [cc and CCONJ]] [det no DET]] [obl home [case at]]]"
    old, new = (read_request({"tree": tree}).tree for tree in (old, new))
    assert (old.heads, [t[1:] for t in old.tokens]) == (new.heads, [t[1:] for t in new.tokens])


@pytest.mark.parametrize("tag", ["en", "EN", "en-US", "en_GB", None])
def test_language_tags(tag):
    assert read_request(flat(0) | {"language": tag}).language == "en"


def test_hints_chain_a_head_and_its_marked_dependents():
    tree = read_request({"tree": "[root a [punct ! lin=+2] [obj b] [punct ( lin=-1] [punct ) lin=+1]]"}).tree
    pairs = {tree.tokens[a].lemma + tree.tokens[b].lemma for a, b in tree.constraints}
    assert pairs == {"(a", "a)", ")!"}


def test_reading_changes_nothing_and_a_tree_cannot_be_changed():
    body = nested(3)
    tree = read_request(body).tree
    assert body == nested(3)
    with pytest.raises(TypeError):
        tree.tokens[0].feats["Number"] = "Plur"
    assert pickle.loads(pickle.dumps(tree)) == tree


def test_spaces_round_a_lemma_are_no_part_of_it():
    tokens = [
        {"id": 1, "lemma": " leave ", "head": 0},
        {"id": 2, "literal": " x", "head": 1, "deprel": "obj"},
    ]
    assert [token.lemma for token in read_request({"tokens": tokens}).tree.tokens] == ["leave", " x"]


def test_a_null_feature_is_none():
    request = read_request({"tree": {"lemma": "go", "feats": {"Tense": None, "Mood": "Imp"}}})
    assert request.tree.tokens[0].feats == {"Mood": "Imp"}


def test_an_unknown_key_of_a_nested_token_is_shown_the_nested_keys():
    with pytest.raises(TreeOrderError, match=r"the keys are children, deprel, deps, feats, form, id,"):
        read_request({"tree": {"lemma": "go", "kids": []}})

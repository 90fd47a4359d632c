"""Marks never stray: in the best order, in its alternatives, and in a reranked one."""

import functools
import lzma
import random
import re
from itertools import cycle, islice, pairwise

import pytest

from treeorder import Realizer
from treeorder.bundle import find_bundles
from treeorder_export.treebank import read_references

load = functools.cache(Realizer.load)
DASHES = {"-", "--", "–", "—"}
COMMAS = {",", "，", "、", "،"}
EMPTY = {("(", ")"), ("[", "]"), ("“", "”"), ("«", "»"), ("「", "」"), ('"', '"'), ("（", "）")}
MARKS = DASHES | COMMAS | {mark for pair in EMPTY for mark in pair}


def strays(tree, order):
    """What a reader would see at a glance. It shares no code with the decoder's rules."""
    keys = [tree.keys[index] if tree.relations[index] == "punct" else "word" for index in order]
    quotes = [place for place, key in enumerate(keys) if key == '"']
    for place, key in zip(quotes, cycle("“”")) if len(quotes) % 2 == 0 else ():
        keys[place] = key
    found = {"opens"} if keys[0] in DASHES | COMMAS else set()
    for left, right in pairwise(keys):
        if (left, right) in EMPTY:
            found.add("empty")
        if {left, right} <= DASHES or {left, right} <= COMMAS:
            found.add("doubled")
    for opener, closer in EMPTY - {('"', '"')}:
        if keys.count(opener) == keys.count(closer) == 1 and keys.index(closer) < keys.index(opener):
            found.add("inside out")
    return found


def unrelated(tree, result, order):
    """The pairs of words that a hyphen joins, though more than three arcs lie between them."""

    def line(word):
        return {word} | line(tree.heads[word]) if word >= 0 else set()

    tokens = result.tokens
    return [
        (before.word, after.word)
        for before, mark, after, left, right in zip(
            tokens, tokens[1:], tokens[2:], order, order[2:], strict=False
        )
        if mark.word == "-"
        and " " in result.text
        and (before.end, mark.end) == (mark.start, after.start)
        and (before.word + after.word).isalpha()
        and len(line(left) ^ line(right)) > 3
    ]


def marked_references(shared, language):
    """A seeded sample of the language's dev trees that have such marks, and no stray one as written."""
    files = [*shared.glob(f"treebanks/ship/{language}/*-dev.*"), *shared.glob(f"dialog/{language}/*-dev.*")]
    sentences = []
    for path in sorted(files):
        with lzma.open(path, "rt", encoding="utf-8") as lines:
            blocks = "".join(islice(lines, 15_000)).split("\n\n")[:-1]
        sentences += [b for b in blocks if not MARKS.isdisjoint(re.findall(r"\t(\S+)\tPUNCT\t", b))]
    sample = random.Random(0).sample(sentences, min(len(sentences), 120))
    references = read_references("\n\n".join([*sample, ""]).splitlines(keepends=True), language)
    return [reference for reference in references if not strays(reference.tree, reference.order)]


@pytest.mark.parametrize("language", sorted(find_bundles(None)))
def test_no_mark_strays_in_dev_trees(shared, language):
    references = marked_references(shared, language)
    assert references
    for number, reference in enumerate(references):
        tree = reference.tree
        options = {"n_best": 3, "rerank": language == "en" and number % 2 == 0}
        run = load(language).realize if "-" in tree.keys else load(language).linearize
        result = run(reference.request(hints=False) | options)
        index_of = {token.id: index for index, token in enumerate(tree.tokens)}
        for candidate in (result, *result.alternatives):
            order = [index_of[id_] for id_ in candidate.order]
            assert not strays(tree, order), candidate.text
            assert language in ("ja", "zh") or not unrelated(tree, candidate, order), candidate.text


@pytest.mark.parametrize(
    "phrase",
    [
        "[nmod law [case in] [punct -] [punct -]]",
        "[nmod law [case in] [punct -]] [punct -]",
        "[nmod law [case in [punct -] [punct -]]]",
        "[nmod law [case in]] [punct -] [punct -]",
    ],
)
def test_hyphens_join_their_words_wherever_they_hang(realizer, phrase):
    tree = f"[root call Tense=Past [nsubj I] [obj brother [nmod:poss she] {phrase}] [punct .]]"
    result = realizer.realize({"tree": tree, "n_best": 4})
    assert result.text == "I called her brother-in-law."
    assert not [other.text for other in result.alternatives if re.search(r"- -|called-|\bher-", other.text)]


@pytest.mark.parametrize(
    ("tree", "text"),
    [
        (
            "[root buy [nsubj we] [obj oven [det a] [compound state [nmod art [case of] [det the]"
            " [punct -] [punct -] [punct -]]]] [punct .]]",
            "We buy a state-of-the-art oven.",
        ),
        (
            "[root open [nsubj they] [obj shop [det a] [compound cream [compound ice] [punct -]]] [punct .]]",
            "They open an ice-cream shop.",
        ),
        (
            "[root sing [nsubj Ada [appos friend [det a] [punct —] [punct —]]] [punct .]]",
            "Ada—a friend—sings.",
        ),
    ],
)
def test_marks_find_their_places(realizer, tree, text):
    assert realizer.realize({"tree": tree}).text == text


def test_a_comma_that_a_clitic_leaves_in_front_goes_between_the_clauses():
    tree = (
        "[root prêt ADJ [nsubj nous] [cop être] [punct ,] [punct .]"
        " [conj plein ADJ [cc mais] [nsubj salle [det le]] [cop être]]]"
    )
    assert load("fr").realize({"tree": tree}).text == "Nous sommes prêts, mais la salle est pleine."


@pytest.mark.parametrize(
    "request_",
    [
        {"tree": "[root come [nsubj we] [punct – lin=-1]]", "constraints": [[3, 2]]},
        {"tree": "[root come [nsubj we] [punct –]]", "constraints": [[3, 2], [2, 1]]},
    ],
)
def test_the_caller_may_open_with_a_dash(realizer, request_):
    result = realizer.linearize(request_)
    assert (result.order[0], result.violated) == (3, [])


def test_a_tree_of_nothing_but_marks_keeps_them_all(realizer):
    result = realizer.linearize({"tree": f"[root go {'[punct ,] [punct -] [punct )]' * 40}]"})
    assert sorted(result.order) == list(range(1, 122))


@pytest.mark.parametrize("language", ["de", "fr", "pt", "ru"])
def test_a_long_dash_has_spaces_unless_it_joins_numbers(language):
    def text(left, right):
        tree = f'[root "{left}" [appos "{right}" [punct — lin=-1]]]'
        return load(language).realize({"tree": tree}).text

    assert (text("Ada", "Kite"), text("9", "5")) == ("Ada — Kite", "9—5")


@pytest.mark.parametrize(
    ("language", "verb", "speech", "marks", "text"),
    [
        ("fr", "dire", "partir [nsubj train [det le]]", "«»", "Anna dit : « Le train part »."),
        ("es", "decir", "hola [punct ¡] [punct !]", "«»", "Anna dice: «¡Hola!»."),
        ("de", "sagen", "kommen [nsubj Otto]", "„“", "Anna sagt: „Otto kommt“."),
    ],
)
def test_a_colon_and_quotes_on_the_verb_introduce_what_was_said(language, verb, speech, marks, text):
    hung = " ".join(f"[punct {mark}]" for mark in f"{marks}:.")
    tree = f"[root {verb} [nsubj Anna] [ccomp {speech}] {hung}]"
    result = load(language).realize({"tree": tree, "constraints": [[2, 1]]})  # Spanish has "dice Anna" too.
    assert " ".join(result.text.split()) == text

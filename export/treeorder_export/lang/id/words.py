"""Learns which word each Indonesian root stands for, and the capitals that the lemmas leave out."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from treeorder.lang.id import AS_WRITTEN, DOUBTFUL, SINGULAR, Indonesian
from treeorder.words.sentence import Draft
from treeorder_export.treebank import Reference
from treeorder_export.words.any_language import learn_writing
from treeorder_export.words.evidence import Lessons, commonest, is_standard
from treeorder_export.words.recipe import WordsRecipe

_SURE_SHARE = 0.8
# A caller who sends "jalan" means a road, not "perjalanan", if the root is this often a noun by itself.
_ROOT_SHARE = 0.25
_FEWEST_SIGHTINGS = 2
# Of a name, as in "Front de Libération".
_LONGEST_PARTICLE = 3


def learn(references: Sequence[Reference], language: type[Indonesian], recipe: WordsRecipe) -> Lessons:
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    cased: dict[str, Counter[str]] = defaultdict(Counter)
    for reference in references:
        draft = Draft(reference.tree, reference.order)
        for place, index in enumerate(draft.order):
            root, form, cell = draft.keys[index], reference.forms[index], language.cell(draft, index)
            if not is_standard(draft.tokens[index]) or not root.isalpha():
                continue
            if place and draft.relations[draft.order[place - 1]] != "punct":
                cased[f"{root}/{draft.tags[index]}"][form] += 1
            form = form.lower()
            if cell == "NOUN|Number=Plur":
                cell, form = SINGULAR, form.partition("-")[0]
            # An affix may replace the root's first letter. Any other form is another word, or a slip.
            is_derived = root[1:] in form and not form.endswith("-")
            if is_derived and cell not in AS_WRITTEN and draft.tags[index] not in ("PRON", "PROPN"):
                seen[cell, root][form] += 1
    tables = learn_writing(references, language, _FEWEST_SIGHTINGS)
    tables.forms = _choose_forms(seen)
    tables.maps["capitals"] = _choose_capitals(cased)
    return Lessons(tables, [])


def _choose_forms(seen: dict[tuple[str, str], Counter[str]]) -> dict[str, dict[str, str]]:
    verbs = {root for cell, root in seen if cell.startswith("VERB")}
    forms: dict[str, dict[str, str]] = defaultdict(dict)
    for (cell, root), counts in sorted(seen.items()):
        form, total = commonest(counts), counts.total()
        is_verb = cell.startswith("VERB")
        is_word = root not in verbs or cell != SINGULAR
        if not is_verb and is_word and (total < _FEWEST_SIGHTINGS or counts[root] >= _ROOT_SHARE * total):
            continue
        is_sure = counts[form] >= _SURE_SHARE * total and (
            is_verb or form == root or total > _FEWEST_SIGHTINGS
        )
        forms[cell if is_sure else cell + DOUBTFUL][root] = form
    return dict(forms)


def _choose_capitals(cased: dict[str, Counter[str]]) -> dict[str, str]:
    """Words that keep other capitals than their tag implies: "Anda", "Agustus", "TV", "de"."""
    capitals = {}
    for name, counts in sorted(cased.items()):
        root, _, tag = name.partition("/")
        form = commonest(counts)
        if form.lower() != root or form == (root.capitalize() if tag == "PROPN" else root):
            continue
        if form == root and len(root) > _LONGEST_PARTICLE:
            continue
        is_usual = counts[form] >= max(_FEWEST_SIGHTINGS, 0.6 * counts.total())
        if is_usual or (counts[form] == counts.total() and not form[1:].islower()):
            capitals[name] = form
    return capitals

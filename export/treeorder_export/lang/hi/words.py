"""Learns the genders of Hindi nouns, and the dots under letters that the lemmas leave out."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from treeorder.lang.hi import NUKTA, Hindi, with_dots
from treeorder_export.treebank import Reference
from treeorder_export.words.any_language import learn_writing
from treeorder_export.words.evidence import Lessons, commonest, is_standard
from treeorder_export.words.recipe import WordsRecipe

_FEWEST_SIGHTINGS = 2
_FEWEST_TAGGED = 4
# ड़ and ढ़ are letters of their own, where other dots are optional.
_FLAP = re.compile(f"[डढ]{NUKTA}")
_SURE_SHARE = 0.7


def learn(references: Sequence[Reference], language: type[Hindi], recipe: WordsRecipe) -> Lessons:
    genders: dict[str, Counter[str]] = defaultdict(Counter)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for reference in references:
        for token, form in zip(reference.tree.tokens, reference.forms, strict=True):
            if is_standard(token):
                spellings[token.lemma][with_dots(token.lemma, form)] += 1
                if token.upos == "NOUN" and (gender := token.feats.get("Gender")):
                    genders[token.lemma][gender] += 1
    usual = {lemma: commonest(counts) for lemma, counts in sorted(spellings.items())}
    usual = {lemma.replace(NUKTA, ""): form for lemma, form in usual.items() if _FLAP.search(form)} | usual
    tables = learn_writing(references, language, _FEWEST_TAGGED)
    # The plain rules of spacing do better than what a labeller's split words teach.
    tables.maps = {}
    tables.forms = {"": {lemma: form for lemma, form in usual.items() if NUKTA in form and form != lemma}}
    for lemma, counts in sorted(genders.items()):
        gender = commonest(counts)
        if counts[gender] >= max(_FEWEST_SIGHTINGS, _SURE_SHARE * counts.total()):
            tables.forms.setdefault(f"NOUN|Gender={gender}", {})[lemma] = usual[lemma]
    return Lessons(tables, [])

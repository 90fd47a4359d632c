"""Learns how each UniDic lemma is usually spelt: 為る as する, 貴方 as あなた."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from treeorder.lang.ja import Japanese
from treeorder.lang.ja.conjugation import spelling_of
from treeorder.lang.ja.stems import IRREGULAR, stem_of
from treeorder.words.sentence import Draft
from treeorder_export.treebank import Reference
from treeorder_export.words.any_language import learn_writing
from treeorder_export.words.evidence import Lessons, commonest, is_standard
from treeorder_export.words.recipe import WordsRecipe

# A single sighting may be a writer's whim, or a labeller's slip.
_FEWEST_SIGHTINGS = 2
_KANA = re.compile("[ぁ-ヿ]")


def learn(references: Sequence[Reference], language: type[Japanese], recipe: WordsRecipe) -> Lessons:
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for reference in references:
        draft = Draft(reference.tree, reference.order)
        for index, (key, form) in enumerate(zip(draft.keys, reference.forms, strict=True)):
            if is_standard(draft.tokens[index]) and key not in IRREGULAR:
                spelling = spelling_of(key, form.lower()) if stem_of(draft, index) else form.lower()
                if spelling and _is_same_word(key, spelling):
                    seen[language.contexts(draft, index)[0], key][spelling] += 1
    usual = {pair: _usual(pair[1], counts) for pair, counts in sorted(seen.items())}
    forms: dict[str, dict[str, str]] = defaultdict(dict)
    for (context, lemma), spelling in usual.items():
        broader = usual.get((context.partition("|")[0], lemma), lemma) if "|" in context else lemma
        if spelling != broader and seen[context, lemma].total() >= _FEWEST_SIGHTINGS:
            forms[context][lemma] = spelling
    tables = learn_writing(references, language, _FEWEST_SIGHTINGS)
    tables.forms = dict(forms)
    return Lessons(tables, [])


def _usual(lemma: str, counts: Counter[str]) -> str:
    best = commonest(counts)
    return best if counts[best] >= _FEWEST_SIGHTINGS and counts[best] > counts[lemma] else lemma


def _is_same_word(lemma: str, spelling: str) -> bool:
    """Kana may stand for kanji, but another kanji may mean something else: 止める is not 辞める."""
    return set(_KANA.sub("", spelling)) <= set(lemma)

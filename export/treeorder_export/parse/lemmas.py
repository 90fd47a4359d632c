"""Lemmas of tagged words: the treebank's own where it has the word, and LemmInflect's for the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import lemminflect

from treeorder.readers.conllu import Sentence

_INFLECTED = {
    "NOUN": ("Number=Plur",),
    "PROPN": ("Number=Plur",),
    "VERB": ("Tense=Past", "VerbForm=Part", "VerbForm=Ger", "Number=Sing|Person=3"),
    "ADJ": ("Degree=Cmp", "Degree=Sup"),
    "ADV": ("Degree=Cmp", "Degree=Sup"),
}


class Lemmatiser:
    def __init__(self, treebank: Iterable[Sentence]) -> None:
        counts: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for sentence in treebank:
            for row in sentence.rows:
                if row.lemma != "_" and "Typo=Yes" not in row.feats:
                    for key in _keys(row.form, row.upos, row.feats):
                        counts[key][row.lemma] += 1
        self._known = {key: lemmas.most_common(1)[0][0] for key, lemmas in counts.items()}

    def lemma(self, form: str, upos: str, feats: str) -> str:
        keys = _keys(form, upos, feats)
        for key in keys:
            if key in self._known:
                return self._known[key]
        self._known[keys[0]] = _guess(form, upos, feats)
        return self._known[keys[0]]


def _keys(form: str, upos: str, feats: str) -> list[tuple[str, ...]]:
    """From the most exact to the least. A name keeps its case."""
    plain = form.replace("’", "'") if upos == "PROPN" else form.replace("’", "'").lower()
    return [(form, upos, feats), (plain, upos, feats, ""), (plain, upos, str(_inflected(upos, feats)), "")]


def _inflected(upos: str, feats: str) -> bool:
    return any(feature in feats for feature in _INFLECTED.get(upos, ()))


def _guess(form: str, upos: str, feats: str) -> str:
    # The treebank keeps the capital of names, of their adjectives and of acronyms.
    cased = upos == "PROPN" or (upos == "ADJ" and form.istitle() and form.endswith(("an", "ese", "ish", "i")))
    word = form if cased or (upos == "NOUN" and form[:2].isupper() and len(form) < 5) else form.lower()
    if not _inflected(upos, feats):
        return word
    return str(next(iter(lemminflect.getLemma(word, upos)), "")) or word

"""The regular endings of Arabic, without vowel marks. None is for a word whose root may change."""

from treeorder.tree.model import Features
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
_PERFECT = _LISTS.mapping("perfect")
_IMPERFECT = _LISTS.mapping("imperfect")
_WEAK = frozenset("اويىءأؤئإآ")


def with_ending(word: str, cell: str) -> str:
    if cell.endswith("Ending=Pronoun") and word[-1] in "ةى":
        return word[:-1] + ("ت" if word[-1] == "ة" else "ا")
    return word + "اً" if cell.endswith("Ending=An") and word[-1] not in "ةىاء" else word


def adjective(lemma: str, cell: str) -> str | None:
    if lemma[0] in "أآ" and len(lemma) <= 4:  # A colour or a comparative.
        return None if "Gender=Fem" in cell else lemma
    if lemma[-1] == "ه":  # Often a misspelt ة.
        return None
    if "Gender=Fem" in cell and lemma[-1] != "ة":
        lemma = lemma[:-1] + "اة" if lemma[-1] == "ى" else lemma + "ة"
    return with_ending(lemma, cell)


def perfect(lemma: str, feats: Features) -> str | None:
    ending = _PERFECT.get(_person(feats))
    if ending == "":
        return lemma
    # A last letter that the ending starts with may be written once or twice.
    return lemma + ending if ending and _is_sound(lemma) and lemma[-1] != ending[0] else None


def imperfect(lemma: str, known: str, feats: Features) -> str | None:
    """Returns a verb's imperfect. `known` is its form for "he" or "she", or ""."""
    pattern = _IMPERFECT.get(_person(feats))
    if known[:1] in ("ي", "ت"):
        stem = known[1:]
    elif _is_sound(lemma) and lemma[0] not in "وآ" and not (lemma[0] == "أ" and len(lemma) == 3):
        stem = lemma[1:] if lemma[0] in "اأ" else lemma
    else:
        return None
    if pattern is None or (stem[-1:] in _WEAK and not pattern.endswith("-")):
        return None
    if feats.get("Mood") in ("Sub", "Jus"):
        pattern = pattern.replace("-ون", "-وا").replace("-ين", "-ي")
    return pattern.replace("-", stem).replace("أأ", "آ")


def _person(feats: Features) -> str:
    person, number = feats.get("Person", "3"), feats.get("Number", "Sing")
    return f"{person} {number}" if person == "1" else f"{person} {number} {feats.get('Gender', 'Masc')}"


def _is_sound(lemma: str) -> bool:
    return len(lemma) > 2 and _WEAK.isdisjoint(lemma[-2:])

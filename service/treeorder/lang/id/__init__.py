"""Indonesian: a lemma is a root, and particles and short pronouns are part of the word before them."""

import re
from collections.abc import Mapping
from itertools import pairwise

from treeorder.bundle.packed import PackedMap
from treeorder.lang.id.affixes import active, in_voice, transitive_stem
from treeorder.words.any_language import AnyLanguage
from treeorder.words.edits import match_case, with_capital
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)
_SHORT_PRONOUNS = _WORDS.mapping("short_pronouns")
_PREFIXED = re.compile(rf"(?:{'|'.join(_WORDS.sequence('verb_prefixes'))})\w{{4}}")
# A name with no vowel is initials.
_CAPITALS = re.compile(r"[^aeiouy\W]{2,6}|x{0,3}(?:ix|iv|v?i{1,3})")
# In a name's lemma, the treebank undoes the sound change of peN-: "penperintah" for "Pemerintah".
_UNDONE_PREFIX = re.compile(r"pen([bhklprw]\w{3,20})")
# Ends the cell of a form that is only the likeliest of a root's several words.
DOUBTFUL = "|Sure=No"
SINGULAR = "NOUN|Number=Sing"
# With no features, a caller means the word itself.
AS_WRITTEN = ("", "NOUN", "VERB", "ADJ")


class Indonesian(AnyLanguage):
    # The second tables tell verbs with an object from those without, and mark their doubts.
    table_versions = (1, 2)

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        super().__init__(tables, own)
        self._capitals = PackedMap(tables.maps.get("capitals", {}))

    @staticmethod
    def cell(draft: Draft, index: int) -> str:
        tag, feats = draft.tags[index], draft.feats[index]
        if tag == "NOUN":
            return f"NOUN|Number={feats.get('Number')}" if "Number" in feats else tag
        if tag != "VERB":
            return AnyLanguage.cell(draft, index)
        voice = feats.get("Voice")
        if voice != "Act":
            return f"VERB|Voice={voice}" if voice else tag
        return f"VERB|Voice=Act|Object={_object(draft, index)}"

    def look_up(self, draft: Draft, index: int, cell: str) -> str:
        key, tag, lemma = draft.keys[index], draft.tags[index], draft.words[index]
        if lemma == key and (capitals := self._capitals.get(f"{key}/{tag}")):
            return capitals
        if tag == "PROPN" and (undone := _UNDONE_PREFIX.fullmatch(lemma)) and self._is_root(undone[1]):
            form = "Pe" + active(undone[1]).removeprefix("me")
            draft.warn_guessed_form(index, form)
            return form
        if tag == "PROPN" or key == "anda":
            if not lemma.islower():  # The treebank writes a name's lemma in lower case.
                return lemma
            return lemma.upper() if _CAPITALS.fullmatch(lemma) else with_capital(lemma)
        if not key.isalpha() or cell in AS_WRITTEN:
            return lemma
        form, is_sure = self._form(key, cell)
        form = match_case(form, lemma)
        count = draft.child(index, "nummod")
        is_counted = count >= 0 and draft.places[count] < draft.places[index]  # "3 pesan" is not doubled.
        if cell == "NOUN|Number=Plur" and "-" not in form and not is_counted:
            form = f"{form}-{form}"
        if not is_sure:
            draft.warn_guessed_form(index, form)
        return form

    def inflects(self, draft: Draft, index: int, feature: str) -> bool:
        return feature in ("Voice=Pass", "Degree=Sup")

    def _is_root(self, stem: str) -> bool:
        return any(self._tags.get(root) for root in (stem, stem.removesuffix("an")))

    def _form(self, root: str, cell: str) -> tuple[str, bool]:
        """The form, and whether it is sure."""
        known = dict(self._paradigms.of(root))
        wanted = SINGULAR if cell.startswith("NOUN") else cell
        if wanted in known or wanted + DOUBTFUL in known:
            return known.get(wanted) or known[wanted + DOUBTFUL], wanted in known
        if cell.startswith("VERB|Voice="):
            return _verb(root, cell, known, self._tags.get(root))
        if "Degree=Sup" in cell and not root.startswith("ter"):
            return "ter" + root, True
        return root, True

    def finish(self, draft: Draft, contractions: str) -> None:
        keys, words = draft.keys, draft.words
        for host, index in pairwise(draft.order):
            if keys[index] in _SHORT_PRONOUNS and _attaches_to(draft, index, host):
                words[index] = _SHORT_PRONOUNS[keys[index]]
            if keys[index] and words[index] in _WORDS.enclitics:
                draft.joined.add(index)
        super().finish(draft, contractions)


def _object(draft: Draft, verb: int) -> str:
    """A verb drops its prefix in a command, and where its object has gone before it: "yang saya beli"."""
    object_ = draft.child(verb, "obj")
    if draft.feats[verb].get("Mood") == "Imp":
        return "Before"
    if object_ < 0:
        return "Clause" if draft.child(verb, "ccomp") >= 0 else "No"
    subject = draft.child(verb, "nsubj")
    is_fronted = subject >= 0 and draft.places[object_] < draft.places[subject] < draft.places[verb]
    return "Before" if is_fronted else "Yes"


def _verb(root: str, cell: str, known: Mapping[str, str], tag: str) -> tuple[str, bool]:
    voice = "Pass" if "Voice=Pass" in cell else "" if cell.endswith("Before") else "Act"
    forms = [form for other, form in known.items() if other.startswith("VERB")]
    actives = [form for other, form in known.items() if other.startswith("VERB") and "Voice=Act" in other]
    stem = next(filter(None, (transitive_stem(root, form) for form in forms)), None)
    if actives and voice == "Act" and not (cell.endswith("Yes") and (stem or _are_intransitive(root, forms))):
        return actives[0], len(set(actives)) == 1
    if stem:
        return in_voice(root, stem, voice), not cell.endswith("No")
    if _PREFIXED.match(root) and not forms:
        return root, voice == "Act" or root.startswith(("di", "ter"))
    return _guessed_verb(root, cell, voice, tag in ("ADJ", "ADV") or _are_intransitive(root, forms)), False


def _guessed_verb(root: str, cell: str, voice: str, needs_suffix: bool) -> str:
    # A state or an intransitive verb mostly takes -kan to have an object: "hidup", "dihidupkan".
    is_transitive = voice == "Pass" or cell.endswith("Yes")
    return in_voice(root, root + "kan" if needs_suffix and is_transitive else root, voice)


def _are_intransitive(root: str, forms: list[str]) -> bool:
    return bool(forms) and all(form == "ber" + root for form in forms)


def _attaches_to(draft: Draft, pronoun: int, host: int) -> bool:
    """A short pronoun joins what it owns, the verb whose object or agent it is, and some prepositions."""
    relation, word = draft.relations[pronoun], draft.words[host]
    if relation in ("nsubj", "iobj", "conj", "root") or not word[-1:].isalpha():
        return False
    if draft.heads[host] == pronoun:
        return draft.keys[host] in _WORDS.hosts
    return relation != "obj" or draft.keys[pronoun] == "dia" or word.lower().startswith("me")


LANGUAGE = Indonesian

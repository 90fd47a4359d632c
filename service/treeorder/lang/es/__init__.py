"""Spanish: pronouns written onto their verb, short forms before a noun, "el agua", and "y" or "e"."""

import re
from itertools import pairwise

from treeorder.grammar.features import Agreement
from treeorder.grammar.sentences.nodes import fold
from treeorder.lang.es import clauses
from treeorder.lang.es.conjugation import SpanishConjugation
from treeorder.lang.es.stress import extend, plural
from treeorder.lang.romance import cells
from treeorder.lang.romance.cells import column_of
from treeorder.lang.romance.declension import Declension
from treeorder.lang.romance.iberian import Iberian
from treeorder.lang.romance.roles import clitic_runs
from treeorder.words.edits import match_case
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)
_SPELLING = _WORDS["spelling"]
_ACCUSATIVES = _WORDS["pronouns"].sequence("accusatives")
_CLITICS = clauses.TRAITS.clitics
_NEUTERS = _WORDS["pronouns"].mapping("neuters")
_SHORT_FORMS = _SPELLING.mapping("before_noun")
_SHORT_ADVERBS = _SPELLING.mapping("before_adjective")
_BEFORE_STRESSED_A = _SPELLING.mapping("before_stressed_a")
_SOUND_OF_I = re.compile(r"h?[ií](?![aeoáéó])", re.IGNORECASE)
_SOUND_OF_O = re.compile(r"h?[oó]|8|11(?:\.?\d{3})*(?!\d)", re.IGNORECASE)
_ENOUGH = 32
CONJUNCTIONS = ("y", "e", "o", "u")


class Spanish(Iberian):
    traits = clauses.TRAITS
    declension = Declension(_WORDS["nominals"], plural)
    conjugation = SpanishConjugation(__file__)
    settle = staticmethod(clauses.settle)

    def is_fallible(self, lemma: str, row: str, number: int) -> bool:
        if row in cells.NOMINAL_CELLS:
            return lemma[-1] not in "aeioulrndzs"
        return self.conjugation.may_change_stem(lemma, row, number)

    def shorten(self, word: str, tag: str, following: str) -> str:
        if word in CONJUNCTIONS:
            return conjunction_before(word, following)
        if word in _BEFORE_STRESSED_A and has_stressed_a(following):
            return _BEFORE_STRESSED_A[word]
        return _SHORT_FORMS.get(word, word)

    def choose_cells(self, draft: Draft) -> None:
        super().choose_cells(draft)
        for index, key in enumerate(draft.keys):
            if key == "haber" and _is_existential(draft, index):
                draft.words[index] = "hay"
                del draft.cells[index]

    def personal_form(self, draft: Draft, index: int, agreement: Agreement) -> str | None:
        key, tag, feats = draft.keys[index], draft.tags[index], draft.feats[index]
        if key in _NEUTERS and tag == "PRON":
            return _NEUTERS[key] if "Gender" not in feats and agreement.number != "Plur" else None
        if key not in self.traits.pronouns or (tag == "DET" and key != "él"):
            return None
        if draft.relations[index] == "det":
            return _ACCUSATIVES[column_of(agreement)] if "Case" in feats else "lo"
        if key in ("él", *_ACCUSATIVES) and _is_article(draft, index):
            return _ACCUSATIVES[column_of(agreement)]
        if feats.get("Polite") != "Form" and not key.startswith("usted"):
            return super().personal_form(draft, index, agreement)
        form = super().personal_form(draft, index, agreement._replace(person="3"))
        return form if form in _CLITICS else "ustedes" if agreement.number == "Plur" else "usted"

    def fit(self, draft: Draft) -> None:
        for index, following in pairwise(draft.order):
            if draft.keys[index] and (changed := _before(draft, index, following)):
                draft.words[index] = match_case(changed, draft.words[index])
        for verb, clitics in clitic_runs(draft, _CLITICS):
            _attach(draft, verb, clitics)


def _before(draft: Draft, index: int, following: int) -> str:
    """Returns the form that a word takes before the next one, or "" if it has no other."""
    word, after, tag = draft.words[index].lower(), draft.words[following], draft.tags[following]
    if word == "y" or word == "o":
        return conjunction_before(word, after) * (draft.relations[index] == "cc")
    if word in ("le", "les"):
        return "se" * (tag == "PRON" and draft.keys[following] != "" and after in _ACCUSATIVES)
    if word in _SHORT_ADVERBS and draft.tags[index] == "ADV":
        return _SHORT_ADVERBS[word] * _grades(draft, index, following)
    if word in _SHORT_FORMS:
        return _SHORT_FORMS[word] * _stands_before_noun(draft, index)
    if word in _BEFORE_STRESSED_A and draft.heads[index] == following and has_stressed_a(after):
        is_noun = tag == "NOUN" or (not draft.keys[following] and after[:1].islower())
        return _BEFORE_STRESSED_A[word] * (is_noun and draft.relations[index] in ("det", "nummod"))
    return ""


def conjunction_before(conjunction: str, following: str) -> str:
    """Returns "y" or "o" as it is written before a word: "e hijo", "u ocho"."""
    sound, usual, changed = (_SOUND_OF_I, "y", "e") if conjunction in "ye" else (_SOUND_OF_O, "o", "u")
    return changed if sound.match(fold(following[:_ENOUGH])) else usual


def has_stressed_a(phrase: str) -> bool:
    """Whether a feminine noun takes "el": "el agua", "un área"."""
    noun = fold(phrase[:_ENOUGH]).partition(" ")[0]
    return noun in _SPELLING.stressed_a or noun.startswith(("á", "há"))


def _is_article(draft: Draft, pronoun: int) -> bool:
    """Whether a pronoun stands for a noun, as an article does: "lo que", "a la de Ana", "de lo más alto"."""
    feats = draft.feats[pronoun]
    if not draft.children[pronoun] or "Nom" in feats.get("Case", ""):
        return False
    is_weak = feats.get("PrepCase") == "Npr" or draft.keys[pronoun] in _ACCUSATIVES
    is_modified = is_weak and bool(draft.dependents(pronoun, "nmod", "amod", "acl", "nummod"))
    return is_modified or draft.key_at(draft.places[pronoun] + 1) == "que"


def _is_existential(draft: Draft, index: int) -> bool:
    is_third_singular = draft.cells.get(index) == cells.VERB_CELLS[cells.PRESENT][2]
    return is_third_singular and draft.relations[index] not in ("aux", "cop")


def _grades(draft: Draft, adverb: int, following: int) -> bool:
    """Whether it tells the degree of what follows: "muy caro", "tan reducido", "muy en serio"."""
    head = draft.heads[adverb]
    if head != following:
        return draft.relations[following] == "case" and draft.heads[following] == head
    is_participle = draft.cells.get(head, "").endswith(cells.PARTICIPLE)
    return (is_participle or draft.tags[head] in ("ADJ", "ADV")) and draft.keys[
        head
    ] not in _SPELLING.comparatives


def _stands_before_noun(draft: Draft, index: int) -> bool:
    if draft.keys[index] == "uno" and draft.key_at(draft.places[index] + 1) in ("poco", "tanto"):
        return True
    head = draft.heads[index]
    if draft.relations[index] not in ("det", "amod", "nummod") or draft.places[head] < draft.places[index]:
        return False
    return not draft.children[index] or draft.words[index] not in ("grande", "ciento")


def _attach(draft: Draft, verb: int, clitics: list[int]) -> None:
    """Pronouns join an infinitive, a gerund or a command: "enviárselo". Each keeps its own word, as in UD."""
    cell = draft.cells.get(verb, cells.INFINITIVE)
    is_negated = draft.has_child(verb, "advmod", Spanish.traits.negations)
    is_command = cell.startswith((cells.IMPERATIVE, cells.SUBJUNCTIVE)) and not is_negated
    if is_command or cell.endswith((cells.INFINITIVE, cells.GERUND)):
        word, suffix = draft.words[verb].lower(), "".join(draft.words[clitic] for clitic in clitics)
        loses_letter = (word.endswith("mos") and suffix.startswith(("nos", "se"))) or (
            word.endswith("d") and suffix.startswith("os")
        )
        draft.fuse((verb, *clitics), extend(word, suffix, word[:-1] if loses_letter else word))


LANGUAGE = Spanish

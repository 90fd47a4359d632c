"""French: elision, forms before a vowel, hyphens after a verb, and spaces before tall punctuation."""

from collections.abc import Mapping
from itertools import pairwise
from typing import ClassVar

from treeorder.bundle.packed import PackedMap
from treeorder.lang.fr import nominals, pronouns
from treeorder.lang.fr.conventions import impersonal_subject_first
from treeorder.lang.fr.onsets import Onsets
from treeorder.lang.romance import Romance
from treeorder.lang.romance.cells import IMPERATIVE, PLACES, VERB_CELLS
from treeorder.lang.romance.grammar import Agreement
from treeorder.lang.romance.roles import clitic_runs
from treeorder.tree.model import Convention
from treeorder.words.edits import match_case
from treeorder.words.sentence import Draft, word_set
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists

# In a conjugation class: the ending that the infinitive loses, then one for each of these cells.
CLASS_CELLS = tuple(cell for row in VERB_CELLS.values() for cell in row)
NO_FORM = "?"
_POSITIONS = {PLACES[cell]: position for position, cell in enumerate(CLASS_CELLS, 1)}

_WORDS = word_lists(__file__)
_ELIDED = _WORDS["spelling"].words("elided")
_ELIDED_BEFORE = _WORDS["spelling"].word_sets("elided_before")
_BEFORE_VOWEL = _WORDS["spelling"].mapping("determiners_before_vowel")
_ADJECTIVES_BEFORE_VOWEL = _WORDS["spelling"].mapping("adjectives_before_vowel")
_SPACED_MARKS = _WORDS["spelling"].words("spaced_marks")
_SUBJECTS = _WORDS["clitics"].words("subjects")
_CLITICS = _SUBJECTS | _WORDS["clitics"].words("objects")


class French(Romance):
    conjunctions: ClassVar[Mapping[str, str]] = {"and": "et", "or": "ou"}
    list_rest = ("{} autre", "{} autres")
    conventions: ClassVar[Mapping[str, Convention]] = {"expl": impersonal_subject_first}
    infinitive_endings = ("er", "ir", "re", "ïr")
    contractions = _WORDS.mapping("contractions")
    grammar = pronouns.GRAMMAR

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        super().__init__(tables, own)
        self._onsets = Onsets(tables.lists.get("aspirated", ()), own.onsets)
        self._endings = tables.maps.get("conjugations", {})
        verbs = tables.maps.get("verbs_by_conjugation", {})
        self._classes = PackedMap({verb: name for name, listed in verbs.items() for verb in listed.split()})

    def conjugate(self, lemma: str, tense: str, number: int) -> str | None:
        name = self._classes.get(lemma)
        if not name:
            return None
        endings = self._endings[name].split(",")
        ending = endings[_POSITIONS[tense, number]]
        return None if ending == NO_FORM else lemma.removesuffix(endings[0]) + ending

    def decline(self, lemma: str, tag: str, column: int) -> str:
        return nominals.decline(lemma, tag, column)

    def personal_form(self, draft: Draft, index: int, agreement: Agreement) -> str | None:
        choose = pronouns.pronoun if draft.tags[index] == "PRON" else pronouns.possessive
        return choose(draft, index, agreement)

    def fit(self, draft: Draft) -> None:
        hyphenated = self._hyphenate(draft)
        keys, words, joined = draft.keys, draft.words, draft.joined
        for index, following in pairwise(draft.order):
            key = keys[index]
            if key == "«" or (keys[following] in _SPACED_MARKS and not _is_clock_colon(draft, following)):
                joined.discard(following)
            if not key or index in hyphenated:
                continue
            if key in ("un", "du") and draft.relations[index] == "det" and _is_bare(draft, index, following):
                words[index] = "de"
            self._fit_to_vowel(draft, index, following)

    def _fit_to_vowel(self, draft: Draft, index: int, following: int) -> None:
        words, tag = draft.words, draft.tags[index]
        word, after = words[index].lower(), words[following]
        if word in _ELIDED or word == "de la" or (word == "ce" and tag == "PRON"):
            fits = word != "ce" or draft.keys[following] in ("être", "en")
            changed = word[:-1] + "'" if fits and tag not in ("NOUN", "X") else ""
        elif word in _ELIDED_BEFORE:
            changed = word[:-1] + "'" if draft.keys[following] and after in _ELIDED_BEFORE[word] else ""
        elif tag == "DET":
            changed = "de l'" if word == "du" else _BEFORE_VOWEL.get(word, "")
        else:
            is_before_noun = tag == "ADJ" and draft.heads[index] == following
            is_singular = draft.cells.get(index, "").endswith("Sing")
            changed = _ADJECTIVES_BEFORE_VOWEL.get(word, "") if is_before_noun and is_singular else ""
        if changed and self._onsets.is_vowel(after, draft.keys[following]):
            words[index] = match_case(changed, words[index])
            if changed[-1] == "'":
                draft.joined.add(following)

    def _hyphenate(self, draft: Draft) -> set[int]:
        """Pronouns after their verb, as in "a-t-il" and "donnez-le-moi". As in UD, the hyphen is theirs."""
        words = draft.words
        done: set[int] = set()
        for verb, clitics in clitic_runs(draft, _CLITICS):
            cell = draft.cells.get(verb, "Fin")
            if not cell.endswith("Fin"):
                continue
            if not cell.startswith(IMPERATIVE):
                first = clitics[0]
                is_subject = words[first] in _SUBJECTS and draft.relations[first] in ("nsubj", "expl")
                clitics = clitics[:is_subject]
            for clitic, following in zip(clitics, [*clitics[1:], -1], strict=False):
                word = words[clitic]
                if word in ("me", "te", "le", "la") and following >= 0 and words[following] in ("en", "y"):
                    words[clitic] = f"-{word[0]}'"
                    draft.joined.update((clitic, following))
                    done.update((clitic, following))
                    break
                if word in ("il", "elle", "on") and words[verb].endswith(("a", "e", "c")):
                    word = "t-" + word
                elif word in ("en", "y") and clitic == clitics[0] and words[verb].endswith(("a", "e")):
                    words[verb] += "s"
                elif word == "je" and words[verb] == "peux":
                    words[verb] = "puis"
                words[clitic] = "-" + {"me": "moi", "te": "toi"}.get(word, word)
                draft.joined.add(clitic)
                done.add(clitic)
        return done


def _is_clock_colon(draft: Draft, mark: int) -> bool:
    place = draft.places[mark] + 1
    return draft.keys[mark] == ":" and place < len(draft.order) and draft.order[place] in draft.joined


def _is_bare(draft: Draft, article: int, following: int) -> bool:
    """Whether an indefinite article shrinks to "de": "pas de place", "de bons prix"."""
    noun = draft.heads[article]
    if draft.words[article] == "des" and draft.keys[following] == "autre":
        return True
    if draft.words[article] == "des" and draft.heads[following] == noun and draft.tags[following] == "ADJ":
        return True
    verb = draft.heads[noun]
    if draft.relations[noun] != "obj" or draft.keys[following] == "seul":
        return False
    if draft.relations[verb] == "xcomp" and draft.child(verb, "advmod") < 0:
        verb = draft.heads[verb]
    is_negated = draft.has_child(verb, "advmod", French.grammar.negations) and (
        draft.has_child(verb, "advmod", word_set("ne pas"))
    )
    return is_negated and draft.keys[verb] != "être"


LANGUAGE = French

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
from treeorder.lang.romance.grammar import Agreement, Grammar
from treeorder.lang.romance.roles import clitic_runs
from treeorder.tree.model import Convention
from treeorder.words.edits import match_case
from treeorder.words.sentence import Draft, word_set
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon

# In a conjugation class: the ending that the infinitive loses, then one for each of these cells.
CLASS_CELLS = tuple(cell for row in VERB_CELLS.values() for cell in row)
NO_FORM = "?"
_COLUMNS = {PLACES[cell]: column for column, cell in enumerate(CLASS_CELLS, 1)}

_ELIDED = word_set("le la de je me te se ne que jusque")
_ELIDED_BEFORE = {
    "si": word_set("il ils"),
    **dict.fromkeys(("lorsque", "puisque", "quoique"), word_set("il ils elle elles on un une en")),
}
_BEFORE_VOWEL = {"ma": "mon", "ta": "ton", "sa": "son", "ce": "cet"}
_ADJECTIVES_BEFORE_VOWEL = {"beau": "bel", "nouveau": "nouvel", "vieux": "vieil", "fou": "fol", "mou": "mol"}
_SUBJECTS = word_set("je tu il elle on nous vous ils elles ce")
_CLITICS = _SUBJECTS | word_set("me te moi toi le la les lui leur y en")
_SPACED_MARKS = word_set("? ! ; : » % ?! !! !!!")
_DENYING = word_set("pas plus jamais guère point")


class French(Romance):
    conjunctions: ClassVar[Mapping[str, str]] = {"and": "et", "or": "ou"}
    list_rest = ("{} autre", "{} autres")
    conventions: ClassVar[Mapping[str, Convention]] = {"expl": impersonal_subject_first}
    infinitive_endings = ("er", "ir", "re", "ïr")
    contractions: ClassVar[Mapping[str, str]] = {
        **{"de le": "du", "de les": "des", "à le": "au", "à les": "aux", "de des": "de", "de du": "de"},
        **{"de lequel": "duquel", "de lesquels": "desquels", "de lesquelles": "desquelles"},
        **{"à lequel": "auquel", "à lesquels": "auxquels", "à lesquelles": "auxquelles"},
    }
    grammar = Grammar(
        pronouns=pronouns.PRONOUNS,
        reflexives=pronouns.REFLEXIVES,
        relatives=word_set("qui que lequel dont où"),
        negations=_DENYING,
        plural_determiners=word_set("plusieurs quelques les des ces divers"),
        ones=word_set("un une zéro"),
        singular_below=2,
        prepositions=word_set("à de pour sans par après"),
        after_auxiliary={"avoir": "Part", "être": "Part"},
        perfect_auxiliaries=word_set("avoir"),
        subjunctive_marks=word_set("pour afin avant bien sans falloir vouloir souhaiter préférer attendre"),
        gerund_mark="en",
        polite_imperative=Agreement("Masc", "Plur", "2"),
        needs_subject=True,
        agrees_with_earlier_object=True,
    )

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
        ending = endings[_COLUMNS[tense, number]]
        return None if ending == NO_FORM else lemma.removesuffix(endings[0]) + ending

    def decline(self, lemma: str, tag: str, quarter: int) -> str:
        return nominals.decline(lemma, tag, quarter)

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
    is_negated = draft.has_child(verb, "advmod", _DENYING) and (
        draft.has_child(verb, "advmod", word_set("ne pas"))
    )
    return is_negated and draft.keys[verb] != "être"


LANGUAGE = French

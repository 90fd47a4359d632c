"""French: elision, forms before a vowel, hyphens after a verb, and spaces before tall punctuation."""

import re
from itertools import pairwise, takewhile

from treeorder.bundle.packed import PackedMap
from treeorder.grammar.features import Agreement
from treeorder.lang.fr import clauses, pronouns
from treeorder.lang.fr.onsets import Onsets
from treeorder.lang.fr.places import names_place
from treeorder.lang.romance import Romance
from treeorder.lang.romance.cells import IMPERATIVE, NOMINAL_CELLS, PARTICIPLE, PLACES, VERB_CELLS
from treeorder.lang.romance.declension import Declension
from treeorder.lang.romance.roles import clitic_runs
from treeorder.tree.model import Pair
from treeorder.words.edits import after_prefixes, match_case
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists

# In a conjugation class: the ending that the infinitive loses, then one for each of these cells.
CLASS_CELLS = tuple(cell for row in VERB_CELLS.values() for cell in row)
NO_FORM = "?"
_POSITIONS = {PLACES[cell]: position for position, cell in enumerate(CLASS_CELLS, 1)}

_WORDS = word_lists(__file__)
_SPELLING, _PRONOUNS = _WORDS["spelling"], _WORDS["clitics"]
_VERB_PREFIXES = _SPELLING.sequence("verb_prefixes")
# A verb whose stem has no mute e, y, c or g to change: "tweeter", "liker".
_PLAIN_STEM = re.compile("(?:[aiou]|ee)[b-df-hj-np-tv-xz]{1,3}(?<![cg])er$")
_ELIDED_BEFORE = _SPELLING.word_sets("elided_before")
_BEFORE_VOWEL = _SPELLING.mapping("determiners_before_vowel")
_ADJECTIVES_BEFORE_VOWEL = _SPELLING.mapping("adjectives_before_vowel")
_CLITICS = _PRONOUNS.subjects | _PRONOUNS.objects


class French(Romance):
    traits = pronouns.TRAITS
    declension = Declension(_WORDS["nominals"])
    settle = staticmethod(clauses.settle)

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        super().__init__(tables, own)
        self.onsets = Onsets(tables.lists.get("aspirated", ()), own.onsets)
        self._endings = tables.maps.get("conjugations", {})
        verbs = tables.maps.get("verbs_by_conjugation", {})
        self._classes = PackedMap({verb: name for name, listed in verbs.items() for verb in listed.split()})

    def expresses(self, draft: Draft, index: int, feature: str) -> bool | None:
        """These words are negative only where they say so: "ne … que", "ne … plus"."""
        is_negative = feature == "Polarity=Neg" and draft.keys[index] in ("que", "plus", "point")
        return is_negative or super().expresses(draft, index, feature)

    def fusing_article(self, article: str, following: str, is_place: bool = False) -> str:
        """A place's article fuses, and a person's or a title's does not: "au Havre", "à Le Goff"."""
        fuses = article.islower() or is_place or names_place(article, following)
        return article.lower() if fuses else super().fusing_article(article, following)

    def conjugate(self, lemma: str, tense: str, number: int) -> str | None:
        """A prefix and a known verb conjugate as that verb: "réouvrir"."""
        classes = (self._classes.get(base) for _, base in after_prefixes(lemma, _VERB_PREFIXES))
        name = self._classes.get(lemma) or next(filter(None, classes), "")
        name = name or (self._classes.get("parler") if _PLAIN_STEM.search(lemma) else "")
        if not name:
            return None
        endings = self._endings[name].split(",")
        ending = endings[_POSITIONS[tense, number]]
        if (tense, number) == (PARTICIPLE, 2) and ending.endswith("ie"):
            ending = ending[:-1] + "s"  # The lexicon has the feminine here for "partir" and its like.
        return None if ending == NO_FORM else lemma.removesuffix(endings[0]) + ending

    def choose_cells(self, draft: Draft) -> None:
        """The "est" of "est-ce que" and of "n'est-ce pas" is no verb of the clause that it hangs from."""
        for verb, _ in _inverted_ce(draft):
            is_formula = draft.key_at(draft.places[verb] + 2) in ("que", "pas")
            if is_formula and not draft.feats[verb] and _has_other_verb(draft, verb):
                draft.words[verb], draft.tags[verb], draft.relations[verb] = "est", "X", "fixed"
        super().choose_cells(draft)

    def is_fallible(self, lemma: str, row: str, number: int) -> bool:
        return row in NOMINAL_CELLS and ("-" in lemma or lemma.endswith(("al", "ail", "ou", "um", "man")))

    def shorten(self, word: str, tag: str, following: str) -> str:
        if word in _SPELLING.elided:
            changed = word[:-1] + "'"
        else:
            changed = (_BEFORE_VOWEL if tag == "DET" else _ADJECTIVES_BEFORE_VOWEL).get(word, "")
        return changed if changed and self.onsets.is_vowel(following, "") else word

    def personal_form(self, draft: Draft, index: int, agreement: Agreement) -> str | None:
        choose = pronouns.pronoun if draft.tags[index] == "PRON" else pronouns.possessive
        return choose(draft, index, agreement)

    def fit(self, draft: Draft) -> None:
        hyphenated = self._hyphenate(draft)
        keys, words, joined = draft.keys, draft.words, draft.joined
        for index, following in pairwise(draft.order):
            key = keys[index]
            if keys[following] in _SPELLING.suffixes and _is_suffix(draft, following, index):
                words[following] = "-" + words[following]
                joined.add(following)
            elif keys[following][:1] == "-" and keys[following][1:2].isalpha():  # A parser's lemma: "-tu".
                joined.add(following)
            if not key or index in hyphenated:
                continue
            if key in ("un", "du") and draft.relations[index] == "det" and _is_bare(draft, index, following):
                words[index] = "de"
            self._fit_to_vowel(draft, index, following)
        for first, second in pairwise(draft.order):
            if keys[first] == "de" and draft.tags[first] == "ADP" and draft.relations[second] == "det":
                self._absorb_article(draft, first, second)

    def _absorb_article(self, draft: Draft, preposition: int, article: int) -> None:
        """After "de", a partitive or plural indefinite article is not written twice: "parler d'oiseaux"."""
        words, following = draft.words, draft.next(article)
        if not draft.keys[article] or words[article] not in _SPELLING.absorbed_by_de or following == article:
            return
        is_elided = self.onsets.is_vowel(words[following], draft.keys[following])
        draft.fuse((preposition, article), "d'" if is_elided else "de")
        if is_elided:
            draft.joined.add(following)

    def _fit_to_vowel(self, draft: Draft, index: int, following: int) -> None:
        words, tag = draft.words, draft.tags[index]
        word, after = words[index].lower(), words[following]
        if word in _SPELLING.elided or word.endswith((" que", "de la")) or (word == "ce" and tag != "DET"):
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
        if changed and self.onsets.is_vowel(after, draft.keys[following]):
            words[index] = match_case(changed, words[index])
            if changed[-1] == "'":
                draft.joined.add(following)

    def _hyphenate(self, draft: Draft) -> set[int]:
        """Joins pronouns to their verb, "a-t-il", and returns them. As in UD, the hyphen is theirs."""
        words = draft.words
        done: set[int] = set()
        for _, ce in _inverted_ce(draft):
            words[ce] = "-ce"
            draft.joined.add(ce)
            done.add(ce)
        for verb, clitics in clitic_runs(draft, _CLITICS):
            cell = draft.cells.get(verb, "Fin")
            if not cell.endswith("Fin"):
                continue
            if not cell.startswith(IMPERATIVE):
                first = clitics[0]
                is_subject = words[first] in _PRONOUNS.subjects and draft.relations[first] in (
                    "nsubj",
                    "expl",
                )
                clitics = clitics[:is_subject]
            else:
                clitics = list(takewhile(lambda clitic: words[clitic] in _PRONOUNS.objects, clitics))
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


def _inverted_ce(draft: Draft) -> list[Pair]:
    """Each "être" and the "ce" of an "est-ce", however they hang in the tree."""
    keys, relations = draft.keys, draft.relations
    if "ce" not in keys:
        return []
    return [
        (verb, ce)
        for verb, ce in pairwise(draft.order)
        if keys[ce] == "ce" and keys[verb] == "être" and relations[ce] in ("nsubj", "expl", "fixed")
    ]


def _has_other_verb(draft: Draft, verb: int) -> bool:
    head, place = draft.heads[verb], draft.places[verb]
    if (draft.key_at(place - 2), draft.key_at(place - 1), draft.key_at(place + 3)) == (",", "ne", "?"):
        return True
    if draft.relations[verb] not in ("aux", "cop"):
        return draft.relations[verb] in ("mark", "advmod", "discourse", "fixed")
    return sum(draft.relations[child] in ("nsubj", "expl") for child in draft.children[head]) > 1


def _is_suffix(draft: Draft, word: int, host: int) -> bool:
    """Returns whether a hyphen joins a word to its host: "ce jour-là", "celui-ci", "vous-même"."""
    if draft.heads[word] != host or draft.children[word] or not draft.keys[host]:
        return False
    if draft.keys[word] == "même":
        return draft.keys[host] in French.traits.pronouns
    return draft.keys[host] == "celui" or draft.has_child(host, "det", {"ce"})


def _is_bare(draft: Draft, article: int, following: int) -> bool:
    """Whether an indefinite article shrinks to "de": "pas de place", "de bons prix"."""
    noun = draft.heads[article]
    is_before_adjective = draft.heads[following] == noun and draft.tags[following] == "ADJ"
    if draft.words[article] == "des" and (is_before_adjective or draft.keys[following] == "autre"):
        return True
    verb = draft.heads[noun]
    if draft.relations[noun] != "obj" or draft.keys[following] == "seul":
        return False
    if draft.relations[verb] == "xcomp" and draft.child(verb, "advmod") < 0:
        verb = draft.heads[verb]
    adverbs = {draft.keys[adverb] for adverb in draft.dependents(verb, "advmod")}
    return bool(adverbs & French.traits.negations and adverbs & {"ne", "pas"}) and draft.keys[verb] != "être"


LANGUAGE = French

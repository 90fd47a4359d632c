"""Corrects the tags after a number. In a label such as "{n} replies", a tagger has little to go by."""

import re
from collections.abc import Sequence
from itertools import takewhile

from treeorder.grammar.sentences.nodes import NO_WORD, NOUNS, VERBS, Node, first_of
from treeorder.lang.en.forms import PAST_PARTICIPLE, Forms
from treeorder.lang.en.phrases import Tags
from treeorder.words.word_lists import word_lists

LISTS = word_lists(__file__)
_ENDS, _SURE_NOUNS = LISTS.ends | LISTS.prepositions, LISTS.measures | {"other"}
_OPEN_TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "X", "INTJ")
_LIKE_AN_ADJECTIVE = re.compile(r"^(un|non|off|on)[a-z]*[^s]$|(able|ible|ive|ous|ful|less|ic|al|ly)$")
_LONGEST_RUN = 6


class Retagger:
    def __init__(self, forms: Forms, tags: Tags) -> None:
        self._forms, self._tags = forms, tags

    def retag(self, count: Node) -> None:
        """Makes a noun of the word that a number counts, and of none that only describes it."""
        run = list(takewhile(_is_open, count.rightwards(_LONGEST_RUN)))
        opener = count.skip_left(lambda word: word.tag not in VERBS and word.key not in LISTS.before_clauses)
        opener = NO_WORD if opener.tag in VERBS else opener
        if len(run) > 1 and self._ends_clause(run[-1], opener):
            opener.retag("SCONJ")
            run.pop().retag("VERB", VerbForm="Fin")
        noun = self._plural_in(run, count) or (self._singular_in(run) if count.is_number else _unit_in(run))
        for word in run:
            if word is noun:
                word.retag("NOUN")
            elif word.place < noun.place and word.tag in ("VERB", "PROPN"):
                is_name = word.tag == "PROPN" or self._is_noun(word)
                word.retag("NOUN" if is_name and not self._is_participle(word) else "ADJ")
            elif word.tag == "NOUN" and self._only_describes(word):
                word.retag("ADJ")

    def _ends_clause(self, word: Node, opener: Node) -> bool:
        """Whether a supposed noun is the verb of "{n} tests pass" or "until {n} rule matches"."""
        if word.tag != "NOUN" or word.before.tag != "NOUN" or word.after.key not in ("", "."):
            return False
        is_parsed_so = word.before in word.dependents("nsubj") and word.before.key.endswith("s")
        tags = self._tags.get(self._forms.inflect_phrase(word.key, "Sing"), ())
        return "VERB" in tags and (bool(opener) or is_parsed_so)

    def _plural_in(self, run: Sequence[Node], count: Node) -> Node:
        plurals = [word for word in run if self._forms.read_phrase(word.key).number == "Plur"]
        word = first_of(w for w in plurals if not (w.key in LISTS.plural_modifiers and w.after in plurals))
        if word.tag in NOUNS or not word:
            return word if word.tag != "PROPN" or word is run[-1] else NO_WORD
        is_next = count.is_number and word is count.after and word.key[:-1] not in LISTS.of_being
        is_noun = is_next or self._forms.read_phrase(word.key).known
        return word if is_noun and not self._may_be_verb(word, count) else NO_WORD

    def _may_be_verb(self, word: Node, count: Node) -> bool:
        """A word in -s may be one before its object, after an earlier subject, or after a noun."""
        if word.after.is_determiner or word.after.tag == "PRON":
            return True
        earlier, has_verb = (
            count.leftwards(),
            any(each.is_finite and each is not word for each in word.sentence),
        )
        if any(each.is_determiner for each in earlier[1:]) and not has_verb:
            return word.is_finite
        if word.before is count or not self._is_noun(word.before):
            return False
        is_mostly_noun = self._tags.get(self._forms.inflect_phrase(word.key, "Sing"), ("",))[0] == "NOUN"
        return not (
            any(each.lemma in ("be", "have") for each in earlier) or (is_mostly_noun and not word.after)
        )

    def _singular_in(self, run: Sequence[Node]) -> Node:
        """The last of the first nouns: "entity" in "2 deleted entity selected"."""
        noun = NO_WORD
        for word in run:
            if self._is_noun(word) and not (noun and word.is_finite and not word.written.istitle()):
                noun = word
            elif noun and not (self._is_participle(word) and word.after.tag == "NOUN"):
                break
        sure = (word for word in run if word.key in _SURE_NOUNS or word.after.key in ("is", "was", "has"))
        return noun or first_of(word for word in sure if "NOUN" in self._tags.get(word.key, ()))

    def _is_noun(self, word: Node) -> bool:
        """Whether a singular is likelier to be a noun than anything else."""
        tags = self._tags.get(word.key, ())
        is_abbreviated = not tags and (len(word.key) < 3 or word.written.isupper())
        if is_abbreviated or self._only_describes(word) or self._forms.read_phrase(word.key).number == "Plur":
            return False
        is_titled = word.written.istitle() and (tags[:1] != ("ADJ",) if tags else _is_in_heading(word))
        is_tagged = word.tag == "NOUN" or is_titled
        return tags[:1] == ("NOUN",) or (is_tagged and ("NOUN" in tags or not tags))

    def _only_describes(self, word: Node) -> bool:
        """True of "pending", "read" and "unread", whatever else they may be."""
        tags = self._tags.get(word.key, ())
        is_adjective = tags[0] in ("ADJ", "ADV") if tags else _LIKE_AN_ADJECTIVE.search(word.key) is not None
        is_adjective = is_adjective and not self._forms.is_noun(word.key)
        return is_adjective or (self._is_participle(word) and word.key not in LISTS.countable_gerunds)

    def _is_participle(self, word: Node) -> bool:
        key, tags = word.key, self._tags.get(word.key, ())
        if key.endswith("ing") or (key.endswith("ed") and "NOUN" not in tags):
            return self._forms.is_inflected(key, PAST_PARTICIPLE) or not tags
        return tags[:1] in (("VERB",), ("ADJ",)) and self._forms.form(key, PAST_PARTICIPLE) == key


def _unit_in(run: Sequence[Node]) -> Node:
    """Any slot may count the "second" of "in {wait} second"."""
    return run[0] if len(run) == 1 and run[0].key in _SURE_NOUNS and run[0].tag in ("ADJ", "ADV") else NO_WORD


def _is_in_heading(word: Node) -> bool:
    """There a capital is no sign of a name, as it is in "we deliver to {n} Broadway"."""
    return not any(other.written.islower() and len(other.key) > 3 for other in word.sentence)


def _is_open(word: Node) -> bool:
    return word.tag in _OPEN_TAGS and word.key.isalpha() and word.key not in _ENDS and not word.is_joined

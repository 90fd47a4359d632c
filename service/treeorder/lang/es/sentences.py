"""Spanish sentence templates: "del" and "al", "el agua", "y" or "e", and pronouns inside a command."""

import re
from collections.abc import Sequence

from treeorder.grammar.links import DETERMINER
from treeorder.grammar.sentences.nodes import Node
from treeorder.grammar.sentences.rules import Group
from treeorder.lang.es import CONJUNCTIONS, Spanish, conjunction_before, has_stressed_a
from treeorder.lang.romance.phrases import Row
from treeorder.lang.romance.sentences.iberian import IberianRules
from treeorder.words.edits import unaccented
from treeorder.words.word_lists import word_lists

_BEFORE_STRESSED_A = word_lists(__file__)["spelling"].mapping("before_stressed_a")
_BEFORE_STRESSED_A |= {"de la": "del", "a la": "al"}
# The parser leaves many commands whole: "guárdalos".
_WITH_PRONOUN = re.compile(r"(?P<host>(?P<verb>\w*[áéíóú]\w*?[ae]n?)(?:me|te|se|nos)?)l[oa]s?")


class SpanishRules(IberianRules):
    def __init__(self, language: Spanish) -> None:
        super().__init__(language, word_lists(__file__, "sentences"))

    def retag(self, words: Sequence[Node]) -> None:
        for word in words:
            parts = _WITH_PRONOUN.fullmatch(word.key)
            if parts and not self.written.is_noun(word):
                verb = unaccented(parts["verb"])
                if found := self.written.verb(verb, verb + "r", "Ind"):
                    word.lemma, word.deprel = found.lemma, "dep"
                    word.retag("PRON")
        super().retag(words)

    def attach_phrase(self, group: Group) -> None:
        """A pronoun repeats an indirect object: "a {n} personas les gusta"."""
        super().attach_phrase(group)
        word, has_verb = (
            group.last.skip_right(self.is_adverb),
            any(w.is_finite for w in group.last.leftwards()),
        )
        if word.key in ("le", "les") and group.first.before.key == "a" and not has_verb:
            word.follows = group.noun, DETERMINER

    def host(self, pronoun: Node) -> Node:
        return pronoun if _WITH_PRONOUN.fullmatch(pronoun.key) else super().host(pronoun)

    def pronoun_row(self, word: Node) -> Row | None:
        if parts := _WITH_PRONOUN.fullmatch(word.key):
            return [parts["host"] + form for form in self.written.pronouns["lo"]]
        return super().pronoun_row(word)

    def depends_on_sound(self, key: str, word: Node) -> bool:
        is_article = key in _BEFORE_STRESSED_A and word.tag != "PRON"
        return key in ("a", "de") or is_article or (key in CONJUNCTIONS and word.tag == "CCONJ")

    def fit(self, key: str, following: str) -> tuple[str, str]:
        if key in CONJUNCTIONS:
            return conjunction_before(key, following), following
        is_stressed = key in _BEFORE_STRESSED_A and following[:1].islower() and has_stressed_a(following)
        if is_stressed and self.phrases.read_phrase(following).start == 0:  # Not in "la árida llanura".
            return _BEFORE_STRESSED_A[key], following
        return super().fit(key, following)


RULES = SpanishRules

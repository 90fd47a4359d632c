"""Takes the function words out of a treebank's tree, and leaves features in their place.

A word goes if it is on the language's closed list and stands where a feature can call for it. Whether
completion would bring it back plays no part: that is what is scored.
"""

from typing import Any

from treeorder.complete.vocabulary import Vocabulary
from treeorder.tree.model import base_relation
from treeorder_export.treebank import Reference

_OF_FINITE_VERBS = ("Mood", "Number", "Person", "Tense", "VerbForm")
_OF_ARTICLES = ("Gender", "Number")
_FINAL = frozenset(".?!…")
# The entries for auxiliaries, in the order in which they are tried, and the feature that calls for each.
_AUXILIARIES = {
    "passive": "Voice=Pass",
    "copula": "",
    "state": "",
    "future": "Tense=Fut",
    "conditional": "Mood=Cnd",
    "perfect": "Aspect=Perf",
    "perfect_of_movement": "Aspect=Perf",
    "progressive": "Aspect=Prog",
    "support": "",
}


def stripped_request(reference: Reference, vocabulary: Vocabulary, hints: bool) -> dict[str, Any]:
    stripping = _Stripping(reference, vocabulary)
    request = reference.request(hints)
    tokens = reference.tree.tokens
    index_of = {token.id: index for index, token in enumerate(tokens)}
    kept = [token for token in request["tokens"] if index_of[token["id"]] not in stripping.gone]
    for token in kept:
        index = index_of[token["id"]]
        hint = {"lin": f"{tokens[index].hint:+d}"} if hints and tokens[index].hint else {}
        token["feats"] = stripping.feats[index] | hint
    return request | {"tokens": kept}


class _Stripping:
    """`gone` and `feats` go by token index."""

    def __init__(self, reference: Reference, vocabulary: Vocabulary) -> None:
        self._tree = tree = reference.tree
        self._vocabulary, self._order = vocabulary, reference.order
        self._places = {index: place for place, index in enumerate(reference.order)}
        self.feats = [dict(token.feats) for token in tree.tokens]
        self.gone: set[int] = set()
        asks = self._strip_final_mark()
        for head, token in enumerate(tree.tokens):
            if token.upos == "VERB" or self._all(head, "cop"):
                self._strip_clause(head, asks and not head)
            if token.upos != "VERB":
                self._strip_phrase(head)
            if self._all(head, "conj") and token.deprel != "conj":
                self._strip_list(head)
        if asks:
            moods = {self.feats[0].get("Mood", "Ind"), "Int"} - {"Ind"}
            self.feats[0]["Mood"] = ",".join(sorted(moods))

    def _all(self, head: int, relation: str) -> list[int]:
        """In their true order."""
        tokens = self._tree.tokens
        found = [
            child for child in self._tree.children[head] if base_relation(tokens[child].deprel) == relation
        ]
        return sorted(found, key=self._places.__getitem__)

    def _is(self, word: int, name: str) -> bool:
        """Whether the word is that entry, and nothing hangs from it."""
        entry, token = self._vocabulary.words.get(name), self._tree.tokens[word]
        if entry is None or token.key != entry.lemma or self._tree.children[word]:
            return False
        is_passive = token.deprel == "aux:pass"
        return base_relation(token.deprel) == base_relation(entry.deprel) and is_passive == (
            name == "passive"
        )

    def _found(self, head: int, name: str) -> list[int]:
        return [child for child in self._tree.children[head] if self._is(child, name)]

    def _strip_final_mark(self) -> bool:
        """Whether it was a "?"."""
        tokens, last = self._tree.tokens, self._order[-1]
        marks = [token for token in tokens if token.deprel == "punct" and not _FINAL.isdisjoint(token.lemma)]
        if self._tree.heads[last] or len(marks) != 1:
            return False
        asks = self._is(last, "question_mark") and (tokens[0].upos == "VERB" or bool(self._all(0, "cop")))
        if asks:
            self.gone.update(self._found(0, "opening_mark"))
        if asks or self._is(last, "full_stop"):
            self.gone.add(last)
        return asks

    def _strip_clause(self, head: int, asks: bool) -> None:
        tokens = self._tree.tokens
        chain = sorted(self._all(head, "aux") + self._all(head, "cop"), key=self._places.__getitem__)
        has_copula = bool(self._all(head, "cop"))
        is_two_clauses = any(tokens[child].deprel.endswith(":outer") for child in self._tree.children[head])
        if is_two_clauses or (has_copula and tokens[head].upos == "VERB"):
            return
        is_negated = self._strip_negation(head, chain)
        marks = self._all(head, "mark")
        is_marked_infinitive = tokens[head].deprel == "xcomp" and len(marks) == 1
        if is_marked_infinitive and any(self._is(marks[0], name) for name in self._vocabulary.words):
            self.gone.add(marks[0])
        # With no subject, only a verb or a root can say that it is finite.
        has_subject = any(self._all(head, relation) for relation in ("nsubj", "csubj", "expl"))
        is_stated = has_subject or not has_copula or (not head and tokens[head].upos == "ADJ")
        if chain and is_stated:
            self._strip_chain(head, chain, needs_support=is_negated or (asks and has_subject))

    def _strip_negation(self, head: int, chain: list[int]) -> bool:
        """The word must be the clause's own: the "not" of "is not only" belongs to "only"."""
        words = self._found(head, "negation")
        if ne := self._found(head, "ne"):
            words = ne[:1] + self._found(head, "pas")[:1]
            denials = self._vocabulary.shown_by["Polarity=Neg"] - {"ne"}
            if not any(self._tree.tokens[child].key in denials for child in self._tree.children[head]):
                return False
        elif len(words) != 1:
            return False
        self.gone.update(words)
        self.feats[head]["Polarity"] = "Neg"
        return True

    def _strip_chain(self, head: int, chain: list[int], *, needs_support: bool) -> None:
        feats = self.feats[head]
        following = [*chain[1:], head]
        names = [self._entry_of(*pair, needs_support) for pair in zip(chain, following, strict=True)]
        if self._tree.tokens[head].upos == "VERB" and names[-1]:
            for name in _OF_FINITE_VERBS:
                feats.pop(name, None)
        if names[0] and not self._carry_features(head, chain[0], is_last_gone=bool(names[-1])):
            return
        for verb, name in zip(chain, names, strict=True):
            if name:
                self.gone.add(verb)
                feature, _, value = _AUXILIARIES[name].partition("=")
                if feature:
                    feats[feature] = "Perf,Prog" if feature == "Aspect" and "Aspect" in feats else value

    def _entry_of(self, auxiliary: int, following: int, needs_support: bool) -> str:
        """Returns "" for one that no feature calls for: emphatic "do", the "be" of "is gone", "würde"."""
        name = next((name for name in _AUXILIARIES if self._is(auxiliary, name)), "")
        feats = self._tree.tokens[following].feats
        is_going_on = feats.get("VerbForm") == "Ger" or feats.get("Tense") == "Pres"
        is_idle = (name == "support" and not needs_support) or (name == "progressive" and not is_going_on)
        is_conditional = name == "future" and self._tree.tokens[auxiliary].feats.get("Mood") == "Sub"
        return "" if is_idle or is_conditional else name

    def _carry_features(self, head: int, first: int, *, is_last_gone: bool) -> bool:
        """Gives the head the first verb's features, and returns whether it has room for them."""
        tag, feats = self._tree.tokens[head].upos, self._tree.tokens[first].feats
        has_room = feats.get("VerbForm") == "Fin" and "VerbForm" not in self.feats[head]
        if not (is_last_gone if tag == "VERB" else has_room):
            return False
        carried = [*_OF_FINITE_VERBS] if tag == "VERB" else ["Mood", "Tense"]
        if tag == "ADJ" and not head and not self._all(head, "nsubj"):
            carried.append("Person")
        self.feats[head] |= {name: feats[name] for name in carried if name in feats}
        return True

    def _strip_phrase(self, head: int) -> None:
        token, feats = self._tree.tokens[head], self.feats[head]
        determiners = [word for word in self._all(head, "det") if self._tree.tokens[word].deprel == "det"]
        if len(determiners) == 1 and token.upos in ("NOUN", "PROPN"):
            for name, value in (("definite", "Def"), ("indefinite", "Ind"), ("partitive", "Ind")):
                if self._is(determiners[0], name):
                    self.gone.add(determiners[0])
                    # A name's number and gender may be stated on its article alone.
                    article = self._tree.tokens[determiners[0]].feats
                    feats |= {key: article[key] for key in _OF_ARTICLES if key in article} | feats
                    feats |= {"Definite": value} | ({"Number": "Coll"} if name == "partitive" else {})
        if token.deprel == "nmod:poss":
            self.gone.update(self._found(head, "possessor"))
        if token.upos in ("ADJ", "ADV"):
            for feature in ("Degree=Cmp", "Degree=Sup"):
                if words := self._found(head, feature):
                    self.gone.add(words[0])
                    feats["Degree"] = feature.removeprefix("Degree=")
                    break

    def _strip_list(self, first: int) -> None:
        """Its commas go too, if they stand as completion writes them: no feature asks for another style."""
        *middle, last = self._all(first, "conj")
        if any(self._all(member, "conj") for member in (*middle, last)):
            return  # Without its conjunctions, a list of lists reads as one list.
        conjunctions = [word for member in (first, *middle, last) for word in self._all(member, "cc")]
        if conjunctions != self._found(last, "and") or len(conjunctions) != 1:
            return
        self.gone.add(conjunctions[0])
        with_comma = [*middle, last] if middle and self._vocabulary.language.serial_comma else middle
        expected = [[member in with_comma] * (member in with_comma) for member in (*middle, last)]
        marks = [self._all(member, "punct") for member in (*middle, last)]
        if [[self._is(mark, "comma") for mark in each] for each in marks] == expected:
            self.gone.update(mark for each in marks for mark in each)

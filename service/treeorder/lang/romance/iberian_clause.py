"""The fixed order of a Spanish or Portuguese clause: "no", clitics, and the verb that they lean on."""

from itertools import pairwise

from treeorder.lang.romance.clause import CliticHost
from treeorder.tree.model import Tree
from treeorder.words.placing import Placing


class IberianClause(CliticHost):
    @classmethod
    def settle_all(cls, tree: Tree, order: list[int]) -> list[int]:
        draft = Placing(tree, order)
        for clause in cls.find_all(draft):
            clause.settle()
            clause.front_question()
        return list(draft.order)

    def settle(self) -> int:
        """Returns the first word of the verb's group."""
        self.clitics = [clitic for clitic in self.clitics if not self._heads_relative(clitic)]
        self.sort_clitics()
        verb, before = self.verbs[0], self._negation()
        if self.clitics and not self.bind_later(is_denied=bool(before)):
            before += self.clitics
        self.draft.bind(before, verb)
        start = before[0] if before else verb
        if self.form == "Fin":
            self._place_negative_words(start)
        return start

    def bind_later(self, *, is_denied: bool) -> bool:
        """Binds the clitics after a verb, or before a later one. Returns False if they lead the first."""
        raise NotImplementedError

    def hosts(self) -> list[int]:
        """Returns the infinitives and gerunds after the first verb. A participle takes no clitic."""
        tokens, found = self.draft.tokens, []
        for previous, verb in pairwise(self.verbs):
            is_passive = tokens[previous].deprel in ("aux:pass", "cop")
            implied = "Part" if is_passive else self.traits.after_auxiliary.get(self.keys[previous], "Inf")
            if tokens[verb].feats.get("VerbForm", implied) != "Part":
                found.append(verb)
        return found

    def _heads_relative(self, pronoun: int) -> bool:
        """The "lo" of "sé lo que pasa", where a parser has hung it from the verb."""
        draft, following = self.draft, self.places[pronoun] + 1
        is_before_que = draft.key_at(following) == "que" and draft.relations[draft.order[following]] != "mark"
        return is_before_que and self.kind_of(pronoun) == "direct" and self.keys[pronoun] in ("él", "lo", "o")

    def _negation(self) -> list[int]:
        """Returns the clause's "no", unless it stands apart or denies another word: "no siempre"."""
        draft, places = self.draft, self.places
        found = [at for at in self.adverbs if self.keys[at] in self.words.negation and not draft.children[at]]
        if len(found) != 1:
            return []
        place = places[found[0]]
        is_after_comma = draft.key_at(place - 1) in (",", "¿") and place > places[self.verbs[0]]
        stands_apart = draft.key_at(place + 1) in self.words.after_negation or is_after_comma
        has_climbed = draft.relations[self.head] == "xcomp" and place < places[draft.heads[self.head]]
        return [] if stands_apart or has_climbed else found

    def _place_negative_words(self, start: int) -> None:
        """Just one negation precedes the verb: "nadie vino", "no vino nadie"."""
        draft, keys, negative = self.draft, self.keys, self.words.negative_words
        phrases = self.subjects + self.adverbs
        words = [at for at in phrases if keys[at] in negative or draft.has_child(at, "det", negative)]
        leading = [word for word in words if self.places[word] < self.places[start]]
        if keys[start] in self.words.negation:
            for word in leading:
                draft.put_after(word, self.verbs[-1], self.head)
        elif words and not (leading or self.head):
            others = (keys[child] for child in draft.children[0] if child not in words)
            if negative.isdisjoint(others):
                draft.put_before(words[0], start)

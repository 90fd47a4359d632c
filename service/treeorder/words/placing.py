"""Moves words within an order that the scorer chose, for a language's `settle`."""

from collections.abc import Sequence

from treeorder.words.sentence import Draft, word_set

_OPENERS = word_set("punct cc mark discourse fixed")


class Placing(Draft):
    def bind(self, before: Sequence[int], anchor: int, after: Sequence[int] = ()) -> None:
        """Makes words stand right before and after `anchor`, in this order."""
        places, words = self.places, [*before, anchor, *after]
        if self.order[places[words[0]] : places[words[-1]] + 1] == words:
            return
        moved = dict.fromkeys(words)
        self.order = order = [word for word in self.order if word == anchor or word not in moved]
        place = order.index(anchor)
        order[place : place + 1] = moved
        for place, word in enumerate(order):
            places[word] = place

    def put_before(self, head: int, anchor: int) -> None:
        """Moves a whole phrase."""
        self.bind(self.phrase(head), anchor)

    def put_after(self, head: int, *anchors: int) -> None:
        """Moves a whole phrase to just after the last of some words."""
        self.bind((), max(anchors, key=self.places.__getitem__), self.phrase(head))

    def asks(self) -> bool:
        return any("?" in key or key == "¿" for key in self.keys)

    def phrase(self, head: int) -> list[int]:
        """Returns a word and all that hangs from it, in order."""
        words = [head]
        for word in words:
            words += self.children[word]
        return sorted(words, key=self.places.__getitem__)

    def opens_clause(self, head: int, word: int) -> bool:
        """Returns whether no phrase of the clause comes before the word."""
        before = reversed(self.order[: self.places[word]])
        earlier = next((each for each in before if self.relations[each] not in _OPENERS), -1)
        while earlier > head:
            earlier = self.heads[earlier]
        return earlier != head

"""Which case a noun phrase takes, from what links it to its head: a preposition, or else its relation."""

import re

from treeorder.bundle.packed import PackedMap
from treeorder.errors import quote
from treeorder.grammar.syntax import Syntax
from treeorder.lang.fusional.lexicon import fold
from treeorder.words.sentence import MISSING_CASE, Draft
from treeorder.words.tables import Tables
from treeorder.words.word_lists import WordLists

GOVERNMENT = "government"


class Government:
    """The language's own lists decide first, then what the training trees showed, then the usual case."""

    def __init__(self, lists: WordLists, tables: Tables) -> None:
        self.cases = {link: lists["cases"].sequence(link) for link in lists["cases"].table}
        self._by_head, self._by_noun = _rules(lists, "by_head"), _rules(lists, "by_noun")
        motion = lists["motion"]
        self._goals, self._moving, self._either = map(motion.words, ("links", "heads", "either"))
        self._riding, self._vehicles = motion.words("riding"), motion.words("vehicles")
        self._directed = re.compile(motion.table["directed"], re.VERBOSE)
        self._declines_names: bool = motion.table["declines_names"]
        self._learned = PackedMap(tables.maps.get(GOVERNMENT, {}))

    def case(self, head: str, link: str, noun: str) -> str:
        """Empty for a link that governs none."""
        cases = self.cases.get(link, ("",))
        if len(cases) == 1:
            return cases[0]
        return (
            self.listed(head, link, noun)
            or ("Acc" if link in self._goals and self.names_goal(head) else "")
            or self._learned.get(head_key(head, link))
            or self._learned.get(noun_key(link, noun))
            or cases[0]
        )

    def ask_for_case(self, draft: Draft, index: int, link: str) -> None:
        """Refuses a phrase that states no case, if it may be a place or a direction and the two differ."""
        if link not in self._goals:
            return
        head, noun, tag = fold(governor_of(draft, index)), fold(draft.keys[index]), draft.tags[index]
        is_destination = tag == "PROPN" and head in self._moving
        if head not in self._either or is_destination or self.listed(head, link, noun):
            return
        is_modified = any(draft.child(index, relation) >= 0 for relation in ("det", "amod"))
        if is_modified or (noun and (self._declines_names or tag == "PRON")):
            place = next(case for case in self.cases[link] if case != "Acc")
            message = (
                f"after {quote(head)}, {quote(f'{link} {draft.words[index]}')} may be a place or a "
                f"direction: state Case={place} for the place, or Case=Acc for the direction"
            )
            draft.refuse(MISSING_CASE, message, index)

    def listed(self, head: str, link: str, noun: str) -> str:
        """Returns the case that the lists give this head or this noun after a link, or ""."""
        if link in self._goals and head in self._riding and noun in self._vehicles:
            return self.cases[link][0]
        return self._by_head.get(f"{link} {head}") or self._by_noun.get(f"{link} {noun}")

    def names_goal(self, head: str) -> bool:
        return head in self._moving or self._directed.fullmatch(head) is not None

    def link(self, syntax: Syntax, index: int) -> str:
        """Of two prepositions, as in "bis zum Ende", the one nearer to the noun governs."""
        markers = syntax.dependents(index, "case")
        if not markers:
            deprel = syntax.tokens[index].deprel
            return deprel if deprel in self.cases else syntax.relations[index]
        marker = max(markers, key=lambda child: (syntax.keys[child] in self.cases, syntax.places[child]))
        if not syntax.children[marker]:
            return syntax.keys[marker]
        parts = [marker, *syntax.dependents(marker, "fixed")]
        words = [syntax.keys[part] for part in sorted(parts, key=syntax.places.__getitem__)]
        return next((link for link in (" ".join(words), *words[::-1]) if link in self.cases), words[0])


def governor_of(syntax: Syntax, index: int) -> str:
    """The lemma that governs a phrase, with its particle. A conjunct has that of the first."""
    head = syntax.heads[index]
    if syntax.relations[index] == "conj" and head >= 0:
        head = syntax.heads[head]
    if head < 0:
        return ""
    particle = syntax.child(head, "compound")
    if particle >= 0 and syntax.tokens[particle].deprel == "compound:prt":
        return syntax.keys[particle] + syntax.keys[head].removeprefix(syntax.keys[particle])
    return syntax.keys[head]


def head_key(head: str, link: str) -> str:
    return f"{head}>{link}"


def noun_key(link: str, noun: str) -> str:
    return f"{link}<{noun}"


def _rules(lists: WordLists, name: str) -> PackedMap:
    """From entries such as `"auf Acc" = "warten hoffen"`."""
    return PackedMap(
        {
            f"{rule.rpartition(' ')[0]} {word}": rule.rpartition(" ")[2]
            for rule, words in lists.word_sets(name).items()
            for word in words
        }
    )

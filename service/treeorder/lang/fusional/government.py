"""Which case a noun phrase takes, from what links it to its head: a preposition, or else its relation."""

from treeorder.bundle.packed import PackedMap
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.word_lists import WordLists

GOVERNMENT = "government"


class Government:
    """The language's own lists decide first, then what the training trees showed, then the usual case."""

    def __init__(self, lists: WordLists, tables: Tables) -> None:
        self.cases = {link: lists["cases"].sequence(link) for link in lists["cases"].table}
        self._by_head, self._by_noun = _rules(lists, "by_head"), _rules(lists, "by_noun")
        self._goals, self._moving = lists["motion"].words("links"), lists["motion"].words("heads")
        self._learned = PackedMap(tables.maps.get(GOVERNMENT, {}))

    def case(self, head: str, link: str, noun: str) -> str:
        """Empty for a link that governs none."""
        cases = self.cases.get(link, ("",))
        if len(cases) == 1:
            return cases[0]
        return (
            self._by_head.get(f"{link} {head}")
            or self._by_noun.get(f"{link} {noun}")
            or ("Acc" if link in self._goals and head in self._moving else "")
            or self._learned.get(head_key(head, link))
            or self._learned.get(noun_key(link, noun))
            or cases[0]
        )

    def link(self, draft: Draft, index: int) -> str:
        """Of two prepositions, as in "bis zum Ende", the one nearer to the noun governs."""
        markers = [child for child in draft.children[index] if draft.relations[child] == "case"]
        if not markers:
            deprel = draft.tokens[index].deprel
            return deprel if deprel in self.cases else draft.relations[index]
        marker = max(markers, key=lambda child: (draft.keys[child] in self.cases, draft.places[child]))
        parts = [marker, *(child for child in draft.children[marker] if draft.relations[child] == "fixed")]
        words = [draft.keys[part] for part in sorted(parts, key=draft.places.__getitem__)]
        return next((link for link in (" ".join(words), *words[::-1]) if link in self.cases), words[0])


def governor_of(draft: Draft, index: int) -> str:
    """The lemma that governs a phrase, with its particle. A conjunct has that of the first."""
    head = draft.heads[index]
    if draft.relations[index] == "conj" and head >= 0:
        head = draft.heads[head]
    if head < 0:
        return ""
    particle = draft.child(head, "compound")
    if particle >= 0 and draft.tokens[particle].deprel == "compound:prt":
        return draft.keys[particle] + draft.keys[head].removeprefix(draft.keys[particle])
    return draft.keys[head]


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

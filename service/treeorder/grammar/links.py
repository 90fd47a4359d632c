"""Which word takes its features from which. Links follow UD's arcs."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from treeorder.grammar.clauses import Clause
from treeorder.grammar.syntax import Syntax
from treeorder.grammar.table import Table

# The kinds of link, as `agreement.toml` names them. A language may add its own.
DETERMINER, ADJECTIVE, NUMERAL = "determiner", "adjective", "numeral"
VERB, PREDICATE, RELATIVE, PRONOUN = "verb", "predicate", "relative", "pronoun"
MODIFIERS = frozenset({DETERMINER, ADJECTIVE, NUMERAL})

_BY_RELATION = {"det": DETERMINER, "amod": ADJECTIVE, "nummod": NUMERAL}
_NEAR_NOUNS = frozenset({*_BY_RELATION, "acl", "conj", "flat", "compound"})
_OF_CLAUSES = frozenset({"nsubj", "csubj", "expl", "aux", "cop"})
# A word may have a link only by its relation or its tag, or if the table lists it.
_AGREEING_RELATIONS = frozenset({*_BY_RELATION, "aux", "cop"})
_AGREEING_TAGS = frozenset({"ADJ", "AUX", "DET", "NUM", "PRON", "VERB"})
_VERBS, _PREDICATES = ("VERB", "AUX"), ("VERB", "AUX", "ADJ")
_SHARING_A_NOUN = frozenset({"ADJ", "DET", "NUM", "VERB"})
_MOST_STEPS = 6


class Link(NamedTuple):
    source: int
    kind: str


class LinkRules:
    """A language's hooks for linking. `found` is what the arcs alone say."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def subject(self, links: "Links", head: int, found: int) -> int:
        """Returns the word that a clause's verbs and predicate agree with, or -1.

        After one of the table's `placeholders`, that is the predicate: "das sind Ihre Tickets".
        """
        is_placeholder = found >= 0 and links.syntax.keys[found] in self.table.placeholders
        return head if is_placeholder and links.syntax.tags[head] == "NOUN" else found

    def is_partitive(self, syntax: Syntax, index: int) -> bool:
        """Returns whether a word leaves agreement to its whole, as the "some" of "some of the cards" does."""
        return syntax.keys[index] in self.table.partitives

    def link(self, links: "Links", index: int, found: Link | None) -> Link | None:
        """Returns a word's link, or None if its features are its own."""
        return found

    def is_count(self, syntax: Syntax, numeral: int) -> bool:
        """Returns whether a `nummod` counts its noun. One after its noun is a label."""
        is_before = syntax.places[numeral] < syntax.places[syntax.heads[numeral]]
        return is_before or syntax.tokens[numeral].deprel == "nummod:gov"


class Links:
    """By token index: each word's link, each predicate's subject or -1, and the count of each counted noun.

    They are found heads first, so a hook may read those of the words above. `clauses` has each word with a
    subject, an expletive or auxiliaries, which stand there in their order.
    """

    __slots__ = ("_followers", "clauses", "counts", "grammar", "of", "subjects", "syntax")

    def __init__(self, syntax: Syntax, grammar: LinkRules) -> None:
        self.syntax, self.grammar = syntax, grammar
        self.of: list[Link | None] = [None] * len(syntax.heads)
        self.subjects = [-1] * len(syntax.heads)
        self.clauses: dict[int, Clause] = {}
        self.counts: dict[int, int] = {}
        self._followers: dict[int, list[int]] | None = None
        tags, keys, listed = syntax.tags, syntax.keys, grammar.table.agreeing
        sharing, counting = grammar.table.shares_subject, grammar.table.counting
        predicates = set(compress(syntax.heads, map(_OF_CLAUSES.__contains__, syntax.relations)))
        for index, relation in enumerate(syntax.relations):
            if index in predicates:
                clause = self.clauses[index] = Clause(syntax, index)
                clause.auxiliaries.sort(key=syntax.places.__getitem__)
            if index in predicates or relation in sharing or relation == "acl":
                subject = grammar.subject(self, index, self._subject(index))
                self.subjects[index] = self.measured(subject) if subject >= 0 else -1
            if tags[index] in _AGREEING_TAGS or relation in _AGREEING_RELATIONS or keys[index] in listed:
                is_numeral = relation == "nummod" or (
                    keys[index] in counting and self._stands_as_count(index)
                )
                link = self._link_of_numeral(index) if is_numeral else self._link(index)
                self.of[index] = grammar.link(self, index, link)

    def auxiliaries(self, head: int) -> Sequence[int]:
        """Returns a word's auxiliaries and copulas, in their order."""
        return self.clauses[head].auxiliaries if head in self.clauses else ()

    def first_verb(self, head: int) -> int:
        """Returns a word's first auxiliary or copula, or else the word."""
        auxiliaries = self.auxiliaries(head)
        return auxiliaries[0] if auxiliaries else head

    def kind(self, index: int) -> str:
        """Returns the kind of a word's link, or "" if it has none."""
        link = self.of[index]
        return link.kind if link else ""

    def followers(self, source: int) -> list[int]:
        """Returns the words that link to a word."""
        if self._followers is None:
            self._followers = {}
            for index, link in enumerate(self.of):
                if link:
                    self._followers.setdefault(link.source, []).append(index)
        return self._followers.get(source, [])

    def antecedent(self, pronoun: int) -> int:
        """Returns the noun whose relative clause holds a word, or -1: "the cards that I think are new"."""
        heads, relations = self.syntax.heads, self.syntax.relations
        clause = heads[pronoun]
        for _ in range(_MOST_STEPS):
            if clause < 0 or relations[clause] not in ("acl", "conj", "ccomp", "xcomp", "obl", "obj", "nmod"):
                break
            if relations[clause] == "acl":
                return heads[clause]
            clause = heads[clause]
        return -1

    def whole(self, part: int) -> int:
        """Returns the "cards" of "one of the cards", or -1. In a language with cases, it needs no "of"."""
        syntax, table = self.syntax, self.grammar.table
        for child in syntax.dependents(part, "nmod"):
            is_genitive = table.cases and syntax.child(child, "case") < 0
            if syntax.has_child(child, "case", table.of) or (
                is_genitive and syntax.places[child] > syntax.places[part]
            ):
                return child
        return -1

    def measured(self, word: int) -> int:
        """Returns the whole of a partitive, and for any other word, itself."""
        syntax = self.syntax
        for _ in range(_MOST_STEPS):
            is_partitive = syntax.children[word] and self.grammar.is_partitive(syntax, word)
            if not is_partitive or syntax.child(word, "conj") >= 0 or (whole := self.whole(word)) < 0:
                break
            word = whole
        return word

    def _subject(self, head: int) -> int:
        syntax, clause = self.syntax, self.clauses.get(head)
        if clause and (clause.subject >= 0 or clause.outer_subject >= 0):
            return clause.subject if clause.subject >= 0 else clause.outer_subject
        above, relation = syntax.heads[head], syntax.relations[head]
        if above < 0 or relation not in self.grammar.table.shares_subject:
            return -1
        is_noun = syntax.tags[head] not in _PREDICATES and syntax.keys[head]
        if is_noun and relation != "xcomp" and not self.auxiliaries(head):
            return -1
        if relation == "xcomp" and (controller := syntax.child(above, "obj")) >= 0:
            return controller
        # The second of "can and will" has the subject of the verb that they serve.
        return self.subjects[syntax.served_by(above)]

    def _stands_as_count(self, index: int) -> bool:
        """Returns whether a word such as "несколько" modifies a noun, whatever its label."""
        syntax, noun = self.syntax, self.syntax.heads[index]
        is_modifier = syntax.relations[index] in ("det", "amod", "advmod")
        return is_modifier and syntax.tags[noun] == "NOUN" and syntax.child(noun, "nsubj") < 0

    def _link_of_numeral(self, numeral: int) -> Link | None:
        """Records its count too. Of several numbers before a noun, the last counts it: "1 or 2 nights"."""
        places, noun = self.syntax.places, self.syntax.heads[numeral]
        if noun < 0:
            return None
        is_later = noun not in self.counts or places[numeral] > places[self.counts[noun]]
        if is_later and self.grammar.is_count(self.syntax, numeral):
            self.counts[noun] = numeral
        return self._link_of_modifier(noun, NUMERAL)

    def _link_of_modifier(self, head: int, kind: str) -> Link:
        """The modifier of a modifier agrees with the same noun."""
        above = self.of[head]
        return Link(above.source if above and above.kind in MODIFIERS else head, kind)

    def _link(self, index: int) -> Link | None:
        syntax = self.syntax
        head, relation, tag = syntax.heads[index], syntax.relations[index], syntax.tags[index]
        if relation in _NEAR_NOUNS and head >= 0 and (link := self._link_to_noun(index, head)):
            return link
        if relation == "aux" or relation == "cop":
            return self._link_of_auxiliary(index, head) if head >= 0 else None
        if tag in _PREDICATES:
            return self._link_to_subject(index)
        if syntax.keys[index] in self.grammar.table.relatives and (noun := self.antecedent(index)) >= 0:
            return Link(noun, RELATIVE)
        return None

    def _link_to_noun(self, index: int, head: int) -> Link | None:
        syntax, above = self.syntax, self.of[head]
        relation, tag = syntax.relations[index], syntax.tags[index]
        if kind := _BY_RELATION.get(relation):
            return self._link_of_modifier(head, kind)
        if relation == "acl" and self._is_participle(index):
            return Link(head, ADJECTIVE)
        is_shared = above and above.kind in MODIFIERS and relation != "acl" and tag in _SHARING_A_NOUN
        return above if is_shared and syntax.child(index, "nsubj") < 0 else None

    def _is_participle(self, index: int) -> bool:
        syntax, token = self.syntax, self.syntax.tokens[index]
        if token.deprel == "acl:relcl" or syntax.dependents(index, "nsubj", "mark", "aux", "cop"):
            return False
        is_verb = syntax.tags[index] == "VERB" and token.feats.get("VerbForm", "Part") == "Part"
        return is_verb or syntax.tags[index] == "ADJ"

    def _link_of_auxiliary(self, verb: int, head: int) -> Link | None:
        """Those up to the first copula have the outer subject: "the trouble is that they are late"."""
        syntax, subject, outer = self.syntax, self.subjects[head], self.clauses[head].outer_subject
        if outer >= 0 and outer != subject:
            first = self.auxiliaries(head)[:_MOST_STEPS]
            copula = next((each for each in first if syntax.relations[each] == "cop"), -1)
            subject = outer if copula >= 0 and syntax.places[verb] <= syntax.places[copula] else subject
        return Link(subject, VERB) if subject >= 0 else None

    def _link_to_subject(self, index: int) -> Link | None:
        syntax, subject, first = self.syntax, self.subjects[index], self.first_verb(index)
        head, is_complement = syntax.heads[index], syntax.relations[index] == "xcomp"
        if subject >= 0:
            is_finite = syntax.tags[index] in _VERBS and first == index and not is_complement
            return Link(subject, VERB if is_finite else PREDICATE)
        if first != index:  # The finite verb tells who is meant: "estamos listos".
            return Link(first, PREDICATE)
        return (self.of[head] or Link(head, PREDICATE)) if is_complement and head >= 0 else None

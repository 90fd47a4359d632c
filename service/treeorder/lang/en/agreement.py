"""What English agreement needs beyond its table: "there are", "some of them", and what counts as a count."""

from collections.abc import Sequence

from treeorder.grammar.features import UNKNOWN, Agreement, agreement_named
from treeorder.grammar.links import PREDICATE, PRONOUN, RELATIVE, Link, Links
from treeorder.grammar.phrases import Morphology
from treeorder.grammar.resolver import Resolver
from treeorder.grammar.rules import Grammar
from treeorder.grammar.syntax import Syntax
from treeorder.grammar.table import Table
from treeorder.lang.en.counts import SEVERAL, count_of, counts_its_noun, is_selected, is_year
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)["agreement"]
_ENDINGS_OF_PEOPLE = _WORDS.sequence("endings_of_people")
_SINGULAR, _PLURAL = agreement_named("3 Sing"), agreement_named("3 Plur")
# The variant of a noun whose lemma is a plural already.
SPELT_PLURAL = "SpeltPlural"
_SPELT_PLURAL = _PLURAL.but(variant=SPELT_PLURAL)
# That of a "they" which stands for one person.
ONE_PERSON = "OnePerson"


class EnglishGrammar(Grammar):
    def __init__(self, morphology: Morphology) -> None:
        super().__init__(Table(word_lists(__file__, "agreement").table), morphology, ("and", "or"))

    def subject(self, links: Links, head: int, found: int) -> int:
        syntax = links.syntax
        expletive = syntax.child(head, "expl")
        if expletive >= 0 and (found < 0 or syntax.keys[expletive] == "it"):
            # "There seem to be problems" agrees with the subject below.
            complement = syntax.child(head, "xcomp") if syntax.keys[expletive] == "there" else -1
            raised = syntax.child(complement, "nsubj") if complement >= 0 else -1
            found = raised if raised >= 0 else expletive
        if found < 0:
            is_relative = syntax.tokens[head].deprel == "acl:relcl"
            return syntax.heads[head] if is_relative and syntax.tags[syntax.heads[head]] != "VERB" else -1
        is_placeholder = syntax.keys[found] in self.table.placeholders and not syntax.children[found]
        if is_placeholder and syntax.tags[head] not in ("VERB", "ADJ") and syntax.child(head, "case") < 0:
            is_relative = syntax.keys[found] in self.table.relatives and links.antecedent(found) >= 0
            return found if is_relative else head
        return found

    def is_partitive(self, syntax: Syntax, index: int) -> bool:
        follows_a = syntax.keys[index] in _WORDS.partitives_after_a and syntax.has_child(
            index, "det", _WORDS.a
        )
        return follows_a or super().is_partitive(syntax, index)

    def link(self, links: Links, index: int, found: Link | None) -> Link | None:
        syntax = links.syntax
        if found:  # "He left, which is odd" is about no noun.
            return None if found.kind == RELATIVE and syntax.tags[found.source] in ("VERB", "ADJ") else found
        # "These are your options", but "That is 5 dollars".
        if syntax.keys[index] not in ("this", "that") or syntax.relations[index] != "nsubj":
            return None
        head = syntax.heads[index]
        is_noun = syntax.tags[head] in ("NOUN", "PROPN") and syntax.child(head, "nummod") < 0
        return Link(head, PREDICATE) if is_noun else None

    def is_count(self, syntax: Syntax, numeral: int) -> bool:
        is_before = syntax.places[numeral] < syntax.places[syntax.heads[numeral]]
        return is_before and counts_its_noun(syntax, numeral)

    def category(self, syntax: Syntax, numeral: int) -> str:
        return count_of(syntax, numeral)

    def inherent(self, resolver: Resolver, index: int) -> Agreement:
        syntax = resolver.syntax
        tag, key = syntax.tags[index], syntax.keys[index]
        if key in _WORDS.plural_words and "Poss" not in syntax.feats[index]:
            return _SPELT_PLURAL
        if tag == "NOUN" or tag == "PROPN":
            found = self._of_noun(resolver.links, index)
            is_tree = resolver.given is None
            return found if is_tree else found.but(gender=gender_of(key, is_name=tag == "PROPN"))
        if tag == "PRON" and (person := self.table.pronouns.get(syntax.tokens[index].lemma.lower())):
            return person
        if tag == "NUM":
            return _PLURAL if _stands_for_several(resolver, index) else _SINGULAR
        return UNKNOWN if tag in ("VERB", "AUX") and syntax.relations[index] != "nsubj" else _SINGULAR

    def refine(self, resolver: Resolver, index: int, found: Agreement) -> Agreement:
        syntax, link = resolver.syntax, resolver.links.of[index]
        if link is None:
            if "Poss" in syntax.feats[index]:  # The features of "ours" describe the owner.
                return _SINGULAR
            is_many_a = found.count and syntax.key_at(syntax.places[index] - 1) in _WORDS.a
            return _SINGULAR if is_many_a and index not in resolver.links.counts else found
        if link.kind == PRONOUN and (found.gender, found.number) == ("Com", "Sing"):
            return found.but(number="Plur", variant=ONE_PERSON)
        is_about_both = link.kind == RELATIVE and syntax.key_at(syntax.places[link.source] + 1) == "and"
        return found.but(number="Plur") if is_about_both else found

    def deciding_member(self, links: Links, members: Sequence[int], *, precedes: bool) -> int:
        syntax, first = links.syntax, members[0]
        clause = syntax.heads[first]
        is_presented = syntax.keys[clause] in ("here", "there") or syntax.child(clause, "expl") >= 0
        if precedes and (is_presented or syntax.child(first, "cop") >= 0):  # "There is a pool and a gym."
            return first
        conjunctions = {syntax.keys[word] for member in members for word in syntax.children[member]}
        is_added = "and" not in conjunctions and any(
            syntax.has_child(m, "cc", _WORDS.additions) for m in members
        )
        if is_added or syntax.has_child(first, "det", _WORDS.distributives):
            return first
        return super().deciding_member(links, members, precedes=precedes)

    def read(self, text: str, *, is_noun: bool = False) -> Agreement:
        found = super().read(text, is_noun=is_noun)
        return found.but(gender=gender_of(text.rpartition(" ")[2].lower())) if found.number else found

    def _of_noun(self, links: Links, noun: int) -> Agreement:
        syntax, token = links.syntax, links.syntax.tokens[noun]
        number = token.feats.get("Number")
        if number == "Ptan":
            return _SPELT_PLURAL
        if number or not syntax.keys[noun]:
            return _SINGULAR
        if is_selected(links, noun):
            return _PLURAL
        # True of "headphones", "Wi-Fi settings" and "TVs"; of a name, "Cars", only if it is tagged a noun.
        lemma = syntax.words[noun]
        reading = self.morphology.read_phrase(lemma)
        head = lemma[reading.start : reading.end]
        is_common = token.upos == "NOUN" or head[:1].islower() or (len(head) > 2 and head[:-1].isupper())
        is_plural = reading.number == "Plur" and token.upos != "PROPN" and is_common
        return _SPELT_PLURAL if is_plural else _SINGULAR


def gender_of(noun: str, *, is_name: bool = False) -> str:
    """Returns "Com" for a noun that may stand for a person, and "Neut" for any other."""
    stem = noun.removesuffix("s")
    is_doer = stem.endswith(_ENDINGS_OF_PEOPLE) and not stem.endswith("ment") and stem not in _WORDS.things
    return "" if is_name else "Com" if is_doer or stem in _WORDS.people or noun in _WORDS.people else "Neut"


def _stands_for_several(resolver: Resolver, numeral: int) -> bool:
    """True of "4 are free"; false of "42 is the answer" and "2024 is over"."""
    syntax = resolver.syntax
    clause = syntax.heads[numeral]
    is_named = syntax.relations[numeral] == "nsubj" and syntax.tags[clause] == "NOUN"
    if is_named and syntax.child(clause, "case") < 0 and resolver.phrase(clause).number != "Plur":
        return False
    return not is_year(syntax.words[numeral]) and count_of(syntax, numeral) == SEVERAL

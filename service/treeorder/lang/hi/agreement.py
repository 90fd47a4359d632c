"""What Hindi agreement needs beyond its table: the oblique case, ergativity, and the genitive."""

from collections.abc import Callable, Sequence

from treeorder.grammar.features import SURE, UNKNOWN, Agreement
from treeorder.grammar.links import ADJECTIVE, MODIFIERS, PREDICATE, Link, Links
from treeorder.grammar.phrases import Morphology
from treeorder.grammar.resolver import Resolver
from treeorder.grammar.rules import Grammar
from treeorder.grammar.syntax import Syntax
from treeorder.grammar.table import Table
from treeorder.lang.hi.endings import OBLIQUE
from treeorder.words.word_lists import word_lists

AGREEING = word_lists(__file__, "agreement")["words"].agreeing


class HindiGrammar(Grammar):
    """`gender_of` gives a noun's gender in the lexicon, or ""."""

    def __init__(self, morphology: Morphology, gender_of: Callable[[str], str]) -> None:
        super().__init__(Table(word_lists(__file__, "agreement").table), morphology, ("और", "या"))
        self._gender_of = gender_of

    def subject(self, links: Links, head: int, found: int) -> int:
        """A postposition blocks agreement, which then passes from the subject to the object."""
        syntax = links.syntax
        if found >= 0 and (_is_oblique(syntax, found) or syntax.relations[found] == "obj"):
            found = syntax.child(head, "obj")
        return -1 if found < 0 or _is_oblique(syntax, found) else found

    def link(self, links: Links, index: int, found: Link | None) -> Link | None:
        """A genitive and its "का" agree with what is owned."""
        syntax = links.syntax
        if syntax.tags[index] in ("NOUN", "PROPN"):
            return None
        is_adjectival = syntax.keys[index] in AGREEING or syntax.tags[index] == "ADJ"
        if not is_adjectival or (found and found.kind in MODIFIERS):
            return found
        is_marker = syntax.relations[index] in ("case", "mark") and syntax.heads[index] >= 0
        phrase = syntax.heads[index] if is_marker else index
        phrase = syntax.heads[phrase] if syntax.relations[phrase] == "conj" and not found else phrase
        is_genitive = syntax.keys[index] == "का" and syntax.child(phrase, "cop") < 0
        if syntax.heads[phrase] >= 0 and (is_genitive or syntax.relations[phrase] in ("amod", "nmod", "acl")):
            return Link(syntax.heads[phrase], ADJECTIVE)
        return Link(links.subjects[phrase], PREDICATE) if links.subjects[phrase] >= 0 else found

    def inherent(self, resolver: Resolver, index: int) -> Agreement:
        syntax = resolver.syntax
        lemma, tag = syntax.keys[index] or syntax.words[index], syntax.tags[index]
        if tag in ("PRON", "VERB", "AUX", "ADJ", "ADP") or lemma in self.table.pronouns:
            return self.table.pronouns.get(lemma, UNKNOWN)
        # The treebank gives no gender to a noun for either sex, which is masculine in grammar.
        gender = self._gender_of(lemma) or "Masc" * ("Case" in syntax.feats[index])
        guess = "Fem" if lemma.endswith(("ी", "ि", "ई", "ता")) else "Masc"
        return Agreement("", gender or guess, "Sing", guessed=SURE if gender else index)

    def cases(self, resolver: Resolver, index: int) -> Sequence[str]:
        return (OBLIQUE if _is_oblique(resolver.syntax, index) else "Nom",)

    def refine(self, resolver: Resolver, index: int, found: Agreement) -> Agreement:
        """No stated feature makes "तुम है" right, and only "तुम" has verb forms of the second person."""
        syntax, link = resolver.syntax, resolver.links.of[index]
        source = link.source if link else index
        found = found.but(person="3") if found.person == "2" else found
        if syntax.keys[source] in self.table.pronouns and syntax.child(source, "conj") < 0:
            found = found.updated(self.table.pronouns[syntax.keys[source]])
        if syntax.tags[index] in ("VERB", "AUX"):
            # A participle that describes a noun takes its case: "किए गए काम में".
            head = syntax.served_by(index)
            describes = syntax.tokens[head].deprel == "acl" and syntax.child(head, "nsubj") < 0
            is_polite = syntax.feats[index].get("Polite") == "Form"
            case = OBLIQUE * (describes and _is_oblique(syntax, syntax.heads[head]))
            return found.but(case=case, number="Plur" if is_polite else found.number)
        if link is None:
            return found.but(case=self.cases(resolver, index)[0])
        number = "Plur" if resolver.phrase(source).number == "Plur" else found.number
        is_oblique = link.kind in MODIFIERS and is_phrase_oblique(syntax, source)
        return found.but(case=OBLIQUE if is_oblique else found.case, number=number)


def _is_oblique(syntax: Syntax, index: int) -> bool:
    """A word is oblique before a postposition, spoken or not."""
    case, marker = syntax.feats[index].get("Case"), syntax.child(index, "case")
    if case:
        return case != "Nom" or (marker >= 0 and syntax.places[marker] == syntax.places[index] + 1)
    is_shared = syntax.relations[index] == "conj" and syntax.child(syntax.heads[index], "case") >= 0
    return marker >= 0 or is_shared or syntax.relations[index] == "obl"


def is_phrase_oblique(syntax: Syntax, noun: int) -> bool:
    """Its modifiers show the case where the noun itself may not."""
    noun = syntax.heads[noun] if syntax.relations[noun] in ("compound", "flat") else noun
    is_marked = any(syntax.tags[each] == "ADP" for each in syntax.dependents(noun, "case", "mark"))
    return is_marked or syntax.relations[noun] == "obl" or _is_oblique(syntax, noun)

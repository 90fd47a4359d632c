"""Finds the chain of verbs in a French, Spanish or Portuguese clause, and the phrase that it agrees with."""

from collections.abc import Sequence
from itertools import takewhile

from treeorder.grammar.links import DETERMINER
from treeorder.grammar.sentences.nodes import NO_WORD, SURE, VERBS, Node, detach
from treeorder.grammar.sentences.rules import Group
from treeorder.lang.romance.sentences.phrases import RomancePhrases


class RomanceClauses(RomancePhrases):
    def retag(self, words: Sequence[Node]) -> None:
        super().retag(words)
        for word in words:
            self._find_greeting(word)
            self._find_verb(word)
            if word.tag == "PRON":
                self._attach_to_nearest(word)
        for word in words:
            if word.is_finite:
                word.lemma = found.lemma if (found := self.written.conjugated(word)) else word.lemma
                if "Person" not in word.feats and (person := self.written.person(word)):
                    word.retag(word.tag, Person=person, Number="Sing")
                self._attach_verbs(self._chain(word))
            elif word.is_lemma and word.before.tag == "NOUN":
                word.attach(word.before, "amod")

    def _attach_to_nearest(self, pronoun: Node) -> None:
        """It belongs to the end of a list in "et les données qu'elle a" and "e os dados salvos por ela"."""
        before, clause = pronoun.before, pronoun.head
        if before.tag == "ADP" and before.before.relation in ("amod", "acl"):
            pronoun.attach(before.before, "obl")
        elif pronoun.key in self.lists.relatives and before.relation == "conj" and clause.head is before.head:
            clause.attach(before, clause.deprel)

    def _find_verb(self, word: Node) -> None:
        """No preposition, adverb or adjective is unknown to the lexicon and has the form of a known verb."""
        tag_of = self.language.tag_of
        is_doubted = word.tag in ("ADP", "ADV") or (
            word.tag == "ADJ" and word.after.tag == "NOUN" and not self.written.is_participle(word.key)
        )
        is_unknown = is_doubted and not (tag_of(word.key) or self.written.is_noun(word))
        if is_unknown and (verb := self.written.conjugated(word)) and tag_of(verb.lemma):
            word.deprel = "dep"
            word.retag("VERB", VerbForm="Fin")

    def _find_greeting(self, word: Node) -> None:
        """An adjective that opens a clause by itself is about one of those who talk: "bienvenido"."""
        row, traits = self.phrases.adjective(word.key), self.language.traits
        if row and row[0] in self.lists.greetings | traits.said_of_speaker:
            before = word.skip_left(lambda each: each.tag in ("ADV", "INTJ"))
            if before.tag == "PUNCT" or (before.tag in VERBS and row[0] in traits.table.listeners):
                word.lemma, word.deprel = row[0], "discourse"
                word.retag("ADJ")
                detach(word.dependents("nsubj", "conj"))
            elif word.tag == "NOUN":
                word.lemma = word.key

    def _chain(self, verb: Node) -> list[Node]:
        """Returns a finite verb, the verbs that it governs, and their predicate: "vont être livrées"."""
        chain, parsed = [verb], verb.clause_head
        for word in verb.rightwards():
            is_linked = chain[-1].lemma in self.lists.linking
            if not (is_linked or chain[-1].lemma in self.lists.raising):
                break
            leads_on = word.tag in ("ADP", "SCONJ") and word.after.verb_form == "Inf"  # "vient d'être"
            if self._continues(chain, word):
                chain.append(word)
            elif not (self.is_adverb(word) or leads_on or (word.is_joined and word.tag == "PRON")):
                is_parted = is_linked and verb.confidence >= SURE and parsed.place > word.place
                return [*chain, parsed] if is_parted and parsed.tag == "ADJ" else chain
        return chain

    def _continues(self, chain: list[Node], word: Node) -> bool:
        """Returns whether a word is the next of a chain, and if so corrects its tag."""
        is_perfect = chain[-1].lemma in self.language.traits.perfect_auxiliaries
        if word.key in self.lists.never_agreeing or (is_perfect and self.written.is_participle(word.key)):
            word.lemma = self.written.verb_of(word.key) or word.lemma
            word.retag("VERB", VerbForm="Part")
        elif chain[-1].lemma in self.lists.linking and self.describes(word):
            if self.is_invariable(chain[0], word):
                return False
            word.retag("ADJ" if word.tag not in VERBS or word.is_finite else word.tag)
            return True
        return word.tag in VERBS and not word.is_finite

    def is_invariable(self, verb: Node, participle: Node) -> bool:
        """Returns whether a participle after a linking verb agrees with nothing."""
        return False

    def _attach_verbs(self, chain: list[Node]) -> None:
        """Makes the last word the head of their clause, which shares its subject with no other."""
        verb, head, parsed = chain[0], chain[-1], chain[0].clause_head
        head.attach(parsed, "dep")
        for word in dict.fromkeys((parsed, *chain)):
            for child in [child for child in word.children if child not in chain]:
                if word in chain or child.place < verb.place or child.relation == "nsubj":
                    child.attach(head, child.deprel)
            word.attach(head, "aux" if word in chain else "dep")
        others = head.dependents("aux", "cop", "xcomp", "advcl", "conj", "amod", "acl", "flat", "fixed")
        detach(word for word in others if word not in chain)
        head.deprel = "parataxis"
        is_predicate = head is not verb and (head.slot or self.describes(head))
        if is_predicate or head.after.key in ("comme", "como"):  # "se marcó como leído"
            for adjective in self.adjectives_after(head):
                adjective.retag("ADJ")
                adjective.attach(head, "conj")

    def precedes_verb(self, word: Node) -> bool:
        return self.is_adverb(word) or (word.key in self.lists.clitics and word.tag != "DET")

    def points(self, word: Node) -> bool:
        """True of "cuál es" and "esta es tu reserva"."""
        is_demonstrative = word.tag == "PRON" and word.feats.get("PronType") == "Dem"
        return word.key in self.lists.which or (is_demonstrative and word.key in self.written.determiners)

    def later_verb(self, group: Group) -> Node:
        """A sentence's first phrase has the verb after that of its relative clause."""
        words = list(takewhile(lambda word: word.tag not in ("PUNCT", "CCONJ"), group.last.rightwards()))
        relatives = self.lists.relatives | self.grammar.table.relatives
        openers = [word for word in words if word.tag == "SCONJ" or relatives & {word.key, word.lemma}]
        match openers, [word for word in words if word.is_finite]:
            case [opener], [own, verb] if (
                not group.first.before and opener in words[:3] and opener.place < own.place
            ):
                return verb
        verb = super().later_verb(group)
        is_personal = verb.feats.get("Person") in ("1", "2") and not self.written.conjugated(verb)
        return NO_WORD if is_personal else verb  # "Cada {x} estás más guapa."

    def attach_relative(self, group: Group) -> None:
        """A relative after a preposition agrees too: "sur lequel", "en los que", "nas quais"."""
        super().attach_relative(group)
        first, second = group.last.after.after, group.last.after.after.after
        has_article = first.tag in ("DET", "PRON") and second.key in self.lists.relatives | self.lists.which
        if group.last.after.tag == "ADP" and (has_article or first.lemma == "lequel"):
            for word in first.up_to(second if has_article else first):
                word.follows = group.noun, DETERMINER

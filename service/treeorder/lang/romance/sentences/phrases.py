"""Finds the noun that a number counts, and the adjectives that describe a phrase.

A tagger has little to go by in a label such as "{n} fichier joint", so the lexicon and the order decide.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from treeorder.grammar.links import ADJECTIVE
from treeorder.grammar.sentences.by_order import OrderRepair
from treeorder.grammar.sentences.nodes import NOUNS, QUOTES, VERBS, Node, detach
from treeorder.grammar.sentences.rules import NOUN, Group
from treeorder.lang.romance import Romance
from treeorder.lang.romance.phrases import columns_of
from treeorder.lang.romance.sentences.written import WrittenWords
from treeorder.words.word_lists import WordLists

_OPEN_TAGS = (*NOUNS, "ADJ", "VERB", "X", "INTJ")
_CLOSED_TAGS = ("AUX", "ADP", "DET", "PRON", "CCONJ", "SCONJ")
_BREAKS = (*VERBS, "SCONJ", "PRON", "CCONJ", "PUNCT")
_ASIDES = ("(", ",")


class RomancePhrases(OrderRepair):
    """The lists that this adds to those of `Repair` are described in `fr/sentences.toml`."""

    def __init__(self, language: Romance, lists: WordLists) -> None:
        super().__init__(language.agreement, lists)
        self.language, self.phrases = language, language.phrases
        self.written = WrittenWords(language, lists, self.variants)

    def retag(self, words: Sequence[Node]) -> None:
        """A sentence cannot start with the pronoun "le", nor "tous" be anything else before "les"."""
        super().retag(words)
        for word in reversed(words):
            is_first = not word.before and word.key in self.written.determiners and word.tag != "ADP"
            is_whole = word.key in self.lists.wholes and word.after.is_determiner
            if is_whole or (is_first and word.after.slot):
                word.tag = "DET"
            elif word.tag == "ADJ" and self.written.is_noun(word) and not self.phrases.adjective(word.key):
                word.tag = "NOUN"

    def groups(self, words: Sequence[Node]) -> Iterator[Group]:
        for group in super().groups(words):
            noun = group.noun
            for word in self.adjectives_after(noun) if noun.slot or group.counts else ():
                if self._is_said_of_another(word, group):
                    detach([word])
                    break
                # After a bare value, an adjective is often the subject's: "cela s'est en {année} produit".
                if noun.before.tag == "ADP" and word.head is not noun:
                    break
                word.retag("ADJ")
                group.last = word
            yield group

    def _is_said_of_another(self, participle: Node, group: Group) -> bool:
        """True in "import de {n} contact terminé" and "o voo está {n} minuto atrasado"."""
        noun, link, lists = group.noun, self.opener(group), self.lists
        if not self.written.is_participle(participle.key):
            return False
        if self.is_measure(noun):
            is_subject = link.is_finite and link.lemma in lists.remaining | lists.nonfinite_copulas
            is_verb = link.tag in VERBS and not is_subject
            if self.is_plural(noun):
                return is_verb and link.lemma in lists.linking
            return is_verb or group.first.before.key in lists.partitives
        head, row = link.before, self.phrases.adjective(participle.key) or [""]
        is_label = link.tag == "ADP" and head.tag == "NOUN" and not head.before and bool(group.counts)
        is_done = row[0] not in lists.states and all(word.tag == "PUNCT" for word in participle.rightwards())
        return is_label and is_done and not self._columns(head).isdisjoint(columns_of(row, participle.key))

    def is_plural(self, noun: Node) -> bool:
        row = self.written.counted(noun)
        return row is not None and noun.key in row[2:] and noun.key not in row[:2]

    def is_measure(self, word: Node) -> bool:
        return self.written.is_measure(word)

    def is_adverb(self, word: Node) -> bool:
        return word.tag == "ADV" or word.key in self.lists.negations

    def takes_a_name(self, noun: Node) -> bool:
        """A name follows its noun, except in an address: "le 12 place Vendôme"."""
        return noun.key in (self.written.noun(noun.key) or ())[2:] or noun.after.tag in ("PROPN", "")

    def precedes_noun(self, word: Node) -> bool:
        """True of "nouveau" in "{n} nouveau message", and of "non" in "{n} non lu"."""
        after, written, tag_of = word.after, self.written, self.language.tag_of
        if word.slot or not (after.slot or (after.tag in _OPEN_TAGS and written.noun(after.key))):
            return False
        if self.is_measure(word) and self.phrases.adjective(after.key):
            return False
        if word.key in self.lists.negations | self.lists.comparatives or tag_of(word.key) == "ADV":
            return not after.slot
        is_adjective = word.tag == "ADJ" and after.tag == "NOUN" and not self.describes(after)
        is_adjective &= not written.is_noun(word) or tag_of(self.phrases.singular_of(word.key)) == "ADJ"
        return is_adjective or (
            self._may_lead(word) and (after.tag in ("", "NOUN") or written.is_noun(after))
        )

    def is_countable(self, count: Node, word: Node) -> bool:
        is_sure = count.is_number or bool(count.format)
        if word.slot:  # In "le {objet} {couleur}", the first is the noun.
            first = self.opening(count)
            return is_sure or first is count or first.feats.get("Number") == "Plur"
        if self.written.is_unit(word.key) and not (word.endings or self.is_plural(word)):
            # A unit never changes, but a word beside it may: "{n} km restants", "faltan {n} km".
            return count.before.lemma in self.lists.remaining or self.describes(word.after)
        return bool(word.endings) or self._is_noun(word, is_evident=is_sure or self.is_plural(word))

    def _is_noun(self, word: Node, *, is_evident: bool) -> bool:
        """A singular may be a verb, unless the slot says that it is a number: "{nombre} reserva"."""
        tag_of, written = self.language.tag_of, self.written
        is_open = word.tag in _OPEN_TAGS or not (tag_of(word.key) or word.tag in _CLOSED_TAGS)
        if not (written.counted(word) and (is_open or self._may_lead(word) or self.is_measure(word))):
            return False
        is_known = written.is_noun(word) or written.is_participle(word.key)
        if word.is_finite and (verb := written.conjugated(word)) and tag_of(verb.lemma):
            return is_evident and is_known and verb.lemma not in self.lists.linking | self.lists.remaining
        if not word.written.islower():
            return is_evident and (is_known or word.tag == "NOUN" or word.written[:-1].isupper())
        return word.tag == "NOUN" or is_evident

    def is_label(self, slot: Node) -> bool:
        """A value after a noun is its name or its adjective, unless the noun ends an earlier phrase."""
        noun, after, written = slot.before, slot.after, self.written
        if noun.key in self.lists.labels:
            return super().is_label(slot)
        is_counting = (
            slot.is_number
            and after.tag in _OPEN_TAGS
            and written.is_noun(after)
            and not self.describes(after)
        )
        is_hedge = self.opener(Group(slot, slot, slot)) is not noun
        if is_counting and (is_hedge or not written.is_noun(noun) or written.is_participle(noun.key)):
            return False
        is_bare = noun.tag == "NOUN" and noun.feats.get("Number") != "Plur"
        return super().is_label(slot) or (is_bare and not self.is_plural(after))

    def may_head(self, word: Node) -> bool:
        """Not a value that describes another phrase: "la porte est {état:lemma}"."""
        is_adjective = word.is_lemma and (word.dependents("aux") or word.before.tag in ("NOUN", ""))
        is_counted = self.may_count(word.before) and self.counted(word.before) is word
        return super().may_head(word) and (is_counted or not is_adjective)

    def opening(self, word: Node) -> Node:
        is_greeted = word.before.key == "," and word.before.before.lemma in self.lists.greetings
        return word.before.before if is_greeted else super().opening(word)

    def leads(self, word: Node) -> bool:
        """Not the adjective in "désolé {nom}"."""
        is_listed = word.lemma in self.lists.greetings or (self._may_lead(word) and word.tag != "ADV")
        return is_listed or (word.tag == "ADJ" and word.before.is_determiner)

    def _may_lead(self, word: Node) -> bool:
        return self.phrases.openers.get(word.key, ("",))[0] == "ADJ"

    def attach_phrase(self, group: Group) -> None:
        noun, other = group.noun, group.last.after
        for word in group.first.up_to(noun.before):
            word.tag = "ADJ" if not word.is_determiner and self.leads(word) else word.tag
        super().attach_phrase(group)
        detach(
            w for w in noun.dependents("acl", "conj", "flat", "fixed", "xcomp") if w.tag in (*VERBS, "ADJ")
        )
        if group.first.lemma in self.lists.greetings:
            noun.deprel = "vocative"
        elif noun.relation == "nummod":
            noun.deprel = "dep"
        if group.first is not noun or group.is_sure or noun.is_number or (noun.slot and noun.slot.noun):
            for word in self._later_adjectives(group):
                word.retag("ADJ")
                word.follows = noun, ADJECTIVE
        is_apposed = (
            group.counts and other.tag == "NOUN" and self.is_plural(other) and not noun.dependents("case")
        )
        if is_apposed and not (other.follows or self.adjectives_after(other)):  # "{n} onglets conteneurs"
            other.follows = noun, NOUN

    def adjectives_after(self, word: Node) -> list[Node]:
        """Returns those that come next, with only adverbs and links between them: "non lus et urgents"."""
        found: list[Node] = []
        is_predicate = word.tag == "ADJ" or any(
            each.lemma in self.lists.linking for each in word.dependents("aux")
        )
        for other in word.rightwards():
            # "2 años mayor" and "2 minutes plus rapide" are about the subject.
            if other.lemma in self.lists.comparatives and self.is_measure(word):
                break
            is_link = bool(found or is_predicate) and (other.tag == "CCONJ" or other.key == ",")
            if self.describes(other):
                found.append(other)
            elif not (self.is_adverb(other) or is_link or self._leads_to_predicate(other)):
                break
        return found

    def _leads_to_predicate(self, word: Node) -> bool:
        """True of each word between the adjectives of "marqué comme lu" and "prêt à être envoyé"."""
        if word.key in ("comme", "como"):
            return any(each.key.startswith(tuple(self.lists.marking)) for each in word.leftwards())
        return (word.after if word.tag in ("ADP", "SCONJ") else word).key in self.lists.nonfinite_copulas

    def describes(self, word: Node) -> bool:
        """Returns whether a word after a noun or a copula is an adjective or a past participle."""
        if word.slot:
            return word.is_lemma and word.before.key not in (",", *self.lists.conjunctions)
        row = self.phrases.adjective(word.key)
        if not word or row is None or word.key in self.lists.never_agreeing or self._is_in_compound(word):
            return False
        if word.endings or word.tag not in (*NOUNS, "X"):
            return bool(word.endings) or self._is_no_verb(word, row[0])
        is_name = not (word.written.islower() or word.before.written.istitle())
        is_listed = self.written.is_participle(word.key) or self.language.lexicon.is_adjective(row[0])
        return not is_name and (is_listed or not self.written.is_noun(word))

    def _is_no_verb(self, word: Node, adjective: str) -> bool:
        if word.tag == "VERB" and word.feats.get("Tense") == "Pres" and not word.is_finite:
            return self.language.tag_of(adjective) == "ADJ" and not takes_object(word)  # "restant"
        if self.written.conjugated(word) and (takes_object(word) or word.is_finite):
            # A regular participle is likelier than a rare verb: "não lida".
            is_bare = not takes_object(word) and word.before.key not in self.lists.clitics
            return is_bare and adjective.endswith("do") and bool(self.written.verb_of(adjective))
        return word.tag in ("ADJ", *VERBS) and word.verb_form not in ("Inf", "Ger")

    def _is_in_compound(self, word: Node) -> bool:
        """True of the adjectives in "bleu clair" and "buena idea"."""
        after, shades = word.after, self.phrases.shades
        is_shade = after.key in shades or (word.key in shades and word.before.tag == "ADJ")
        is_before_noun = after.tag == "NOUN" and not self.phrases.adjective(after.key)
        return is_shade or (is_before_noun and (word.head is after or self._may_lead(word)))

    def _later_adjectives(self, group: Group) -> Iterator[Node]:
        """Yields those past a complement or in an aside: "{n} mots de passe (non importés)"."""
        is_remote, noun = self.opener(group).tag == "ADP", self.phrases.singular_of(group.noun.key)
        has_verb = any(word.is_finite for word in group.first.leftwards())
        is_label = not (is_remote or has_verb or noun in self.lists.amounts)
        rivals: list[Node] = []
        for last, word in pairwise((group.last, *self._complements(group.last))):
            is_remote = is_remote or last.key in _ASIDES
            if not word.slot and last.tag not in ("ADP", "DET", "NUM") and self.describes(word):
                is_other = last is group.last and self._is_said_of_another(word, group)
                if not is_other and self._is_about_head(word, rivals, is_label=is_label, is_remote=is_remote):
                    yield word
            elif word.tag in (*NOUNS, "") and last.tag != "NOUN":
                # Only a bare complement is sure to be no rival of the label's noun.
                is_label = is_label and not last.is_determiner and last.key not in _ASIDES
                rivals.append(word)

    def _complements(self, noun: Node) -> Iterator[Node]:
        """Yields the words up to the next clause or count, but for adverbs."""
        for word in noun.rightwards():
            counted = word.slot and self.counted(word)
            is_count = counted and (word.is_number or word.before.key == "," or self.is_measure(counted))
            if is_count or word.lemma in self.lists.comparatives:
                return
            if not (self.is_adverb(word) or self._leads_to_predicate(word) or word.key in QUOTES):
                if word.tag in _BREAKS and word.key not in _ASIDES and not self.describes(word):
                    return
                yield word

    def _is_about_head(self, word: Node, rivals: list[Node], *, is_label: bool, is_remote: bool) -> bool:
        """In a label, what became of a thing is said of its head. "Navigation privée" is only a kind."""
        row, is_plural = self.phrases.adjective(word.key) or [""], self.is_plural(word)
        is_done = is_label and self.written.is_participle(word.key)
        is_state = is_label and row[0] in self.lists.states
        if is_state or (is_done and (is_plural or self.language.tag_of(row[0]) != "ADJ")):
            return True
        has_rival = any(self._columns(rival) & set(columns_of(row, word.key)) for rival in rivals)
        return (is_plural or is_done or not is_remote) and not has_rival

    def _columns(self, noun: Node) -> set[int]:
        """A name or a value may have either gender, but is taken for a singular."""
        if noun.tag == "NOUN" and (row := self.written.noun(noun.key)):
            return set(columns_of(row, noun.key))
        return {2, 3} if noun.before.feats.get("Number") == "Plur" or noun.key.endswith("s") else {0, 1}


def takes_object(verb: Node) -> bool:
    return verb.after.tag in ("DET", "NOUN", "NUM")

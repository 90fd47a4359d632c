"""The function words of a French clause: "ne … pas", "avoir" or "être", "en train de" and "est-ce que"."""

from typing import Self

from treeorder.complete.chain import OF_FINITE_VERBS, hand_over
from treeorder.complete.editable import INEXPRESSIBLE, Node
from treeorder.complete.plan import COPULA, FINITE, NONFINITE, PASSIVE, PERFECT, REDUCED
from treeorder.lang.fr.pronouns import TRAITS
from treeorder.lang.fr.questions import find_frames
from treeorder.lang.romance.completion import RomanceCompletion, RomancePhrases
from treeorder.words.sentence import word_set
from treeorder.words.word_lists import word_lists

_WEAK_SUBJECTS = word_lists(__file__, "order")["clauses"].weak_subjects
_OF_THE_WHOLE_CLAUSE = word_set("nsubj csubj mark cc punct vocative discourse parataxis advcl")
_ECHOES = word_set("il elle ils elles lui eux")


class FrenchCompletion(RomanceCompletion):
    def is_in_chain(self, auxiliary: Node) -> bool:
        """The "est" of "est-ce que" is none of the clause's."""
        frames = find_frames(self.tree.sent) if self.head.find("expl", {"ce"}) else {}
        return auxiliary.place not in frames.get(self.head.place, ())

    def may_share(self, parent: Self) -> bool:
        """Not in "a mangé et est parti", nor in "l'a lu et l'a signé"."""
        perfect = parent.chain.get(PERFECT)
        is_suited = perfect is None or perfect.key == self.vocabulary.words[self.auxiliary_for(PERFECT)].lemma
        has_clitic = any(node.key in TRAITS.weak_words for node in self.head.all("obj", "iobj", "expl"))
        return is_suited and not has_clitic and super().may_share(parent)

    def auxiliary_for(self, role: str) -> str:
        if role != PERFECT or any(other != PERFECT for other in self.chain):
            return role
        # "Il est sorti", but "il a sorti la poubelle".
        is_movement = self.head.key in self.lists.with_etre and "obj" not in self.head.dependents
        return "perfect_of_movement" if is_movement or self._reflexive() else role

    def _reflexive(self) -> Node | None:
        subject = self.subject or (self.parent and self.parent.subject)
        person = TRAITS.pronouns.get(subject.key) if subject else None
        for node in self.head.all("expl", "obj", "iobj"):
            is_same = person and person.person != "3" and TRAITS.pronouns.get(node.key) == person
            if is_same or "Reflex" in node.feats or node.deprel == "expl:pv" or node.key in TRAITS.reflexives:
                return node
        return None

    def add_words(self) -> None:
        tree, head, parent = self.tree, self.head, self.parent
        # "Il essaie de lire et de comprendre."
        is_bare = self.is_verb and self.form == NONFINITE and not (self.subject or head.first("mark"))
        if is_bare and parent and parent.marker:
            self.marker = tree.add(parent.marker.key, head)
        super().add_words()
        if self.asks_above() and (word := head.find("obj", {"quoi"})):
            tree.respell(word, "que")
        elif self.head.relation == "ccomp" and not (self.asks or self.head.all("mark", "punct")):
            self._ask_what_indirectly()
        reflexive = self._reflexive() if self.perfect and self.is_extended and self.is_verb else None
        # "Elle s'est lavée", but "elle s'est lavé les mains".
        if reflexive and (reflexive.relation == "iobj" or any(at is not reflexive for at in head.all("obj"))):
            tree.restate(head, add="Gender=Masc|Number=Sing")
        # A "?" asks for "est-ce que" too, where nothing else can show the question.
        if self.asks and not (self.must_ask or self._pronoun()):
            self.must_ask = not tree.holds_question_word(head)

    def _ask_what_indirectly(self) -> None:
        """As in "je ne sais pas ce que vous voulez" and "ce qui se passe"."""
        tree, word = self.tree, self.tree.question_phrase(self.head)
        is_bare = word and word.relation != "advmod" and not word.dependents
        if word and is_bare and word.key in ("que", "quoi") and self.form == FINITE:
            tree.respell(word, "qui" if word is self.subject else "que")
            tree.add_first("that_which", word)
            tree.raise_question_phrase(self.head)
            tree.order(word, None if word is self.subject else self.subject, self.first_verb())

    def add_auxiliaries(self) -> None:
        if self.progressive and self.head.key != "train":
            if self.is_verb:
                self._put_under_way()
            else:
                self.tree.warn(INEXPRESSIBLE, self.head, "has Aspect=Prog, which French shows only on a verb")
        super().add_auxiliaries()

    def _put_under_way(self) -> None:
        """As in treebanks, "train" becomes the head of the clause, and the verb its infinitive."""
        tree, verb = self.tree, self.head
        moved = [node for node in verb.words()[1:] if self._is_of_whole_clause(node)]
        agreement = "|".join(pair for pair in verb.feats.pairs if pair.startswith(("Person=", "Number=")))
        train = tree.add_above("under_way", verb)
        for node in moved:
            tree.move(node, train, "nsubj" if node.deprel == "nsubj:pass" else "")

        tree.restate(verb, OF_FINITE_VERBS, "VerbForm=Inf", "VERB")
        inner = type(self)(tree, verb)
        inner.form, inner.chain = NONFINITE, self.chain
        self.chain = {PERFECT: inner.chain.pop(PERFECT)} if PERFECT in inner.chain else {}
        if self.passive:
            inner.fill(PASSIVE)
        inner.is_extended = bool(inner.chain)
        hand_over(inner, "", "")
        tree.order(tree.add("en", train), train, de := tree.add("de", verb), *inner.verbs())
        fronted = tree.question_phrase(verb)
        tree.put_before(de, [node for node in verb.words() if node is not fronted])

        self.head, self.is_verb, self.passive = train, False, False
        self.fill(COPULA)
        tree.restate(self.chain[COPULA], add=agreement)

    def _is_of_whole_clause(self, node: Node) -> bool:
        if node.relation in _OF_THE_WHOLE_CLAUSE or node in (self.subject, self.chain.get(PERFECT)):
            return True
        if node.relation == "conj":
            return "nsubj" in node.dependents
        is_relative = self.head.relation == "acl" and node.key in TRAITS.relatives
        return is_relative or (node.relation == "advmod" and node.text in self.vocabulary.negative)

    def negate(self) -> None:
        """ "Ne" goes with any negative word, and "pas" comes where there is no other."""
        tree, head, verbs = self.tree, self.head, self.verbs()
        ne = head.find("advmod", {"ne"})
        if verbs and not (ne or self.form == REDUCED or any(node.text == "sans" for node in self.denials)):
            ne = tree.add("ne", head)
        self.negation = pas = None if self.denials else tree.add("pas", head)
        if self.form == FINITE and verbs:
            tree.order(ne, verbs[0], pas, *verbs[1:2])
        else:
            tree.order(self.marker, ne, pas, *verbs[:1])

    def find_denials(self) -> list[Node]:
        """ "Non" is an answer, "un point" a noun, and the "plus" of "plus grand que" a comparison."""
        tree, head, others = self.tree, self.head, {"non", "ne"}
        compared = head.all("advcl", "obl") if "cop" in head.dependents else ()
        if any(node.find("mark", {"que"}) or node.find("case", {"que"}) for node in compared):
            others.add("plus")
        own = [node for node in tree.denials(head) if node.text != "point" or node.relation == "advmod"]
        # "Je ne veux rien dire."
        inner = [node for verb in head.all("xcomp") for node in tree.denials(verb) if node.relation == "obj"]
        return [node for node in own if node.text not in others] + inner

    def ask(self, verbs: list[Node]) -> None:
        """A pronoun follows its verb. A noun comes after "est-ce que", or after a bare "être"."""
        tree, head, subject = self.tree, self.head, self.subject
        if not subject or "mark" in head.dependents:
            return
        phrase, pronoun = self._question_phrase(), self._pronoun()
        if phrase is subject:
            if subject.key in ("que", "quoi") and not subject.dependents:
                tree.respell(subject, "que")
                tree.order(subject, tree.add("what", subject))
            tree.order(subject, verbs[0])
        elif pronoun and (pronoun.key not in ("je", "moi") or phrase is head):
            tree.order(phrase, verbs[0], pronoun)
        elif phrase and (phrase is head or (head.key == "être" and phrase.key != "pourquoi")):
            tree.order(phrase, *verbs, subject)
        else:
            tree.order(phrase, *(tree.add(name, head) for name in ("est", "ce", "que")), subject, verbs[0])

    def _question_phrase(self) -> Node | None:
        phrase = self.tree.question_phrase(self.head)
        if phrase is None or (phrase.key == "que" and phrase.relation == "advmod"):  # "ne … que"
            return None
        if phrase.key == "quoi" and phrase.relation == "obj" and not phrase.dependents:
            self.tree.respell(phrase, "que")
        return self.tree.raise_question_phrase(self.head)

    def _pronoun(self) -> Node | None:
        """Returns the weak subject, or the echo of a full one: "le train part-il ?"."""
        for node in self.head.all("nsubj", "expl"):
            is_subject = node is self.subject or node.relation == "nsubj" or node.key in _ECHOES
            if is_subject and node.key in _WEAK_SUBJECTS and not node.dependents:
                return node
        return None


CLAUSES, PHRASES = FrenchCompletion, RomancePhrases

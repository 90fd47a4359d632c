"""The function words of French: "ne … pas", "avoir" or "être", "en train de" and "est-ce que"."""

from treeorder.complete.clause import COPULA, FINITE, NONFINITE, PASSIVE, PERFECT, Clause
from treeorder.complete.growth import INEXPRESSIBLE, Growth, Node
from treeorder.lang.romance.completion import RomanceRules
from treeorder.words.sentence import word_set
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__, "completion")
_WITH_ETRE, _LEADING = _LISTS.words("with_etre"), _LISTS.words("leading_superlatives")
_WEAK_SUBJECTS = word_lists(__file__, "order")["clauses"].words("weak_subjects")
_OF_THE_WHOLE_CLAUSE = (
    "nsubj",
    "csubj",
    "mark",
    "cc",
    "punct",
    "vocative",
    "discourse",
    "parataxis",
    "advcl",
)
_OF_FINITE_VERBS = word_set("Mood Number Person Tense VerbForm")
_NE, _QUE = word_set("ne"), word_set("que")


class FrenchRules(RomanceRules):
    lists = _LISTS

    def can_turn(self, agent: Node | None, patient: Node) -> bool:
        """There is no "par on"."""
        is_nobody = agent is not None and agent.key in ("on", "ce")
        return not is_nobody and patient.key not in ("en", "se") and super().can_turn(agent, patient)

    def recast(self, growth: Growth, node: Node) -> None:
        super().recast(growth, node)
        if (
            node.key in ("que", "qui")
            and node.head
            and node.head.relation == "acl"
            and node.relation == "nsubj"
        ):
            growth.respell(node, "qui")

    def may_share(self, clause: Clause, parent: Clause) -> bool:
        perfect = parent.chain.get(PERFECT)
        is_suited = perfect is None or perfect.key == self.words[self.auxiliary_for(PERFECT, clause)].lemma
        has_clitic = any(
            node.key in self.grammar.weak_words for node in clause.head.all("obj", "iobj", "expl")
        )
        return is_suited and not has_clitic and super().may_share(clause, parent)

    def auxiliary_for(self, role: str, clause: Clause) -> str:
        head = clause.head
        if role != PERFECT or clause.passive or any(other != PERFECT for other in clause.chain):
            return role
        # "Il est sorti", but "il a sorti la poubelle".
        is_movement = head.key in _WITH_ETRE and "obj" not in head.dependents
        return "perfect_of_movement" if is_movement or self._reflexive(clause) else role

    def _reflexive(self, clause: Clause) -> Node | None:
        pronouns = self.grammar.pronouns
        subject = clause.subject or (clause.parent and clause.parent.subject)
        person = pronouns.get(subject.key) if subject else None
        for node in clause.head.all("expl", "obj", "iobj"):
            if (
                node.key in self.grammar.reflexives
                or "Reflex" in node.feats
                or node.token.deprel == "expl:pv"
            ):
                return node
            if person and person.person != "3" and pronouns.get(node.key) == person:
                return node
        return None

    def add_verb_words(self, growth: Growth, clause: Clause) -> None:
        head, parent = clause.head, clause.parent
        # "Il essaie de lire et de comprendre."
        if parent and parent.marker and clause.is_verb and not (clause.subject or "mark" in head.dependents):
            clause.marker = growth.add(self.words[parent.marker.key], head)
        super().add_verb_words(growth, clause)
        perfect = clause.chain.get(PERFECT)
        if perfect and growth.is_added(perfect) and (reflexive := self._reflexive(clause)):
            # "Elle s'est lavée", but "elle s'est lavé les mains".
            if reflexive.relation == "iobj" or any(node is not reflexive for node in head.all("obj")):
                growth.restate(head, add="Gender=Masc|Number=Sing")

    def add_auxiliaries(self, growth: Growth, clause: Clause) -> None:
        if clause.progressive and clause.head.key != "train":
            if clause.is_verb:
                self._put_under_way(growth, clause)
            else:
                growth.warn(INEXPRESSIBLE, clause.head, "has Aspect=Prog, which French shows only on a verb")
        super().add_auxiliaries(growth, clause)

    def _put_under_way(self, growth: Growth, clause: Clause) -> None:
        """As in treebanks, "train" becomes the head of the clause, and the verb its infinitive."""
        verb = clause.head
        moved = [*verb.all(*_OF_THE_WHOLE_CLAUSE), *(n for n in verb.all("conj") if "nsubj" in n.dependents)]
        moved += [node for node in verb.all("advmod") if node.text in self.shown_by["Polarity=Neg"]]
        moved += [
            node
            for node in verb.all("obj", "obl", "advmod")
            if verb.relation == "acl" and node.key in self.grammar.relatives
        ]
        moved += [node for node in (clause.subject, clause.chain.get(PERFECT)) if node]
        agreement = "|".join(pair for pair in verb.feats.pairs if pair.startswith(("Person=", "Number=")))
        train = growth.add_above(self.words["under_way"], verb)
        for node in dict.fromkeys(moved):
            growth.move(node, train, "nsubj" if node.token.deprel == "nsubj:pass" else "")
        growth.restate(verb, _OF_FINITE_VERBS, "VerbForm=Inf", "VERB")
        inner = Clause(verb, True, None)
        inner.form = NONFINITE
        inner.chain = {role: node for role, node in clause.chain.items() if role != PERFECT}
        if clause.passive:
            self.fill(growth, inner, PASSIVE)
            self.hand_over(growth, inner, "", "")
        en, de = growth.add(self.words["en"], train), growth.add(self.words["de"], verb)
        growth.order(en, train, de, *self.verbs_of(inner))
        growth.put_before(de, verb.all(*verb.dependents))
        clause.head, clause.is_verb, clause.passive, clause.turned = train, False, False, False
        clause.chain = {role: node for role, node in clause.chain.items() if role == PERFECT}
        self.fill(growth, clause, COPULA)
        growth.restate(clause.chain[COPULA], add=agreement)

    def denials(self, head: Node) -> list[Node]:
        """ "Non" is an answer, and the "plus" of "plus grand" a comparison."""
        is_graded = "cop" in head.dependents and any(
            n.find("mark", _QUE) or n.find("case", _QUE) for n in head.all("advcl", "obl")
        )
        found = [
            n
            for n in super().denials(head)
            if n.text not in ("non", "ne") and not (n.text == "plus" and is_graded)
        ]
        found = [node for node in found if node.text != "point" or node.relation == "advmod"]
        for verb in head.all("xcomp"):  # "Je ne veux rien dire."
            found += [node for node in super().denials(verb) if node.relation == "obj"]
        return found

    def negate(self, growth: Growth, clause: Clause) -> None:
        head, verbs, denials = clause.head, self.verbs_of(clause), self.denials(clause.head)
        ne = head.find("advmod", _NE)
        is_participle = not clause.chain and clause.form not in (FINITE, NONFINITE)
        if verbs and not (ne or is_participle or any(node.text == "sans" for node in denials)):
            ne = growth.add(self.words["ne"], head)
        pas = None if denials else growth.add(self.words["pas"], head)
        if clause.form == FINITE and verbs:
            growth.order(ne, verbs[0], pas, *verbs[1:])
        else:
            growth.order(clause.marker, ne, pas, *verbs[:1])
        if pas and not clause.is_verb and self.question_phrase(clause) is not head:
            growth.put_before(pas, [head, *head.all("det", "case", "amod", "nummod")])

    def ask(self, growth: Growth, clause: Clause) -> None:
        """A pronoun follows its verb. A noun comes after "est-ce que", or after a bare "être"."""
        head, verbs = clause.head, self.verbs_of(clause)
        subjects = head.all("nsubj", "expl")
        if not clause.subject or (head.find("mark", _QUE) and any(node.key == "ce" for node in subjects)):
            return
        phrase = self._question_phrase(growth, clause)
        pronoun = next((node for node in subjects if self._is_weak_subject(node, clause)), None)
        if phrase is clause.subject:
            if phrase.key in ("que", "quoi") and not phrase.dependents:
                growth.respell(phrase, "que")
                growth.order(phrase, growth.add(self.words["what"], phrase))
            growth.order(phrase, verbs[0])
        elif pronoun and (pronoun.key not in ("je", "moi") or phrase is head):
            growth.order(phrase, verbs[0], pronoun)
        elif phrase and (phrase is head or (head.key == "être" and phrase.key != "pourquoi")):
            growth.order(phrase, *verbs, clause.subject)
        else:
            frame = [growth.add(self.words[name], head) for name in ("est", "ce", "que")]
            growth.order(phrase, *frame, clause.subject, verbs[0])

    def _question_phrase(self, growth: Growth, clause: Clause) -> Node | None:
        phrase = self.question_phrase(clause)
        if phrase is None or (phrase.key == "que" and phrase.relation == "advmod"):  # "ne … que"
            return None
        if phrase.key == "quoi" and phrase.relation == "obj" and not phrase.dependents:
            growth.respell(phrase, "que")
        return self.raise_question_phrase(growth, clause)

    def _is_weak_subject(self, node: Node, clause: Clause) -> bool:
        is_subject = (
            node.relation == "nsubj" or node is clause.subject or node.key in ("il", "elle", "ils", "elles")
        )
        return is_subject and node.key in _WEAK_SUBJECTS and not node.dependents

    def takes_article(self, growth: Growth, node: Node, *, is_one_word: bool) -> bool:
        """ "L'hôtel le plus proche", but "le plus grand hôtel"."""
        if node.relation != "amod":
            return True
        leads = node.key in _LEADING and not node.all("obl", "nmod", "conj")
        growth.order(*((node, node.head) if leads else (node.head, node)))
        return not leads


RULES = FrenchRules

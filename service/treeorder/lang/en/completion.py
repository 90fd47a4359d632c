"""The function words of English: its chain of auxiliaries, "do", "not", "to", articles and "'s"."""

from treeorder.complete.clause import (
    COPULA,
    FINITE,
    MODAL,
    NONFINITE,
    PASSIVE,
    PERFECT,
    PROGRESSIVE,
    REDUCED,
    Clause,
)
from treeorder.complete.growth import INEXPRESSIBLE, Entry, Growth, Node
from treeorder.complete.rules import Rules
from treeorder.errors import quote
from treeorder.lang.en import English
from treeorder.lang.en.forms import takes_ending
from treeorder.lang.en.pronouns import PRONOUN_LEMMAS, PRONOUNS
from treeorder.lang.en.verbs import PAST_MODALS
from treeorder.words.language import Language
from treeorder.words.sentence import word_set
from treeorder.words.word_lists import word_lists

_LISTS, _WORDS = word_lists(__file__, "completion"), word_lists(__file__)
_MASS_NOUNS = _LISTS.words("mass_nouns")
_BEFORE_BARE_VERBS = _LISTS.words("before_bare_verbs")
_BEFORE_RESULTS = _WORDS["verbs"].words("verbs_before_results")
_BEFORE_PARTICIPLES = (
    _WORDS["verbs"].words("verbs_before_gerunds") | _BEFORE_RESULTS | _LISTS.words("before_gerunds")
) - _LISTS.words("before_either")
_MARKS_OF_GERUNDS = _WORDS["verbs"].words("before_gerunds") - {"when", "while"}
_MODALS = _WORDS["clause_order"].words("modals")
_ECHOES = _WORDS["clause_order"].words("echoes") - {"so"}
_NEGATIONS = _WORDS["clitics"].words("negations")
_PLURAL_MODIFIERS = _WORDS["nominals"].words("plural_modifiers")
_TO, _WITH, _ONLY, _FEW = word_set("to"), word_set("with without"), word_set("only just"), word_set("few")
_COMPLEMENTS = ("obj", "iobj", "ccomp", "xcomp")
_MAIN_CLAUSES = word_set("root parataxis ccomp conj")
_TENSE_AND_MOOD = word_set("Mood Tense")


class EnglishRules(Rules):
    lists = _LISTS
    roles = (MODAL, PERFECT, PROGRESSIVE, PASSIVE, COPULA)

    def __init__(self, language: type[Language], grammar: Language | None) -> None:
        super().__init__(language, grammar)
        self._tags = grammar.tags if isinstance(grammar, English) else {}
        self._forms = grammar.forms if isinstance(grammar, English) else None

    def is_verb(self, node: Node) -> bool:
        dependents, key = node.dependents, node.key
        if "obj" in dependents or "iobj" in dependents or key in _MODALS or key in ("be", "do", "have"):
            return True
        if node.token.lemma in PRONOUN_LEMMAS or key in self.question_words:
            return False
        if not _TENSE_AND_MOOD.isdisjoint(node.feats) and not key:
            return "xcomp" in dependents
        known = self._tags.get(key, ())
        if known[:1] == ("VERB",) and "case" not in dependents:
            return "nmod" not in dependents and "amod" not in dependents
        if node.all("case", "nmod", "amod") or not key[:1].isalpha() or not node.token.lemma[0].islower():
            return False
        if known and known[0] != "NOUN":
            # "It is open" and "it will be open" are as good as "it opens", but "it readies" is not.
            is_act = "Voice" in node.feats or "VerbForm" in node.feats or "Aspect=Prog" in node.feats.pairs
            return "VERB" in known and (is_act or "aux" in dependents)
        # A bare singular noun is no predicate, so "ship" is the verb.
        is_clause = node.relation != "root" or node.feats or node.all("nsubj", "aux", "xcomp", "ccomp")
        is_plural = node.feats.get("Number") == "Plur" and "Person" not in node.feats and known
        return bool(is_clause and not is_plural and ("VERB" in known or not known))

    def form_of(self, clause: Clause) -> int:
        head, governor = clause.head, clause.head.head
        if head.find("mark", _TO) or head.find("aux", _TO):
            return NONFINITE
        if head.relation == "xcomp" and governor:
            if not (clause.is_verb or clause.chain or clause.perfect):
                return REDUCED
            # "keep trying", "have it delivered"
            is_participle = clause.progressive or (clause.passive and governor.key in _BEFORE_RESULTS)
            is_bare = not clause.perfect and not clause.chain and not self.infinitive_marker(clause)
            return REDUCED if is_participle and is_bare else NONFINITE
        if clause.subject:
            if head.find("mark", _WITH):
                return REDUCED
            return NONFINITE if head.relation == "ccomp" and governor and governor.key == "let" else FINITE
        if clause.mood or clause.tense == "Fut" or head.token.deprel == "acl:relcl":
            return FINITE
        if head.relation in _MAIN_CLAUSES:
            return REDUCED if (clause.passive or clause.progressive) and not clause.tense else FINITE
        is_gerund = head.find("mark", _MARKS_OF_GERUNDS) or head.relation == "csubj"
        return NONFINITE if clause.chain or clause.perfect or (is_gerund and clause.passive) else REDUCED

    def infinitive_marker(self, clause: Clause) -> Entry | None:
        head, governor = clause.head, clause.head.head
        assert governor
        feats = head.feats
        if head.find("aux", _TO) or feats.get("Tense") in ("Past", "Pres") or "case" in head.dependents:
            return None
        if any(verb.feats.get("VerbForm") in ("Ger", "Part") for verb in self.verbs_of(clause)[:1]):
            return None
        key, is_passive = governor.key, governor.feats.get("Voice") == "Pass"
        if key == "have":
            takes_one = "obj" not in governor.dependents or governor.all("obj")[0].key in self.question_words
        elif key in _BEFORE_BARE_VERBS:  # "is going to rain", "was made to wait"
            is_going = key == "go" and "aux" in governor.dependents and self._is_progressive(governor)
            takes_one = is_going or (is_passive and key != "let")
        else:
            takes_one = key not in _MODALS and key not in _BEFORE_PARTICIPLES
            takes_one = takes_one and (key, head.key) != ("get", "start")
        return self.words["infinitive"] if takes_one else None

    def _is_progressive(self, verb: Node) -> bool:
        return verb.find("aux", self.shown_by["Aspect=Prog"]) is not None

    def recast(self, growth: Growth, node: Node) -> None:
        super().recast(growth, node)
        if node.key == "who" and node.relation == "obl":
            growth.restate(node, add="Case=Acc")

    def may_share(self, clause: Clause, parent: Clause) -> bool:
        if parent.asks:
            return True
        return not clause.negated and not (parent.negated and clause.head.feats)

    def add_verb_words(self, growth: Growth, clause: Clause) -> None:
        head, size = clause.head, len(growth.nodes)
        if clause.tense in ("Imp", "Pqp"):
            clause.tense, clause.perfect = "Past", clause.perfect or clause.tense == "Pqp"
            growth.restate(head, add="Tense=Past")
        if head.key in _MODALS and not head.upos and clause.is_verb and (clause.negated or clause.insists):
            growth.restate(head, upos="AUX")
        if clause.form != REDUCED:
            self._add_auxiliaries(growth, clause)
        negation = head.find("advmod", _NEGATIONS)
        if clause.negated and not self.denials(head):
            negation = growth.add(self.words["negation"], head)
        if clause.form == FINITE and (negation or clause.asks) and self._needs_do(clause, negation):
            self.fill(growth, clause, MODAL, "support")
        if clause.chain:
            self._inflect(growth, clause)
        elif clause.marker:
            growth.restate(head, add="VerbForm=Inf")
        if len(growth.nodes) > size or clause.insists or clause.turned or clause.marker:
            self._arrange(growth, clause, negation)

    def _add_auxiliaries(self, growth: Growth, clause: Clause) -> None:
        head, chain = clause.head, clause.chain
        if clause.mood == "Cnd" or clause.tense == "Fut":
            self._add_modal(growth, clause)
        for role, is_wanted in (
            (PERFECT, clause.perfect),
            (PROGRESSIVE, clause.progressive),
            (PASSIVE, clause.passive),
        ):
            if not is_wanted or role in chain:
                continue
            has_do = MODAL in chain and chain[MODAL].text == "do" and clause.mood != "Imp"
            if has_do or head.key in _MODALS:
                growth.warn(INEXPRESSIBLE, head, f"cannot be {role} beside {'do' if has_do else 'no verb'}")
            else:
                self.fill(growth, clause, role)
        if not clause.is_verb and PASSIVE not in chain:
            self.fill(growth, clause, COPULA)

    def _add_modal(self, growth: Growth, clause: Clause) -> None:
        head = clause.head
        feature, name = ("Mood=Cnd", "conditional") if clause.mood == "Cnd" else ("Tense=Fut", "future")
        sent = clause.chain.get(MODAL) or (head if head.key in _MODALS else None)
        if sent is None and clause.form == FINITE:
            self.fill(growth, clause, MODAL, name)
            return
        for node in (head, *clause.chain.values()):
            if "VerbForm" not in node.feats or node.feats.get("Tense") == "Fut" or "Mood" in node.feats:
                growth.restate(node, _TENSE_AND_MOOD)
        if sent and name == "conditional" and sent.key in PAST_MODALS:
            growth.restate(sent, add="Tense=Past", upos="AUX")
        elif sent is None or sent.text not in self.shown_by[feature]:
            cause = f"the auxiliary {quote(sent.text)}" if sent else "no tense of its own"
            growth.warn(INEXPRESSIBLE, head, f"has {feature}, but a clause with {cause} cannot show it")
            clause.tense = clause.mood = ""

    def _needs_do(self, clause: Clause, negation: Node | None) -> bool:
        head = clause.head
        is_negated = negation is not None and not negation.dependents and not head.find("advmod", _ONLY)
        if not (clause.subject or clause.tense or clause.asks or clause.mood or clause.parent):
            is_plain = head.relation != "acl" and not (clause.chain or "Person" in head.feats)
            clause.mood = "Imp" if is_plain else ""
        if clause.mood == "Imp":
            return is_negated
        is_auxiliary = head.upos == "AUX" or (
            head.key == "do" and not head.upos and not head.all(*_COMPLEMENTS)
        )
        if clause.chain or is_auxiliary or head.key == "be" or head.key in _MODALS or clause.mood == "Sub":
            return False
        # "I hope not" is whole, and its writer has said that the verb is finite.
        if (is_negated and "VerbForm" not in head.feats) or (negation and clause.negated):
            return True
        return (
            clause.asks and clause.subject is not None and self.question_phrase(clause) is not clause.subject
        )

    def _inflect(self, growth: Growth, clause: Clause) -> None:
        modal = clause.chain.get(MODAL)
        if clause.mood == "Imp":
            self.hand_over(growth, clause, "", "Imp")
        elif modal and modal.text != "do":
            is_past = clause.tense == "Past" or modal.feats.get("Tense") == "Past"
            self.hand_over(growth, clause, "Past" if is_past else "", "")
        else:
            self.hand_over(growth, clause, clause.tense or "Pres", clause.mood or "Ind")

    def _arrange(self, growth: Growth, clause: Clause, negation: Node | None) -> None:
        """The subject, the chain, "not" and a question word each have one place."""
        head, verbs = clause.head, self.verbs_of(clause)
        phrase = self._fronted(growth, clause)
        if clause.form != FINITE or not verbs:
            line = [negation, clause.marker or head.find("mark", _TO), *verbs]
        else:
            subject = head.first("expl") or clause.subject
            if clause.mood == "Imp" or head.find("cc", _ECHOES) or head.find("advmod", _ECHOES):
                subject = None
            first, *rest = verbs
            if phrase is subject and phrase:
                line = [subject, first, negation, *rest]
            elif not clause.asks:
                line = [phrase, subject, first, negation, *rest]
            elif growth.options.contractions == "never":
                line = [phrase, first, subject, negation, *rest]
            else:
                line = [phrase, first, negation, subject, *rest]
            if subject and subject.key == "there" and clause.subject not in (subject, phrase):
                line.append(clause.subject)
        growth.order(*line)
        if not clause.is_verb and phrase is not head and (last := next(filter(None, reversed(line)), None)):
            growth.put_before(last, [head, *head.all("det", "case", "amod", "compound", "nummod")])

    def _fronted(self, growth: Growth, clause: Clause) -> Node | None:
        """The phrase that opens a question. A predicate opens an indirect one too: "where it is"."""
        head = clause.head
        if clause.is_verb and not clause.asks:
            return None
        phrase = self.raise_question_phrase(growth, clause) if clause.asks else self.question_phrase(clause)
        if phrase and phrase is not head and phrase.key == "how" and not clause.is_verb:
            if head.upos in ("ADJ", "ADV") or not (
                head.upos or head.all("det", "nmod") or head.feats.get("Definite")
            ):
                growth.order(phrase, head)
                return head
        return phrase if clause.asks or phrase is head else None

    def indefinite_article(self, node: Node) -> Entry | None:
        number = node.feats.get("Number")
        if node.find("amod", _FEW):
            return self.words["indefinite"]
        if (
            number in ("Plur", "Ptan", "Coll")
            or "nummod" in node.dependents
            or node.find("amod", _PLURAL_MODIFIERS)
        ):
            return None
        if self._forms:
            start, end, read, *_ = self._forms.read_phrase(node.token.lemma)
            is_plural = read == "Plur" and number is None and node.token.lemma[start].islower()
            if is_plural or node.token.lemma[start:end].lower() in _MASS_NOUNS:
                return None
        return self.words["indefinite"]

    def mark_possessor(self, growth: Growth, node: Node) -> None:
        owners = [node, *node.all("conj")]
        is_pronoun = node.text in PRONOUNS and node.token.lemma in PRONOUN_LEMMAS
        if node.token.literal is not None:
            is_pronoun = is_pronoun and node.text == PRONOUNS[node.text].determiner
        if is_pronoun or "Poss" in node.feats or any("case" in owner.dependents for owner in owners):
            return
        if node.text.endswith(("'s", "’s", "s'", "s’")):
            return
        growth.put_after(growth.add(self.words["possessor"], node), [node, *node.all("conj", "flat", "nmod")])
        growth.order(node, node.head)

    def grade(self, growth: Growth, node: Node, feature: str) -> None:
        is_short = self._forms.is_short(node.key) if self._forms else takes_ending(node.key)
        if not (node.key and is_short):
            self.add_degree_word(growth, node, feature)


RULES = EnglishRules

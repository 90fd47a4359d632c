"""Where Spanish puts clitics, a question word, and a subject that must follow its verb."""

from treeorder.lang.romance.iberian_clause import IberianClause
from treeorder.lang.romance.traits import Traits
from treeorder.words.word_lists import word_lists

TRAITS = Traits.read(__file__)
_WORDS = word_lists(__file__, "order")["clauses"]
_PRONOUNS = TRAITS.other_pronouns.union(TRAITS.pronouns, TRAITS.relatives, _WORDS.quantifiers)


class SpanishClause(IberianClause):
    traits, words = TRAITS, _WORDS

    def settle(self) -> int:
        draft, verbs = self.draft, self.verbs
        if self.keys[verbs[0]] == "haber" and len(verbs) > 1:
            # No subject or object parts it from its participle.
            between = set(draft.order[self.places[verbs[0]] + 1 : self.places[verbs[1]]]) - {*self.clitics}
            if any(draft.relations[word] in ("nsubj", "obj", "obl") for word in between):
                draft.bind((), verbs[0], verbs[1:2])
        start = super().settle()
        if self.form == "Fin":
            self._place_bare_subject()
            if draft.relations[self.head] == "ccomp" or (self.head == 0 and draft.asks()):
                self._place_question_word(start)
        return start

    def front_question(self) -> bool:
        """Each subject then follows its verb: "¿qué cree usted que quiere Ana?"."""
        if not super().front_question():
            return False
        draft, asking = self.draft, self.asking_part()
        for head, verb in ((0, 0), (self.head, self.verbs[-1])):
            subject = draft.child(head, "nsubj")
            if subject >= 0 and subject != asking and self.places[subject] < self.places[verb]:
                draft.put_after(subject, verb, *([] if head == asking else [head]))
        return True

    def bind_later(self, *, is_denied: bool) -> bool:
        draft, verb, place = self.draft, self.verbs[0], self.places[self.clitics[0]]
        later = [host for host in self.hosts() if self.places[host] < place]
        # A polite command is often labelled as the subjunctive that it is: "dígame".
        is_wish = draft.tokens[verb].feats.get("Mood") == "Sub" and draft.child(self.head, "mark") < 0
        is_command = self.form == "Imp" or (is_wish and place > self.places[verb] and self.head == 0)
        is_negated = any(self.keys[adverb] in TRAITS.negations for adverb in self.adverbs)
        if follows := bool(later) or (is_command and not is_negated) or self.form in ("Inf", "Ger"):
            draft.bind((), later[-1] if later else verb, self.clitics)
        return follows

    def _place_bare_subject(self) -> None:
        """A plural with nothing to determine it follows its verb: "no quedan plazas"."""
        draft, head = self.draft, self.head
        if len(self.subjects) != 1 or self.verbs[-1] != head or draft.child(head, "obj") >= 0:
            return
        token = draft.tokens[subject := self.subjects[0]]
        is_noun = token.upos == "NOUN" if token.upos else token.lemma.islower() and token.key not in _PRONOUNS
        is_bare = is_noun and token.key.isalpha() and not draft.children[subject]
        if is_bare and token.feats.get("Number") == "Plur" and self.places[subject] < self.places[head]:
            draft.put_after(subject, head)

    def _place_question_word(self, start: int) -> None:
        """It comes before the verb, and no subject parts them, unless it asks why or how."""
        draft, places, head, asking = self.draft, self.places, self.head, self.asking_part()
        if asking in (-1, head) or draft.child(head, "mark") >= 0:
            return
        if places[asking] > places[start]:
            draft.put_before(asking, start)
        is_loose, subject = self.keys[asking] == "cómo" or draft.children[asking], draft.child(head, "nsubj")
        if subject >= 0 and not is_loose and places[asking] < places[subject] < places[start]:
            draft.put_after(subject, self.verbs[-1], head)


settle = SpanishClause.settle_all

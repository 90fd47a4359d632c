"""What Spanish and Portuguese share: pronouns, the order among clitics, and the place of negative words."""

from typing import ClassVar

from treeorder.grammar.features import Agreement
from treeorder.lang.romance import Romance
from treeorder.lang.romance.conjugation import Conjugation
from treeorder.lang.romance.roles import DIRECT, INDIRECT, STRESSED, SUBJECT, is_reflexive, role_of
from treeorder.words.sentence import Draft

_DATIVES = ("le", "lhe")


class Iberian(Romance):
    conjugation: ClassVar[Conjugation]

    def conjugate(self, lemma: str, tense: str, number: int) -> str:
        return self.conjugation.conjugate(lemma, tense, number)

    def personal_form(self, draft: Draft, index: int, agreement: Agreement) -> str | None:
        key, role, traits = draft.keys[index], role_of(draft, index), self.traits
        if key not in traits.pronouns or key in traits.never_weak:
            return None
        has_case = draft.child(index, "case") >= 0
        is_governed = has_case or draft.feats[index].get("PrepCase") == "Pre"
        if key in traits.clitics and not has_case:
            role = INDIRECT if key in _DATIVES else DIRECT
        elif role == STRESSED and (
            not is_governed or draft.has_child(index, "case", traits.before_subject_form)
        ):
            role = SUBJECT
        return traits.pronoun(role, agreement, is_reflexive=is_reflexive(draft, index, traits.reflexives))

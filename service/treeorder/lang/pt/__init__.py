"""Portuguese: prepositions fused with what follows, and pronouns hyphenated to their verb."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import ClassVar

from treeorder.lang.pt import conjugation, nominals
from treeorder.lang.romance import Romance, cells
from treeorder.lang.romance.conventions import count_before_noun
from treeorder.lang.romance.grammar import Agreement, Grammar
from treeorder.lang.romance.roles import DIRECT, INDIRECT, STRESSED, clitic_runs, is_reflexive, role_of
from treeorder.tree.model import Convention
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)
_SUBJECT_FORMS = _WORDS["pronouns"].sequence("subjects")
_OBJECT_FORMS = _WORDS["pronouns"].sequence("objects")
_ACCUSATIVES = _WORDS["pronouns"].sequence("accusatives")
_CLITICS = _WORDS["pronouns"].words("clitics")
_BEFORE_LO = _WORDS["pronouns"].mapping("before_lo")
_FUTURE_ENDING = re.compile(r"(?<=r)(?:ei|ás|á|emos|eis|ão|ia|ias|íamos|íeis|iam)$")


class Portuguese(Romance):
    conjunctions: ClassVar[Mapping[str, str]] = {"and": "e", "or": "ou"}
    list_rest = ("mais {}", "mais {}")
    conventions: ClassVar[Mapping[str, Convention]] = {"nummod": count_before_noun}
    infinitive_endings = ("ar", "er", "ir", "or", "ôr")
    contractions = _WORDS.mapping("contractions")
    grammar = Grammar.read(_WORDS["grammar"])

    def conjugate(self, lemma: str, tense: str, number: int) -> str:
        return conjugation.conjugate(lemma, tense, number)

    def decline(self, lemma: str, tag: str, column: int) -> str:
        return nominals.decline(lemma, tag, column)

    def personal_form(self, draft: Draft, index: int, agreement: Agreement) -> str | None:
        key = draft.keys[index]
        if key not in self.grammar.pronouns or key.startswith("você"):
            return None
        role = role_of(draft, index)
        if key in _CLITICS and draft.child(index, "case") < 0:
            role = INDIRECT if key == "lhe" else DIRECT
        if role in (DIRECT, INDIRECT):
            if is_reflexive(draft, index, self.grammar.reflexives) or agreement.person != "3":
                return _OBJECT_FORMS[agreement.slot]
            return _ACCUSATIVES[agreement.column] if role == DIRECT else "lhe" + "s" * (agreement.slot == 5)
        if role == STRESSED and draft.child(index, "case") >= 0:
            if agreement.slot < 2:
                return ("mim", "ti")[agreement.slot]
            if key in self.grammar.reflexives:
                return "si"
        return _SUBJECT_FORMS[agreement.slot].split()[agreement.gender == "Fem"]

    def fit(self, draft: Draft) -> None:
        for index, following in pairwise(draft.order):
            if draft.keys[index] == "us$":
                draft.joined.discard(following)
        for verb, clitics in clitic_runs(draft, _CLITICS):
            # "O" may also be "the one", as in "veja o que falta".
            clitics = [clitic for clitic in clitics if not draft.children[clitic]]
            if clitics and not draft.cells.get(verb, "").endswith(cells.PARTICIPLE):
                _attach(draft, verb, clitics)


def _attach(draft: Draft, verb: int, clitics: list[int]) -> None:
    """ "Enviá-lo", "enviam-no", "enviar-lhe-ei". The words are those of UD, without the hyphens."""
    words = draft.words
    host, first, tail = words[verb], clitics[0], []
    is_future = draft.cells.get(verb, "").startswith((cells.FUTURE, cells.CONDITIONAL))
    if is_future and (ending := _FUTURE_ENDING.search(host)):
        host, tail = host[: ending.start()], [ending[0]]
    if words[first] in _ACCUSATIVES and host.endswith(("r", "s", "z")):
        words[first] = "l" + words[first]
        old = max((old for old in _BEFORE_LO if host.endswith(old)), key=len, default="")
        host = host.removesuffix(old) + _BEFORE_LO[old] if old and not host.endswith("guir") else host[:-1]
    elif words[first] in _ACCUSATIVES and host.endswith(("m", "ão", "õe")):
        words[first] = "n" + words[first]
    elif words[first] == "nos" and host.endswith("mos"):
        host = host[:-1]
    if not tail:
        words[verb] = host
    draft.fused[verb] = "-".join([host, *(words[clitic] for clitic in clitics), *tail])
    draft.fused.update(dict.fromkeys(clitics))


LANGUAGE = Portuguese

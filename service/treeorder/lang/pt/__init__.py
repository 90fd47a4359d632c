"""Portuguese: prepositions fused with what follows, and pronouns hyphenated to their verb."""

import re

from treeorder.lang.pt import clauses
from treeorder.lang.pt.conjugation import PortugueseConjugation
from treeorder.lang.romance import cells
from treeorder.lang.romance.declension import Declension
from treeorder.lang.romance.iberian import Iberian
from treeorder.lang.romance.roles import clitic_runs
from treeorder.words.endings import Endings, Rewrites
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)
_ACCUSATIVES = _WORDS["pronouns"].sequence("accusatives")
_CLITICS = clauses.TRAITS.clitics
_BEFORE_LO = Endings(_WORDS["pronouns"].mapping("before_lo"))
_SHORT_PARTICIPLES = word_lists(__file__, "verbs").mapping("short_participles")
_FUTURE_ENDING = re.compile(r"(?<=r)(?:ei|ás|á|emos|eis|ão|ia|ias|íamos|íeis|iam)$")


class Portuguese(Iberian):
    traits = clauses.TRAITS
    declension = Declension(_WORDS["nominals"], Rewrites(_WORDS["nominals"].mapping("regular_plural")).apply)
    conjugation = PortugueseConjugation(__file__)
    settle = staticmethod(clauses.settle)

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        """Some verbs have two participles: "tinha entregado", but "foi entregue"."""
        key = draft.keys[index]
        if key not in _SHORT_PARTICIPLES or not cell.endswith(cells.PARTICIPLE):
            return super().look_up(draft, index, cell)
        auxiliaries = {draft.keys[c] for c in draft.children[index] if draft.relations[c] in ("aux", "cop")}
        column = cells.PLACES[cell][1]
        if auxiliaries & self.traits.perfect_auxiliaries and auxiliaries.isdisjoint(("ser", "estar")):
            return self.conjugate(key, cells.PARTICIPLE, column)
        return self.decline(_SHORT_PARTICIPLES[key], "ADJ", column)

    def is_fallible(self, lemma: str, row: str, number: int) -> bool:
        if row in cells.NOMINAL_CELLS:
            is_open = "-" in lemma or lemma.endswith("ão") or lemma[-1] not in "aeiouáéêóôãlmrsz"
            return is_open and not lemma.endswith(("ção", "são"))
        return self.conjugation.may_change_stem(lemma, row, number)

    def fit(self, draft: Draft) -> None:
        for verb, clitics in clitic_runs(draft, _CLITICS):
            clitics = [clitic for clitic in clitics if not _heads_phrase(draft, clitic)]
            is_participle = draft.cells.get(verb, "").endswith(cells.PARTICIPLE)
            if clitics and not is_participle and not _joins_next_verb(draft, verb, clitics[0]):
                _attach(draft, verb, clitics)


def _joins_next_verb(draft: Draft, verb: int, clitic: int) -> bool:
    """Between two verbs, Brazil writes a clitic with the second: "vai me ajudar", but "pode-se dizer"."""
    clause, word = draft.heads[verb], draft.words[clitic]
    if draft.relations[verb] != "aux" or word in _ACCUSATIVES:
        return False
    return word != "se" or draft.child(clause, "nsubj") >= 0 or draft.child(clause, "advmod") >= 0


def _heads_phrase(draft: Draft, pronoun: int) -> bool:
    """Returns whether a pronoun heads a phrase, as in "veja o que falta", however the rest hangs."""
    is_demonstrative, following = draft.feats[pronoun].get("PronType") == "Dem", draft.next(pronoun)
    return bool(draft.children[pronoun]) or (is_demonstrative and draft.keys[following] in ("que", "de"))


def _attach(draft: Draft, verb: int, clitics: list[int]) -> None:
    """Joins clitics to their verb: "enviá-lo", "enviar-lhe-ei". Each word is UD's, without a hyphen."""
    words = draft.words
    host, first, tail = words[verb], clitics[0], []
    is_future = draft.cells.get(verb, "").startswith((cells.FUTURE, cells.CONDITIONAL))
    if is_future and (ending := _FUTURE_ENDING.search(host)):
        host, tail = host[: ending.start()], [ending[0]]
    if words[first] in _ACCUSATIVES and host.endswith(("r", "s", "z")):
        words[first] = "l" + words[first]
        host = _BEFORE_LO.change(host) or host[:-1]
    elif words[first] in _ACCUSATIVES and host.endswith(("m", "ão", "õe")):
        words[first] = "n" + words[first]
    elif words[first] == "nos" and host.endswith("mos"):
        host = host[:-1]
    if not tail:
        words[verb] = host
    draft.fuse((verb, *clitics), "-".join([host, *(words[clitic] for clitic in clitics), *tail]))


LANGUAGE = Portuguese

"""Portuguese: prepositions fused with what follows, and pronouns hyphenated to their verb."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import ClassVar

from treeorder.lang.pt import conjugation, nominals
from treeorder.lang.romance import Romance, cells
from treeorder.lang.romance.conventions import count_before_noun
from treeorder.lang.romance.grammar import Agreement, Grammar, pronoun_table
from treeorder.lang.romance.roles import DIRECT, INDIRECT, STRESSED, clitic_runs, is_reflexive, role_of
from treeorder.tree.model import Convention
from treeorder.words.sentence import Draft, word_set

_PRONOUNS = pronoun_table(
    {
        "1 Sing": "eu me",
        "2 Sing": "tu te",
        "3": "ele se lhe você",
        "3 Sing Fem": "ela",
        "1 Plur": "nós nos",
        "2 Plur": "vós vos",
        "3 Plur": "eles vocês",
        "3 Plur Fem": "elas",
    }
)
_REFLEXIVES = word_set("se")
_SUBJECT_FORMS = ("eu eu", "tu tu", "ele ela", "nós nós", "vós vós", "eles elas")
_OBJECT_FORMS = ["me", "te", "se", "nos", "vos", "se"]
_ACCUSATIVES = ("o", "a", "os", "as")
_CLITICS = word_set("me te se nos vos o a os as lhe lhes")
_FUSING = word_set("ele ela eles elas este esta estes estas esse essa esses essas isto isso")
_DISTANT = word_set("aquele aquela aqueles aquelas aquilo")
_CONTRACTIONS = {
    **{
        f"{full} {word}": short + word
        for full, short in (("de", "d"), ("em", "n"))
        for word in _FUSING | _DISTANT
    },
    **{
        f"{full} {o}": short + o
        for full, short in (("de", "d"), ("em", "n"), ("por", "pel"))
        for o in _ACCUSATIVES
    },
    **{f"a {word}": "à" + word[1:] for word in (*_DISTANT, "a", "as")},
    **{f"de {place}": "d" + place for place in ("aqui", "aí", "ali")},
    **{"a o": "ao", "a os": "aos", "com mim": "comigo", "com ti": "contigo", "com si": "consigo"},
    "com nós": "conosco",
}
_FUTURE_ENDING = re.compile(r"(?<=r)(?:ei|ás|á|emos|eis|ão|ia|ias|íamos|íeis|iam)$")
_BEFORE_LO = {"ar": "á", "az": "á", "er": "ê", "ez": "ê", "or": "ô", "ôs": "ô", "air": "aí", "uir": "uí"}


class Portuguese(Romance):
    conjunctions: ClassVar[Mapping[str, str]] = {"and": "e", "or": "ou"}
    list_rest = ("mais {}", "mais {}")
    conventions: ClassVar[Mapping[str, Convention]] = {"nummod": count_before_noun}
    infinitive_endings = ("ar", "er", "ir", "or", "ôr")
    contractions = _CONTRACTIONS
    grammar = Grammar(
        pronouns=_PRONOUNS,
        reflexives=_REFLEXIVES,
        relatives=word_set("que quem qual onde"),
        negations=word_set("não nunca jamais"),
        plural_determiners=word_set("vários ambos diversos"),
        ones=word_set("um uma"),
        singular_below=0,
        prepositions=word_set("a de para por sem em após até com"),
        after_auxiliary={"ter": "Part", "haver": "Part", "ser": "Part", "estar": "Ger", "continuar": "Ger"},
        perfect_auxiliaries=word_set("ter haver"),
        subjunctive_marks=word_set("para sem antes querer esperar pedir precisar recomendar desejar"),
        polite_imperative=Agreement("Masc", "Sing", "3"),
        forbids_in_subjunctive=True,
        has_tenseless_past=True,
        has_personal_infinitive=True,
    )

    def conjugate(self, lemma: str, tense: str, number: int) -> str:
        return conjugation.conjugate(lemma, tense, number)

    def decline(self, lemma: str, tag: str, quarter: int) -> str:
        return nominals.decline(lemma, tag, quarter)

    def personal_form(self, draft: Draft, index: int, agreement: Agreement) -> str | None:
        key = draft.keys[index]
        if key not in _PRONOUNS or key.startswith("você"):
            return None
        role = role_of(draft, index)
        if key in _CLITICS and draft.child(index, "case") < 0:
            role = INDIRECT if key == "lhe" else DIRECT
        if role in (DIRECT, INDIRECT):
            if is_reflexive(draft, index, _REFLEXIVES) or agreement.person != "3":
                return _OBJECT_FORMS[agreement.slot]
            return _ACCUSATIVES[agreement.quarter] if role == DIRECT else "lhe" + "s" * (agreement.slot == 5)
        if role == STRESSED and draft.child(index, "case") >= 0:
            if agreement.slot < 2:
                return ("mim", "ti")[agreement.slot]
            if key in _REFLEXIVES:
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

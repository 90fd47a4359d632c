"""Which cell each verb of a clause takes: the first is finite, and each asks a form of the next."""

from itertools import pairwise
from typing import NamedTuple

from treeorder.grammar.features import UNKNOWN, Agreement
from treeorder.grammar.resolver import Resolver
from treeorder.lang.romance import cells
from treeorder.lang.romance.roles import is_dummy_subject
from treeorder.lang.romance.traits import Traits
from treeorder.tree.model import Features
from treeorder.words.sentence import Draft, word_set

_VERBAL = word_set("VERB AUX")
_FORMS = word_set("Fin Inf Ger Part")
_UNMARKED = {"xcomp": "Inf", "csubj": "Inf", "acl": "Part", "amod": "Part", "advcl": "Ger"}
_NOTHING = Features({})
_AHEAD = (cells.FUTURE, cells.IMPERATIVE, cells.SUBJUNCTIVE)
_BEHIND = (cells.IMPERFECT, cells.PRETERITE, cells.CONDITIONAL, cells.PAST_SUBJUNCTIVE)


class _Choice(NamedTuple):
    """`tense` is one of those in `cells`."""

    tense: str
    agreement: Agreement


class Verbs:
    def __init__(self, draft: Draft, traits: Traits, resolver: Resolver) -> None:
        self._draft, self._traits, self._resolver = draft, traits, resolver
        self._values = traits.table.values
        # For each clause's head, the choices for its first and last verbs, which its conjuncts share.
        self._clauses: dict[int, tuple[_Choice, _Choice]] = {}

    def choose_cells(self) -> list[int]:
        """Returns the nouns whose guessed gender a participle shows."""
        draft, guessed = self._draft, []
        chains: dict[int, list[int]] = {}
        for index, tag in enumerate(draft.tags):
            if tag in _VERBAL and draft.keys[index]:
                chains.setdefault(draft.served_by(index), []).append(index)
        for head in sorted(chains):
            chain = sorted(chains[head], key=lambda verb: (verb == head, draft.places[verb]))
            choices = [self._first(head, chain), *(self._later(head, *pair) for pair in pairwise(chain))]
            self._clauses[head] = choices[0], choices[-1]
            for verb, (tense, agreement) in zip(chain, choices, strict=True):
                draft.cells[verb] = cells.verb_cell(tense, agreement)
                guessed += [agreement.guessed] * (tense == cells.PARTICIPLE)
        return guessed

    def _first(self, head: int, chain: list[int]) -> _Choice:
        draft = self._draft
        form, feats, is_stated = first_form(draft, self._traits, head, chain)
        is_conjunct = not is_stated and draft.relations[head] == "conj"
        if is_conjunct and (shared := self._clauses.get(draft.heads[head])):
            if draft.child(head, "nsubj") < 0:
                tense, agreement = shared[len(chain) == 1]
                return _Choice(tense, agreement.stating(feats, self._values))
            if shared[0].tense in cells.FINITE and shared[0].tense != cells.IMPERATIVE:
                return _Choice(shared[0].tense, self._resolver.own(chain[0]).stating(feats, self._values))
        return self._choose(form, head, chain[0], feats, "")

    def _later(self, head: int, previous: int, verb: int) -> _Choice:
        draft = self._draft
        feats, auxiliary = draft.tokens[verb].feats, draft.keys[previous]
        form = feats.get("VerbForm", "")
        if form not in _FORMS:
            form = self._traits.after_auxiliary.get(auxiliary, "Inf")
            mark = draft.child(head, "mark")
            if mark >= 0 and draft.places[previous] < draft.places[mark] < draft.places[verb]:
                form = "Inf"
            elif draft.tokens[previous].deprel in ("aux:pass", "cop") or feats.get("Voice") == "Pass":
                form = "Part"
            if form == "Inf":
                feats = _NOTHING
        return self._choose(form, head, verb, feats, auxiliary)

    def _choose(self, form: str, head: int, verb: int, feats: Features, auxiliary: str) -> _Choice:
        traits, resolver = self._traits, self._resolver
        if form == "Fin":
            return self._finite(head, resolver.own(verb), feats)
        if form == "Inf":
            stated = feats if traits.has_personal_infinitive else _NOTHING
            return _Choice(cells.INFINITIVE, UNKNOWN.stating(stated, self._values))
        if form == "Ger" or (feats.get("Tense") == "Pres" and feats.get("VerbForm") == "Part"):
            return _Choice(cells.GERUND, UNKNOWN)
        if auxiliary not in traits.perfect_auxiliaries:
            return _Choice(cells.PARTICIPLE, resolver.own(head).stating(feats, self._values))
        # Without a VerbForm, the number that it states is its auxiliary's.
        link = resolver.links.of[head] if verb == head else None
        agreement = resolver.phrase(link.source) if link else UNKNOWN
        return _Choice(
            cells.PARTICIPLE, agreement.stating(feats if "VerbForm" in feats else {}, self._values)
        )

    def _finite(self, head: int, agreement: Agreement, feats: Features) -> _Choice:
        traits, mood, tense = self._traits, feats.get("Mood", ""), feats.get("Tense", "")
        if not mood and traits.needs_subject and head == 0 and self._resolver.links.subjects[0] < 0:
            mood = "" if tense else "Imp"
        elif not mood and head and (subjunctive := self._subjunctive_tense(head, tense)):
            mood, tense = "Sub", subjunctive
        agreement = (traits.polite_imperative if mood == "Imp" else agreement).stating(feats, self._values)
        if mood == "Imp":
            return self._command(head, agreement)
        if not tense and traits.has_tenseless_past and mood == "Ind" and "VerbForm" in feats:
            tense = "Past" if cells.slot_of(agreement) == 5 else ""
        return _Choice(cells.finite_tense(mood, tense or "Pres"), agreement)

    def _command(self, head: int, agreement: Agreement) -> _Choice:
        traits = self._traits
        is_negated = traits.forbids_in_subjunctive and self._draft.has_child(head, "advmod", traits.negations)
        agreement = agreement._replace(number="Plur") if agreement.person == "1" else agreement
        return _Choice(cells.SUBJUNCTIVE if is_negated else cells.IMPERATIVE, agreement)

    def _subjunctive_tense(self, head: int, stated: str) -> str:
        """Returns its Tense if the words around a clause call for the subjunctive, or else ""."""
        draft, traits, governor = self._draft, self._traits, self._draft.heads[head]
        parts = [part for mark in draft.dependents(head, "mark") for part in (mark, *draft.children[mark])]
        marks = {word for part in parts for word in draft.keys[part].split(" ", 2)}
        above = self._clauses[governor][0].tense if governor in self._clauses else ""
        looks_ahead = draft.relations[head] == "advcl" and above in _AHEAD and not stated
        if looks_ahead and len(marks) == 1 and (tense := traits.future_marks.get(min(marks))):
            return tense
        is_governed = draft.relations[head] in ("ccomp", "csubj") and traits.governs_subjunctive(
            draft.keys[governor], (draft.keys[at] for at in draft.dependents(governor, "advmod"))
        )
        is_marked = not marks.isdisjoint(traits.subjunctive_marks) and (
            "que" in marks or marks.isdisjoint(traits.prepositions)
        )
        # "Si bien que" states a result.
        if stated == "Fut" or "si" in marks or not (is_marked or (is_governed and "que" in marks)):
            return ""
        return stated or ("Imp" if traits.shifts_subjunctive and above in _BEHIND else "Pres")


def first_form(draft: Draft, traits: Traits, head: int, chain: list[int]) -> tuple[str, Features, bool]:
    """The VerbForm and features of a clause's first verb, and whether any feature told its form or tense."""
    first = chain[0]
    is_perfect = draft.keys[first] in traits.perfect_auxiliaries or (
        traits.needs_subject and draft.tokens[first].deprel in ("aux", "aux:tense")
    )
    feats = draft.verb_features(first, is_perfect=is_perfect)
    if feats.get("VerbForm") in _FORMS:
        return feats["VerbForm"], feats, True
    if "Mood" in feats or "Person" in feats or feats.get("Tense", "Past") != "Past":
        return "Fin", feats, True
    return _form_by_context(draft, traits, head), feats, "Tense" in feats


def _form_by_context(draft: Draft, traits: Traits, head: int) -> str:
    keys, relation = draft.keys, draft.relations[head]
    if relation == "xcomp":
        is_gerund = traits.after_auxiliary.get(keys[draft.heads[head]]) == "Ger"
        return "Ger" if is_gerund and draft.child(head, "mark") < 0 else "Inf"
    children = draft.children[head]
    if relation == "root" or any(
        draft.relations[c] == "nsubj" or is_dummy_subject(draft, c) for c in children
    ):
        return "Fin"
    has_pronoun = any(keys[c] in traits.relatives and draft.relations[c] != "mark" for c in children)
    is_relative = has_pronoun or draft.tokens[head].deprel == "acl:relcl"
    form = _form_by_marks(traits, relation, _marks(draft, head), is_relative)
    # A verb with an object is no passive: "un billet incluant le repas".
    has_object = any(draft.child(each, "case") < 0 for each in draft.dependents(head, "obj"))
    return "Ger" if form == "Part" and has_object else form


def _marks(draft: Draft, head: int) -> list[str]:
    marks = []
    for child in draft.children[head]:
        if draft.relations[child] in ("mark", "case"):
            marks += [child, *draft.children[child]]
        elif draft.relations[child] == "advmod":  # "antes de"
            marks += draft.dependents(child, "fixed")
    return [draft.keys[mark] for mark in marks]


def _form_by_marks(traits: Traits, relation: str, marks: list[str], is_relative: bool) -> str:
    if marks and marks[-1] in traits.gerund_marks:
        return "Ger"
    if traits.needs_subject and (is_relative or relation == "ccomp"):
        return "Inf"
    if is_relative or "que" in marks:
        return "Fin"
    if marks:
        return "Inf" if any(mark.rpartition(" ")[2] in traits.prepositions for mark in marks) else "Fin"
    return _UNMARKED.get(relation, "Fin")

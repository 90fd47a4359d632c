"""Which cell each verb of a clause takes: the first is finite, and each asks a form of the next."""

from itertools import pairwise
from typing import NamedTuple

from treeorder.lang.romance import cells
from treeorder.lang.romance.agreement import Agreements, stated
from treeorder.lang.romance.grammar import DEFAULT, Agreement, Grammar
from treeorder.lang.romance.roles import is_dummy_subject
from treeorder.tree.model import Features
from treeorder.words.sentence import Draft, word_set

_VERBAL = word_set("VERB AUX")
_FORMS = word_set("Fin Inf Ger Part")
_UNMARKED = {"xcomp": "Inf", "csubj": "Inf", "acl": "Part", "amod": "Part", "advcl": "Ger"}
_NOTHING = Features({})


class _Choice(NamedTuple):
    """`tense` is one of those in `cells`."""

    tense: str
    agreement: Agreement


class Verbs:
    def __init__(self, draft: Draft, grammar: Grammar, agreements: Agreements) -> None:
        self._draft, self._grammar, self._agreements = draft, grammar, agreements
        # For each clause's head, the choices for its first and last verbs, which its conjuncts share.
        self._clauses: dict[int, tuple[_Choice, _Choice]] = {}

    def choose_cells(self) -> None:
        draft = self._draft
        chains: dict[int, list[int]] = {}
        for index, tag in enumerate(draft.tags):
            if tag in _VERBAL and draft.keys[index]:
                is_auxiliary = index > 0 and draft.relations[index] in ("aux", "cop")
                chains.setdefault(draft.heads[index] if is_auxiliary else index, []).append(index)
        for head in sorted(chains):
            chain = sorted(chains[head], key=lambda verb: (verb == head, draft.places[verb]))
            first = last = self._first(head, chain)
            self._take(chain[0], first)
            for previous, verb in pairwise(chain):
                last = self._later(head, previous, verb)
                self._take(verb, last)
            self._clauses[head] = first, last

    def _take(self, verb: int, choice: _Choice) -> None:
        self._draft.cells[verb] = cells.verb_cell(choice.tense, choice.agreement)
        if choice.tense == cells.PARTICIPLE:
            self._agreements.lean_on(choice.agreement)

    def _first(self, head: int, chain: list[int]) -> _Choice:
        draft = self._draft
        form, feats, is_stated = first_form(draft, self._grammar, head, chain)
        is_conjunct = not is_stated and draft.relations[head] == "conj"
        if is_conjunct and (shared := self._clauses.get(draft.heads[head])):
            if draft.child(head, "nsubj") < 0:
                choice = shared[len(chain) == 1]
                return choice._replace(agreement=stated(feats, choice.agreement))
            if shared[0].tense in cells.FINITE and shared[0].tense != cells.IMPERATIVE:
                return _Choice(shared[0].tense, stated(feats, self._subject(head) or DEFAULT))
        return self._choose(form, head, chain[0], feats, "")

    def _later(self, head: int, previous: int, verb: int) -> _Choice:
        draft = self._draft
        feats, auxiliary = draft.tokens[verb].feats, draft.keys[previous]
        form = feats.get("VerbForm", "")
        if form not in _FORMS:
            form = self._grammar.after_auxiliary.get(auxiliary, "Inf")
            mark = draft.child(head, "mark")
            if mark >= 0 and draft.places[previous] < draft.places[mark] < draft.places[verb]:
                form = "Inf"
            elif draft.tokens[previous].deprel in ("aux:pass", "cop") or feats.get("Voice") == "Pass":
                form = "Part"
            if form == "Inf":
                feats = _NOTHING
        return self._choose(form, head, verb, feats, auxiliary)

    def _choose(self, form: str, head: int, verb: int, feats: Features, auxiliary: str) -> _Choice:
        if form == "Fin":
            return self._finite(head, feats)
        if form == "Inf":
            is_personal = self._grammar.has_personal_infinitive
            return _Choice(cells.INFINITIVE, stated(feats, DEFAULT) if is_personal else DEFAULT)
        if form == "Ger" or (feats.get("Tense") == "Pres" and feats.get("VerbForm") == "Part"):
            return _Choice(cells.GERUND, DEFAULT)
        if auxiliary not in self._grammar.perfect_auxiliaries:
            return _Choice(cells.PARTICIPLE, stated(feats, self._agreements.own[head]))
        agreement = self._earlier_object(head, verb)
        return _Choice(cells.PARTICIPLE, stated(feats, agreement) if "VerbForm" in feats else agreement)

    def _earlier_object(self, head: int, verb: int) -> Agreement:
        """French "la carte que j'ai commandée"."""
        draft = self._draft
        if self._grammar.agrees_with_earlier_object and verb == head:
            found = draft.child(head, "obj")
            if found >= 0 and draft.places[found] < draft.places[verb] and draft.keys[found] != "en":
                return self._agreements.own[found]
        return DEFAULT

    def _subject(self, head: int) -> Agreement | None:
        draft = self._draft
        if (
            draft.relations[head] == "advcl"
            and self._grammar.needs_subject
            and draft.child(head, "nsubj") < 0
        ):
            return None
        return self._agreements.subjects[head]

    def _finite(self, head: int, feats: Features) -> _Choice:
        draft, grammar = self._draft, self._grammar
        subject, mood, tense = self._subject(head), feats.get("Mood", ""), feats.get("Tense", "")
        if not mood:
            if grammar.needs_subject and head == 0 and subject is None and not tense:
                mood = "Imp"
            elif tense != "Fut" and self._is_subjunctive(head):
                mood = "Sub"
        if mood == "Imp":
            agreement = stated(feats, grammar.polite_imperative)
            if agreement.person == "1":
                agreement = agreement._replace(number="Plur")
            is_negated = grammar.forbids_in_subjunctive and draft.has_child(head, "advmod", grammar.negations)
            return _Choice(cells.SUBJUNCTIVE if is_negated else cells.IMPERATIVE, agreement)
        agreement = stated(feats, subject or DEFAULT)
        if not tense and grammar.has_tenseless_past and mood == "Ind" and "VerbForm" in feats:
            tense = "Past" if agreement.slot == 5 else ""
        return _Choice(cells.finite_tense(mood, tense or "Pres"), agreement)

    def _is_subjunctive(self, head: int) -> bool:
        draft = self._draft
        marks = {
            word
            for child in draft.children[head]
            if draft.relations[child] == "mark"
            for part in (child, *draft.children[child])
            for word in draft.keys[part].split(" ", 2)
        }
        if draft.relations[head] in ("ccomp", "csubj"):
            marks.add(draft.keys[draft.heads[head]])
        return "que" in marks and not marks.isdisjoint(self._grammar.subjunctive_marks)


def first_form(draft: Draft, grammar: Grammar, head: int, chain: list[int]) -> tuple[str, Features, bool]:
    """The VerbForm and features of a clause's first verb, and whether any feature told its form or tense."""
    feats = draft.tokens[chain[0]].feats
    if len(chain) > 1 and "VerbForm" not in feats:
        feats = Features(_handed_up(draft, grammar, head, chain) | feats)
    if feats.get("VerbForm") in _FORMS:
        return feats["VerbForm"], feats, True
    if "Mood" in feats or "Person" in feats or feats.get("Tense", "Past") != "Past":
        return "Fin", feats, True
    return _form_by_context(draft, grammar, head), feats, "Tense" in feats


def _handed_up(draft: Draft, grammar: Grammar, head: int, chain: list[int]) -> dict[str, str]:
    """Tense and mood stated on the main verb belong to its first auxiliary."""
    feats = draft.tokens[head].feats if chain[-1] == head else _NOTHING
    if "VerbForm" in feats:
        return {}
    moved = {name: feats[name] for name in ("Mood", "Tense", "Person", "Number") if name in feats}
    first = chain[0]
    is_perfect = draft.keys[first] in grammar.perfect_auxiliaries or (
        grammar.needs_subject and draft.tokens[first].deprel in ("aux", "aux:tense")
    )
    if is_perfect and moved.get("Tense") == "Past":
        del moved["Tense"]
    return moved


def _form_by_context(draft: Draft, grammar: Grammar, head: int) -> str:
    keys, relation = draft.keys, draft.relations[head]
    if relation == "xcomp":
        is_gerund = grammar.after_auxiliary.get(keys[draft.heads[head]]) == "Ger"
        return "Ger" if is_gerund and draft.child(head, "mark") < 0 else "Inf"
    marks, is_relative = [], draft.tokens[head].deprel == "acl:relcl"
    for child in draft.children[head]:
        if draft.relations[child] == "nsubj" or is_dummy_subject(draft, child):
            return "Fin"
        if draft.relations[child] in ("mark", "case"):
            marks += [keys[child], *(keys[part] for part in draft.children[child])]
        elif draft.relations[child] == "advmod":  # "antes de"
            marks += [keys[part] for part in draft.children[child] if draft.relations[part] == "fixed"]
        is_relative = is_relative or (keys[child] in grammar.relatives and draft.relations[child] != "mark")
    if relation == "root":
        return "Fin"
    if marks and marks[-1] in grammar.gerund_marks:
        return "Ger"
    if grammar.needs_subject and (is_relative or relation == "ccomp"):
        return "Inf"
    if is_relative or "que" in marks:
        return "Fin"
    if marks:
        return "Inf" if any(mark.rpartition(" ")[2] in grammar.prepositions for mark in marks) else "Fin"
    return _UNMARKED.get(relation, "Fin")

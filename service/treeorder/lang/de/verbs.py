"""Gives each German verb its cell: the finite one agrees with the subject, and each governs the next."""

from collections.abc import Mapping

from treeorder.lang.de.clauses import MODALS, Clause, is_passive
from treeorder.lang.de.forms import CASES
from treeorder.lang.de.nominals import Nominals
from treeorder.lang.fusional.agreement import Agreement, features_of
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

INFINITIVE, PARTICIPLE = "VERB|VerbForm=Inf", "VERB|Tense=Past|VerbForm=Part"
PRESENT_PARTICIPLE, PASSIVE_PARTICIPLE = "VERB|Tense=Pres|VerbForm=Part", PARTICIPLE + "|Voice=Pass"
SUBJUNCTIVES = word_lists(__file__)["verbs"].mapping("subjunctives")
_MOODS = {"Imp": "Imp", "Sub": "Sub", "Cnd": "Sub"}


def choose_verb_cells(draft: Draft, clauses: Mapping[int, Clause], nominals: Nominals) -> None:
    for head, clause in clauses.items():
        first = clauses.get(draft.heads[head]) if draft.relations[head] == "conj" else None
        passive = any(draft.tokens[child].deprel.endswith("subj:pass") for child in draft.children[head])
        for rank, verb in enumerate(clause.verbs):
            feats = draft.tokens[verb].feats
            if feats.get("VerbForm") == "Fin" or (rank == 0 and clause.finite):
                cell = _finite_cell(draft, verb, head, nominals.subject(head), first)
            elif feats.get("VerbForm") in ("Inf", "Part"):
                is_present = feats.get("Tense") == "Pres"
                cell = (
                    INFINITIVE
                    if feats["VerbForm"] == "Inf"
                    else PRESENT_PARTICIPLE
                    if is_present
                    else PARTICIPLE
                )
            elif rank:
                cell = _governed_cell(draft, clause, rank, passive)
            elif first and clause.zu < 0 and not (first.finite and len(first.verbs) == 1):
                cell = draft.cells.get(first.verbs[-1], INFINITIVE)
            else:
                cell = PARTICIPLE if feats.get("Voice") == "Pass" else INFINITIVE
            if (
                cell == PARTICIPLE
                and draft.keys[verb] == "werden"
                and draft.relations[verb] == "aux"
                and head in clause.verbs
            ):
                cell = PASSIVE_PARTICIPLE
            if draft.keys[verb]:
                draft.cells[verb] = cell


def _governed_cell(draft: Draft, clause: Clause, rank: int, passive_subject: bool) -> str:
    verb, governor = clause.verbs[rank], draft.tokens[clause.verbs[rank - 1]]
    is_last = rank == len(clause.verbs) - 1
    if is_last and clause.zu >= 0 and clause.finite:
        return INFINITIVE
    is_lowest_auxiliary = is_last and draft.relations[verb] not in ("aux", "cop")
    passive_subject = (
        passive_subject or draft.tokens[verb].feats.get("Voice") == "Pass"
    ) and is_lowest_auxiliary
    if governor.key in ("haben", "hätten", "sein", "wären") or is_passive(governor, passive_subject):
        # "hat buchen können", "hat kommen lassen"
        takes_verb = draft.keys[verb] == "lassen" and draft.child(verb, "xcomp") >= 0
        return INFINITIVE if (draft.keys[verb] in MODALS and not is_last) or takes_verb else PARTICIPLE
    return INFINITIVE


def _finite_cell(draft: Draft, verb: int, head: int, subject: Agreement | None, first: Clause | None) -> str:
    """Features on a clause's head pass to its finite verb, and those of a first conjunct to the next."""
    feats: Mapping[str, str] = draft.tokens[verb].feats
    key = draft.keys[verb]
    if (
        first
        and first.finite
        and not feats
        and first.verbs[0] in draft.cells
        and draft.child(head, "nsubj") < 0
    ):
        feats = features_of(draft.cells[first.verbs[0]])
    if verb != head and "VerbForm" not in (lent := draft.tokens[head].feats):
        # With "haben" or "sein", the past is already there: it is the perfect.
        is_perfect = key in ("haben", "sein") and draft.tokens[verb].deprel == "aux"
        names = ("Mood",) if is_perfect else ("Mood", "Tense")
        feats = {name: lent[name] for name in names if name in lent} | dict(feats)
    mood = _MOODS.get(feats.get("Mood", ""), "Ind")
    is_past = (
        feats.get("Tense") == "Past" or feats.get("Mood") == "Cnd" or (mood == "Sub" and "Tense" not in feats)
    )
    # Treebanks call "möchte" a present indicative. "Mag" governs few verbs but "sein".
    if key in SUBJUNCTIVES or (
        key == "mögen" and verb != head and not is_past and draft.child(head, "cop") < 0
    ):
        mood, is_past = "Sub", True
    agreement = (subject or Agreement(person="2" if mood == "Imp" else "3")).restated(feats, CASES)
    # No feature can make "ihr gehst" right.
    agreement = subject if subject and subject.person != "3" else agreement
    person, number = agreement.person, agreement.number
    has_polite_subject = subject is not None and (subject.person, subject.number) == ("3", "Plur")
    if (has_polite_subject and person == "2") or feats.get("Polite") == "Form":
        person, number = "3", "Plur"
    tense = "Past" if is_past else "Pres"
    return f"VERB|Mood={mood}|Number={number}|Person={person}|Tense={tense}|VerbForm=Fin"

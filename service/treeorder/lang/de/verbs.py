"""Gives each German verb its cell: the finite one agrees with the subject, and each governs the next."""

from collections.abc import Mapping

from treeorder.grammar.features import Agreement
from treeorder.grammar.resolver import Resolver
from treeorder.lang.de.clauses import MODALS, VerbBracket, is_passive
from treeorder.lang.fusional.cells import features_of
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

INFINITIVE, PARTICIPLE = "VERB|VerbForm=Inf", "VERB|Tense=Past|VerbForm=Part"
SUBJUNCTIVES = word_lists(__file__)["verbs"].mapping("subjunctives")
_MOODS = {"Imp": "Imp", "Sub": "Sub", "Cnd": "Sub"}


def choose_verb_cells(draft: Draft, clauses: Mapping[int, VerbBracket], resolver: Resolver) -> None:
    for head, clause in clauses.items():
        first = clauses.get(draft.heads[head]) if draft.relations[head] == "conj" else None
        for rank, verb in enumerate(clause.verbs):
            if draft.tokens[verb].feats.get("VerbForm") == "Fin" or (rank == 0 and clause.finite):
                cell = _finite_cell(resolver, verb, head, _finite_features(draft, verb, head, first))
            else:
                cell = _other_cell(draft, clause, rank, first)
            is_auxiliary = draft.keys[verb] == "werden" and draft.relations[verb] == "aux"
            if cell == PARTICIPLE and is_auxiliary and head in clause.verbs:
                cell += "|Voice=Pass"  # "worden"
            if draft.keys[verb]:
                draft.cells[verb] = cell


def _other_cell(draft: Draft, clause: VerbBracket, rank: int, first: VerbBracket | None) -> str:
    feats = draft.tokens[clause.verbs[rank]].feats
    if feats.get("VerbForm") == "Part":
        return "VERB|Tense=Pres|VerbForm=Part" if feats.get("Tense") == "Pres" else PARTICIPLE
    if feats.get("VerbForm") == "Inf":
        return INFINITIVE
    if rank:
        return PARTICIPLE if _is_participle(draft, clause, rank) else INFINITIVE
    if first and clause.zu < 0 and not (first.finite and len(first.verbs) == 1):
        return draft.cells.get(first.verbs[-1], INFINITIVE)
    return PARTICIPLE if feats.get("Voice") == "Pass" else INFINITIVE


def _is_participle(draft: Draft, clause: VerbBracket, rank: int) -> bool:
    """Returns whether the verb before this one in the chain asks for a participle."""
    verb, governor = clause.verbs[rank], draft.tokens[clause.verbs[rank - 1]]
    is_last, is_main = rank == len(clause.verbs) - 1, verb == clause.head
    passive = is_main and (clause.passive or draft.tokens[verb].feats.get("Voice") == "Pass")
    # "hat buchen können", "hat kommen lassen", "ist zu zahlen"
    takes_verb = draft.keys[verb] == "lassen" and draft.child(verb, "xcomp") >= 0
    if takes_verb or (clause.zu >= 0 and clause.finite if is_last else draft.keys[verb] in MODALS):
        return False
    return governor.key in ("haben", "hätten", "sein", "wären") or is_passive(governor, passive)


def _finite_features(draft: Draft, verb: int, head: int, first: VerbBracket | None) -> Mapping[str, str]:
    """A conjunct with neither features nor a subject has the first one's tense and mood."""
    is_perfect = draft.keys[verb] in ("haben", "sein") and draft.tokens[verb].deprel == "aux"
    feats = draft.verb_features(verb, is_perfect=is_perfect)
    is_bare = not draft.feats[verb] and draft.child(head, "nsubj") < 0
    return features_of(draft.cells.get(first.verbs[0], "")) if is_bare and first and first.finite else feats


def _finite_cell(resolver: Resolver, verb: int, head: int, feats: Mapping[str, str]) -> str:
    syntax, subject = resolver.syntax, resolver.links.subjects[head]
    mood, key = _MOODS.get(feats.get("Mood", ""), "Ind"), syntax.keys[verb]
    is_past = feats.get("Mood") == "Cnd" or feats.get("Tense", "Past" * (mood == "Sub")) == "Past"
    # Treebanks call "möchte" a present indicative. "Mag" governs few verbs but "sein".
    if key in SUBJUNCTIVES or (
        key == "mögen" and verb != head and not is_past and syntax.child(head, "cop") < 0
    ):
        mood, is_past = "Sub", True
    own = Agreement(number="Sing", person="2" if mood == "Imp" and subject < 0 else "3")
    own = own.updated(resolver.with_conjuncts(subject, verb)) if subject >= 0 else own
    # No feature can make "ihr gehst" or "Sie geht" right.
    found = own if subject >= 0 and own.person != "3" else own.stating(feats, resolver.grammar.table.values)
    is_polite = feats.get("Polite") == "Form" or (own.person, own.number, found.person) == ("3", "Plur", "2")
    number, person = ("Plur", "3") if is_polite else (found.number, found.person)
    return (
        f"VERB|Mood={mood}|Number={number}|Person={person}|Tense={'Past' if is_past else 'Pres'}|VerbForm=Fin"
    )

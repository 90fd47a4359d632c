"""The forms of a clause's verbs: the first may be finite, and each auxiliary decides the next one's form."""

from collections.abc import Set

from treeorder.grammar.resolver import Resolver
from treeorder.lang.en.clauses import VerbChain, find_clauses
from treeorder.lang.en.forms import PAST, PAST_PARTICIPLE, PRESENT_PARTICIPLE, THIRD_SINGULAR
from treeorder.tree.model import Features
from treeorder.words.edits import match_case
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["verbs"]

# A verb's shape: one of these, or a participle's cell.
BASE, FINITE = "base", "finite"

_BE_PARTICIPLES = {PAST_PARTICIPLE: "been", PRESENT_PARTICIPLE: "being"}
PAST_MODALS = {"can": "could", "will": "would", "shall": "should", "may": "might"}
_NOT, _BUT = frozenset({"not", "n't", "never"}), frozenset({"but", "yet"})
_NOMINAL_RELATIONS = frozenset({"csubj", "nsubj", "obj", "obl", "nmod", "compound"})


def inflect_verbs(draft: Draft, resolver: Resolver, active_verbs: Set[str]) -> None:
    """`active_verbs` modify nouns as "departing" does, rather than as "delayed" does."""
    for clause in find_clauses(draft):
        verbs = clause.verbs
        first = verbs[0]
        feats = draft.verb_features(first, is_perfect=draft.keys[first] == "have")
        shape = _stated_shape(feats, "") or _shape_from_context(draft, clause, feats, active_verbs)
        clause.tense = feats.get("Tense") or (clause.parent.tense if clause.parent else None)
        clause.mood = feats.get("Mood")
        if shape == FINITE:
            _write_finite(draft, clause, feats, resolver)
        else:
            _write(draft, first, shape)
        for position in range(1, len(verbs)):
            governed = _governed_shape(draft, clause, position)
            shape = _stated_shape(draft.feats[verbs[position]], governed) or governed
            if shape == FINITE:
                if "VerbForm" in draft.feats[first]:
                    own = VerbChain.of(draft, [verbs[position]], clause.subject)
                    own.tense = draft.feats[verbs[position]].get("Tense")
                    _write_finite(draft, own, draft.feats[verbs[position]], resolver)
                    continue
                shape = governed
            _write(draft, verbs[position], shape)
        clause.shape = shape


def _stated_shape(feats: Features, governed: str) -> str:
    if not feats:
        return ""
    verb_form = feats.get("VerbForm")
    if verb_form == "Inf" or (feats.get("Mood") == "Imp" and not governed):
        return BASE
    if verb_form == "Fin":
        return FINITE
    if verb_form == "Ger":
        return PRESENT_PARTICIPLE
    if verb_form == "Part":
        tense = feats.get("Tense")
        active = governed == PRESENT_PARTICIPLE or feats.get("Aspect") == "Prog"
        return PRESENT_PARTICIPLE if tense == "Pres" or (tense is None and active) else PAST_PARTICIPLE
    return ""


def _governed_shape(draft: Draft, clause: VerbChain, position: int) -> str:
    auxiliary = clause.verbs[position - 1]
    key = draft.keys[auxiliary]
    if draft.key_at(draft.places[clause.verbs[position]] - 1) == "to":  # "is to be paid"
        return BASE
    if key in _LISTS.have or key == "get":
        return PAST_PARTICIPLE
    if key not in _LISTS.be:
        return BASE
    if clause.verbs[position] != clause.head:
        return PRESENT_PARTICIPLE
    is_state = draft.relations[auxiliary] == "cop" and not clause.has_object
    return PAST_PARTICIPLE if clause.passive or is_state else PRESENT_PARTICIPLE


def _shape_from_context(draft: Draft, clause: VerbChain, feats: Features, active_verbs: Set[str]) -> str:
    """The shape of a first verb whose features do not give it."""
    head, parent = clause.head, clause.parent
    relation, tense = draft.relations[head], feats.get("Tense")
    alone = clause.verbs[0] == head
    if clause.mark == "to":
        return BASE
    if relation in ("case", "mark"):  # "including", "based on"
        return PAST_PARTICIPLE if draft.keys[head] in _LISTS.passive_prepositions else PRESENT_PARTICIPLE
    if alone and clause.passive:
        return PAST_PARTICIPLE
    if alone and feats.get("Aspect") == "Prog":
        return PRESENT_PARTICIPLE
    if parent is not None:
        return _shape_of_conjunct(draft, clause, parent, tense)
    if relation == "conj" and draft.relations[draft.heads[head]] == "amod":  # "new or used"
        return PRESENT_PARTICIPLE if draft.keys[head] in active_verbs else PAST_PARTICIPLE
    if clause.subject >= 0:
        if relation == "ccomp" and draft.keys[draft.heads[head]] == "let":
            return BASE
        return PRESENT_PARTICIPLE if clause.mark in ("with", "without", "about", "of") else FINITE
    return _shape_without_subject(draft, clause, feats, active_verbs)


def _shape_without_subject(draft: Draft, clause: VerbChain, feats: Features, active_verbs: Set[str]) -> str:
    head, tense = clause.head, feats.get("Tense")
    relation, alone = draft.relations[head], clause.verbs[0] == head
    if draft.tokens[head].deprel == "acl:relcl":
        return FINITE
    if relation in ("root", "parataxis", "ccomp", "conj") and clause.mark not in _LISTS.before_gerunds:
        return FINITE if tense or "Person" in feats or "Number" in feats else BASE
    if alone and tense == "Past":
        return PAST_PARTICIPLE
    if relation == "xcomp" and not clause.mark:
        return _shape_of_complement(draft, clause, active_verbs)
    if not alone or clause.has_object or tense == "Pres" or relation in _NOMINAL_RELATIONS:
        return PRESENT_PARTICIPLE
    return _shape_of_modifier(draft, clause, active_verbs)


def _shape_of_modifier(draft: Draft, clause: VerbChain, active_verbs: Set[str]) -> str:
    head, relation = clause.head, draft.relations[clause.head]
    if clause.mark in _LISTS.before_participles:
        return PAST_PARTICIPLE
    if relation in ("amod", "acl") and not clause.mark:
        active = draft.keys[head] in active_verbs or _names_difficulty(draft, head)
        return PRESENT_PARTICIPLE if active else PAST_PARTICIPLE
    return PRESENT_PARTICIPLE if relation in ("advcl", "acl") or clause.mark else BASE


def _names_difficulty(draft: Draft, verb: int) -> bool:
    """Returns whether a verb names a difficulty: "we have trouble connecting", not "the problem reported"."""
    noun = draft.heads[verb]
    if draft.keys[noun] not in _LISTS.nouns_before_gerunds or draft.relations[verb] != "acl":
        return False
    return draft.relations[noun] == "root" or draft.keys[draft.heads[noun]] in ("have", "be")


def _shape_of_complement(draft: Draft, clause: VerbChain, active_verbs: Set[str]) -> str:
    """Returns the shape of an xcomp with no "to": "let me know", "keep trying", "have it delivered"."""
    verb, governor = clause.verbs[0], draft.heads[clause.head]
    key, before = draft.keys[governor], draft.order[draft.places[verb] - 1]
    follows_object = before != governor and draft.relations[before] != "advmod"
    if key == "get" and draft.keys[verb] == "start":
        return PAST_PARTICIPLE
    if key in _LISTS.verbs_before_results and (follows_object or key not in _LISTS.verbs_before_gerunds):
        active = clause.has_object or draft.keys[verb] in active_verbs
        if key == "have" and (active or draft.keys[before] in _LISTS.persons):
            return BASE
        return PRESENT_PARTICIPLE if active or (key == "keep" and verb != clause.head) else PAST_PARTICIPLE
    return PRESENT_PARTICIPLE if key in _LISTS.verbs_before_gerunds else BASE


def _shape_of_conjunct(draft: Draft, clause: VerbChain, parent: VerbChain, tense: str | None) -> str:
    """A conjunct with no subject shares the first one's auxiliaries, where it can."""
    shape = parent.shape
    has_subject = clause.subject >= 0
    if clause.verbs[0] != clause.head and shape in (PAST_PARTICIPLE, PRESENT_PARTICIPLE):
        return FINITE if has_subject and len(parent.verbs) > 1 else shape
    if len(parent.verbs) > 1 and has_subject:
        stated_apart = tense and not (tense == "Past" and shape == PAST_PARTICIPLE)
        # "was delayed and needs a gate"
        own_voice = parent.passive and clause.has_object
        if own_voice and draft.keys[parent.verbs[0]] not in _LISTS.be | _LISTS.have:
            return BASE
        if stated_apart or own_voice or _stands_alone(draft, clause, parent):
            return FINITE
    return FINITE if tense and shape == BASE else shape


def _stands_alone(draft: Draft, clause: VerbChain, parent: VerbChain) -> bool:
    """Returns whether a conjunct is finite: "does not fit and is broken", "does not sell but rents"."""
    key = draft.keys[clause.verbs[0]]
    if key == "do" or (key == "be" and draft.keys[parent.verbs[0]] == "do"):
        return True
    if parent.shape != BASE or not draft.has_child(parent.head, "advmod", _NOT):
        return False
    return draft.has_child(clause.head, "cc", _BUT) or "Polarity=Pos" in draft.feats[clause.head].pairs


def _write_finite(draft: Draft, clause: VerbChain, feats: Features, resolver: Resolver) -> None:
    verb = clause.verbs[0]
    key, past = draft.keys[verb], clause.tense == "Past"
    if not key:
        return
    if key in _LISTS.invariant:
        if feats.get("Tense") == "Past" and key in PAST_MODALS and draft.tags[verb] == "AUX":
            draft.words[verb] = PAST_MODALS[key]
        if draft.tags[verb] == "AUX" or key not in ("can", "will") or clause.head != verb:
            return
    if past and key != "be":
        draft.cells[verb] = PAST
        return
    if clause.mood == "Sub":
        if past:
            draft.words[verb] = "were"
        return
    _write_agreeing(draft, clause, feats, resolver)


def _write_agreeing(draft: Draft, clause: VerbChain, feats: Features, resolver: Resolver) -> None:
    verb, key = clause.verbs[0], draft.keys[clause.verbs[0]]
    own = resolver.own(verb).stating(feats, resolver.grammar.table.values)
    # With no subject and no features, a verb is bare.
    is_singular = own.number == "Sing" or (
        not own.number and (own.person or (key == "be" and not clause.mood))
    )
    person = (own.person or "3") if is_singular else "2"
    if key == "be":
        present = {"1": "am", "2": "are", "3": "is"}[person]
        form = ("were" if person == "2" else "was") if clause.tense == "Past" else present
        draft.words[verb] = form if draft.words[verb] == key else match_case(form, draft.words[verb])
    elif person == "3":
        draft.cells[verb] = THIRD_SINGULAR


def _write(draft: Draft, verb: int, shape: str) -> None:
    key = draft.keys[verb]
    if shape == BASE or not key or (key in _LISTS.invariant and draft.tags[verb] == "AUX"):
        return
    if key == "be":
        draft.words[verb] = match_case(_BE_PARTICIPLES[shape], draft.words[verb])
    elif key not in _LISTS.be:
        draft.cells[verb] = shape

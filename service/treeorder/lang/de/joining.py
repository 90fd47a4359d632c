"""What German writes together or apart: "zum", "anzurufen", and "ruft … an"."""

from collections.abc import Mapping
from itertools import pairwise

from treeorder.lang.de.clauses import Clause, takes_bare_infinitive
from treeorder.lang.de.forms import find_verb, particle_of
from treeorder.lang.de.verbs import INFINITIVE
from treeorder.lang.fusional.lexicon import Lexicon
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
REQUIRED = _LISTS["contractions"].mapping("required")
_ALL = REQUIRED | _LISTS["contractions"].mapping("optional")
_OUTSIDE = ("conj", "parataxis", "vocative", "discourse", "ccomp", "advcl", "csubj", "appos")


def contract(draft: Draft, always: bool) -> None:
    """Not where the article points at something: "in dem Hotel, das Sie kennen"."""
    table, words = _ALL if always else REQUIRED, draft.words
    for first, second in pairwise(draft.order):
        if draft.relations[second] != "det" or not (draft.keys[first] and draft.keys[second]):
            continue
        written = table.get(f"{words[first].lower()} {words[second].lower()}")
        if written and draft.tags[first] == "ADP" and not _points(draft, second):
            draft.fused[first], draft.fused[second] = written, None


def _points(draft: Draft, article: int) -> bool:
    clause = draft.child(draft.heads[article], "acl")
    is_restricted = clause >= 0 and draft.child(clause, "nsubj") >= 0 and draft.child(clause, "mark") < 0
    return is_restricted or "Dem" in draft.tokens[article].feats.get("PronType", "")


def place_particles(draft: Draft, lexicon: Lexicon, clauses: Mapping[int, Clause]) -> None:
    """A particle may be a word of the tree, or part of its verb's lemma."""
    owners: list[int] = []
    for head, clause in clauses.items():
        if clause.verbs[-1] != head or head not in draft.cells:
            continue
        verb = find_verb(lexicon, draft.keys[head])
        particle, word = particle_of(verb) if verb else "", draft.words[head]
        particle = particle if word.lower().startswith(particle) else ""
        rest = word[len(particle) :]
        is_second = clause.finite and clause.verbs[0] == head and not clause.subordinate
        apart = [child for child in draft.children[head] if draft.tokens[child].deprel == "compound:prt"]
        has_zu = clause.zu >= 0 and draft.places[clause.zu] == draft.places[head] - 1
        if apart:
            if draft.keys[apart[0]] == particle:
                draft.words[head] = rest
            if not is_second and draft.places[apart[0]] == draft.places[head] - 1 - has_zu:
                draft.joined.update([head, clause.zu] if has_zu else [head])
        elif particle and is_second:
            owners = owners or _clause_owners(draft, clauses)
            draft.words[head] = rest
            draft.trailing[_end_of_clause(draft, head, owners)] = " " + particle
        elif particle and has_zu:
            draft.fused[clause.zu], draft.fused[head] = f"{particle}zu{rest}", None
        elif particle and _implies_zu(draft, head, clauses):
            draft.words[head] = f"{particle}zu{rest}"


def _implies_zu(draft: Draft, head: int, clauses: Mapping[int, Clause]) -> bool:
    """Treebanks keep "anzurufen" as one word, so no token stands for its "zu"."""
    if draft.cells[head] != INFINITIVE:
        return False
    verbs = clauses[head].verbs
    if len(verbs) > 1:
        return draft.keys[verbs[-2]] in ("sein", "haben")
    while draft.relations[head] == "conj" and draft.heads[head] in clauses:
        head = draft.heads[head]
    is_complement = draft.relations[head] in ("xcomp", "ccomp", "advcl", "acl", "csubj")
    return (
        is_complement
        and not clauses[head].finite
        and not takes_bare_infinitive(draft.tokens, draft.children, draft.heads[head], head)
    )


def _clause_owners(draft: Draft, clauses: Mapping[int, Clause]) -> list[int]:
    """For each word, the head of the clause or aside that it stands in."""
    owners = [0]
    for index in range(1, len(draft.heads)):
        head = draft.heads[index]
        stands_apart = index in clauses or (head in clauses and draft.relations[index] in _OUTSIDE)
        owners.append(index if stands_apart else owners[head])
    return owners


def _end_of_clause(draft: Draft, verb: int, owners: list[int]) -> int:
    last = verb
    for place in range(draft.places[verb] + 1, len(draft.order)):
        index = draft.order[place]
        if owners[index] != verb:
            break
        if draft.relations[index] != "punct" or (
            draft.heads[index] != verb and draft.keys[index] not in ",.?!"
        ):
            last = index
    return last

"""What German writes together or apart: "zum", "anzurufen", and "ruft … an"."""

import re
from collections.abc import Mapping
from itertools import pairwise

from treeorder.lang.de.clauses import VerbBracket, takes_bare_infinitive
from treeorder.lang.de.forms import find_verb, particle_of
from treeorder.lang.de.verbs import INFINITIVE
from treeorder.lang.fusional.lexicon import Lexicon
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
REQUIRED = _LISTS["contractions"].mapping("required")
SPOKEN = REQUIRED | _LISTS["contractions"].mapping("optional")
_OUTSIDE = ("conj", "parataxis", "vocative", "discourse", "ccomp", "advcl", "csubj", "appos")


def contract(draft: Draft, always: bool) -> None:
    """Fuses a preposition with its article, unless that points at something: "in dem Hotel, das …"."""
    table, words = SPOKEN if always else REQUIRED, draft.words
    for first, second in pairwise(draft.order):
        if draft.relations[second] != "det" or not (draft.keys[first] and draft.keys[second]):
            continue
        written = table.get(f"{words[first].lower()} {words[second].lower()}")
        if written and draft.tags[first] == "ADP" and not _points(draft, second):
            draft.fuse((first, second), written)


def _points(draft: Draft, article: int) -> bool:
    clause = draft.child(draft.heads[article], "acl")
    is_restricted = clause >= 0 and draft.child(clause, "nsubj") >= 0 and draft.child(clause, "mark") < 0
    return is_restricted or "Dem" in draft.feats[article].get("PronType", "")


def place_particles(draft: Draft, lexicon: Lexicon, clauses: Mapping[int, VerbBracket]) -> None:
    """A particle may be a word of the tree, or part of its verb's lemma."""
    owners: list[int] = []
    for head, clause in clauses.items():
        if clause.verbs[-1] != head or head not in draft.cells:
            continue
        word = draft.words[head]
        particle = _particle_in(word, draft.keys[head], lexicon)
        rest = word[len(particle) :]
        is_second = clause.finite and clause.verbs[0] == head and not clause.subordinate
        has_zu = clause.zu >= 0 and draft.places[clause.zu] == draft.places[head] - 1
        if (apart := _own_particle(draft, head)) >= 0:
            draft.words[head] = rest if draft.keys[apart] == particle else word
            if not is_second and draft.places[apart] == draft.places[head] - 1 - has_zu:
                draft.joined.update([head, clause.zu][: 1 + has_zu])
        elif particle and is_second:
            owners = owners or _clause_owners(draft, clauses)
            draft.words[head] = rest
            draft.trailing[_end_of_clause(draft, head, owners)] = " " + re.sub(
                "^wieder(?=.)", "wieder ", particle
            )
        elif particle and has_zu:
            draft.fuse((clause.zu, head), f"{particle}zu{rest}")
        elif particle and _implies_zu(draft, head, clauses):
            draft.words[head] = f"{particle}zu{rest}"


def _own_particle(draft: Draft, verb: int) -> int:
    return next((child for child in draft.children[verb] if draft.tokens[child].deprel == "compound:prt"), -1)


def _particle_in(form: str, lemma: str, lexicon: Lexicon) -> str:
    verb = find_verb(lemma, lexicon)
    return particle_of(verb) if verb and form.lower().startswith(particle_of(verb)) else ""


def _implies_zu(draft: Draft, head: int, clauses: Mapping[int, VerbBracket]) -> bool:
    """Treebanks keep "anzurufen" as one word, so no token stands for its "zu"."""
    if draft.cells[head] != INFINITIVE:
        return False
    verbs = clauses[head].verbs
    if len(verbs) > 1:
        return draft.keys[verbs[-2]] in ("sein", "haben")
    while draft.relations[head] == "conj" and draft.heads[head] in clauses:
        head = draft.heads[head]
    is_complement = draft.relations[head] in ("xcomp", "ccomp", "advcl", "acl", "csubj")
    is_bare = clauses[head].finite or takes_bare_infinitive(draft.tree, draft.heads[head], head)
    return is_complement and not is_bare


def _clause_owners(draft: Draft, clauses: Mapping[int, VerbBracket]) -> list[int]:
    """Returns, for each word, the head of the clause or aside that it stands in."""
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
        is_own_mark = draft.heads[index] == verb or draft.keys[index] in ",.?!"
        if not (is_own_mark and draft.relations[index] == "punct"):
            last = index
    return last

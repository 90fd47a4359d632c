"""German orders that are grammar: the noun phrase, the verb's place, and the sentence bracket."""

from itertools import pairwise

from treeorder.lang.de.clauses import (
    SUBORDINATING,
    Clause,
    base,
    is_bare,
    read_clauses,
    takes_bare_infinitive,
)
from treeorder.lang.de.function_words import PERSONAL_PRONOUNS
from treeorder.lang.fusional.conventions import MOST_SIBLINGS, is_count
from treeorder.tree.model import Choices, Pair, Tree
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["order"]
_POSTPOSITIONS, _COMPARING = _LISTS.words("postpositions"), _LISTS.words("comparing")
_ASIDES, _RESUMING, _NEVER_FIRST = (_LISTS.words(name) for name in ("asides", "resuming", "never_first"))
_BEFORE_MARKS = _ASIDES | _LISTS.words("before_conjunctions")
_MIDDLE = ("nsubj", "obj", "iobj", "advmod", "expl", "obl")
_PHRASES = (*_MIDDLE, "csubj", "ccomp", "xcomp", "advcl")
_OF_NOUNS = ("case", "det", "nummod", "amod")


def sentence_rules(tree: Tree, root: int) -> list[Pair]:
    pairs: list[Pair] = []
    clauses = read_clauses(tree.tokens, tree.heads, tree.children)
    for head, children in enumerate(tree.children):
        if 0 < len(children) <= MOST_SIBLINGS:
            pairs += _noun_phrase(tree, head)
            if head in clauses:
                pairs += _clause(tree, head, clauses[head])
    return pairs


def _noun_phrase(tree: Tree, noun: int) -> list[Pair]:
    """Preposition, determiner, count or adjective, noun."""
    ranked: list[tuple[int, int]] = [(4, noun)]
    is_noun = tree.tokens[noun].upos in ("NOUN", "PROPN", "")
    for child in tree.children[noun]:
        token = tree.tokens[child]
        relation = base(token)
        if (relation == "case" and token.key not in _POSTPOSITIONS and token.key[:1].isalpha()) or (
            relation == "case" and token.key in ("nach", "aus", "an", "wegen") and _is_only(tree, child)
        ):
            ranked.append((0, child))
        elif relation == "det" and token.key != "was" and (is_noun or tree.tokens[noun].upos == "ADJ"):
            ranked.append((1 if token.key in ("der", "ein") or token.deprel == "det:poss" else 2, child))
        elif is_noun and (relation == "amod" or (relation == "nummod" and is_count(tree, child))):
            ranked.append((3, child))
    return [
        (earlier, later)
        for rank, earlier in ranked
        for next_rank, later in ranked
        if rank < next_rank
        and not (rank == 1 and tree.tokens[later].key in ("all", "alle", "solch", "welch"))
    ]


def _is_only(tree: Tree, marker: int) -> bool:
    """Not "von Anfang an", nor "meiner Meinung nach"."""
    noun = tree.heads[marker]
    others = (
        child for child in tree.children[noun] if child != marker and base(tree.tokens[child]) == "case"
    )
    return next(others, None) is None and tree.tokens[noun].key not in ("meinung", "ansicht", "auffassung")


def _middle_field(tree: Tree, head: int, clause: Clause) -> list[int]:
    """The phrases that the bracket holds. A comparison follows it, and in full trees so may an `obl`."""
    tokens, held = tree.tokens, _MIDDLE if is_bare(tree.tokens, clause) else _MIDDLE[:-1]
    return [
        child
        for child in tree.children[head]
        if base(tokens[child]) in held
        and not any(tokens[word].key in (*_COMPARING, ",") for word in tree.children[child])
    ]


def _right_bracket(tree: Tree, head: int, clause: Clause) -> list[int]:
    """The verbs that close a clause, in order, with a particle and "zu"."""
    tokens, verbs = tree.tokens, clause.verbs
    closing = verbs[:0:-1] if clause.finite and not clause.subordinate else verbs[::-1]
    is_double_infinitive = (
        len(verbs) > 2 and tokens[verbs[0]].key == "haben" and tokens[verbs[1]].key != "werden"
    )
    if is_double_infinitive and clause.subordinate:
        closing = [closing[-1], *closing[:-1]]
    if clause.zu >= 0 and closing:
        closing.insert(0 if clause.finite else -1, clause.zu)
    return [child for child in tree.children[head] if tokens[child].deprel == "compound:prt"] + closing


def _clause(tree: Tree, head: int, clause: Clause) -> list[Pair]:
    tokens, children = tree.tokens, tree.children[head]
    middle, bracket = _middle_field(tree, head, clause), _right_bracket(tree, head, clause)
    predicate = [] if head in clause.verbs else [head, *(c for c in children if base(tokens[c]) in _OF_NOUNS)]
    pairs = list(pairwise(bracket))
    pairs += _from_before_to(tree, head)
    if bracket:
        # "werden lassen", "bestätigt bekommen"
        middle += [
            c
            for c in children
            if base(tokens[c]) == "xcomp"
            and takes_bare_infinitive(tokens, tree.children, head, c)
            and head in bracket
        ]
        pairs += [(phrase, bracket[0]) for phrase in middle + predicate]
        if clause.finite and not clause.subordinate:
            pairs.append((clause.verbs[0], bracket[0]))
    openers = [
        child for child in children if base(tokens[child]) == "mark" and tokens[child].key in SUBORDINATING
    ]
    if clause.subordinate:
        openers = openers or [clause.opener] * (clause.opener >= 0 and clause.opener not in predicate)
        rest = [phrase for phrase in middle + predicate + bracket if phrase not in openers]
        pairs += [
            (opener, phrase)
            for opener in openers
            for phrase in rest
            if tokens[phrase].key not in _BEFORE_MARKS
        ]
    if (clause.subordinate or not clause.finite) and not (
        clause.opener in predicate or _is_degree(tree, clause, head)
    ):
        pairs += _pronouns_first(
            tree, [phrase for phrase in middle + predicate[:1] if phrase != clause.opener], head
        )
    return pairs


def _from_before_to(tree: Tree, head: int) -> list[Pair]:
    tokens = tree.tokens
    marked = [
        (tokens[word].key, child)
        for child in tree.children[head]
        for word in tree.children[child][:MOST_SIBLINGS]
        if base(tokens[word]) == "case"
    ]
    return [
        (start, end)
        for key, start in marked
        if key == "von"
        for other, end in marked
        if other == "bis" and start != end
    ]


def _is_degree(tree: Tree, clause: Clause, head: int) -> bool:
    """ "Wie" may ask how far the predicate holds, and then takes it along: "wie teuer es ist"."""
    return clause.opener >= 0 and tree.tokens[clause.opener].key == "wie" and head not in clause.verbs


def _pronouns_first(tree: Tree, phrases: list[int], head: int) -> list[Pair]:
    """A bare pronoun leads the middle field: the subject, then the objects."""
    tokens = tree.tokens
    bare = [
        p
        for p in phrases
        if p != head and not tree.children[p] and tokens[p].key in (*PERSONAL_PRONOUNS, "man")
    ]
    pairs = []
    for pronoun in bare:
        is_subject = base(tokens[pronoun]) == "nsubj"
        for other in phrases:
            yields = (other not in bare and base(tokens[other]) != "nsubj") or other == head
            if other != pronoun and (is_subject or yields) and tokens[other].key not in _BEFORE_MARKS:
                pairs.append((pronoun, other))
    return pairs


def verb_second(tree: Tree) -> Choices:
    """For each main clause, one set of pairs for each phrase that may stand before its finite verb."""
    choices = {}
    for head, clause in read_clauses(tree.tokens, tree.heads, tree.children).items():
        if clause.finite and not clause.subordinate and 0 < len(tree.children[head]) <= MOST_SIBLINGS:
            choices[head] = [
                _opening(tree, head, clause, first) for first in _first_phrases(tree, head, clause)
            ]
    return choices


def _first_phrases(tree: Tree, head: int, clause: Clause) -> list[int]:
    """-1 stands for none: the verb comes first."""
    tokens, children = tree.tokens, tree.children[head]
    is_predicate = head not in clause.verbs
    if clause.opener >= 0:
        is_modifier = is_predicate and base(tokens[clause.opener]) in _OF_NOUNS
        return [head] if is_modifier else [clause.opener, *[head] * _is_degree(tree, clause, head)]
    phrases = [
        child
        for child in children
        if base(tokens[child]) in _PHRASES
        and tokens[child].key not in _NEVER_FIRST
        and not (tokens[child].key == "es" and base(tokens[child]) == "obj")
    ] + [head] * is_predicate
    has_subject = any(base(tokens[child]) in ("nsubj", "csubj", "expl") for child in children)
    if base(tokens[head]) == "conj" and not has_subject:
        return [-1]
    if not is_bare(tokens, clause):
        # Such a tree may be a question in a statement's order, and its labels may hide a phrase.
        hidden = [child for child in children if base(tokens[child]) in ("nmod", "dep")]
        return [-1] * (not _is_plain_statement(tree, head, clause)) + phrases + hidden
    conditions = [phrase for phrase in phrases if phrase != head and base(tokens[phrase]) == "advcl"]
    is_command = "Imp" in (tokens[clause.verbs[0]].feats.get("Mood"), tokens[head].feats.get("Mood"))
    if is_command:
        return [-1, *conditions, *(phrase for phrase in phrases if tokens[phrase].key == "bitte")]
    if any(tokens[child].key == "?" for child in children):
        return [-1, *conditions]
    return phrases if has_subject and base(tokens[head]) != "advcl" else [-1, *phrases]


def _is_plain_statement(tree: Tree, head: int, clause: Clause) -> bool:
    """Treebanks call the verb of "Warten Sie bitte" an indicative, so "Sie" and "wir" prove nothing."""
    tokens, children = tree.tokens, tree.children[head]
    subjects = [tokens[child].key for child in children if base(tokens[child]) in ("nsubj", "csubj")]
    marks = {tokens[child].key for child in children if base(tokens[child]) == "punct"}
    is_indicative = tokens[clause.verbs[0]].feats.get("Mood") == "Ind"
    return (
        head == 0
        and "." in marks
        and "?" not in marks
        and is_indicative
        and subjects not in ([], ["sie"], ["wir"])
    )


def _opening(tree: Tree, head: int, clause: Clause, first: int) -> list[Pair]:
    tokens, children, verb = tree.tokens, tree.children[head], clause.verbs[0]
    predicate = [] if head in clause.verbs else [head, *(c for c in children if base(tokens[c]) in _OF_NOUNS)]
    front = predicate if first == head else [first] * (first >= 0)
    resumed = first >= 0 and base(tokens[first]) == "advcl"
    rest = []
    for phrase in [child for child in children if base(tokens[child]) in _PHRASES] + predicate:
        key, is_adverb = tokens[phrase].key, phrase != head and base(tokens[phrase]) == "advmod"
        is_free = is_adverb and (
            key in _ASIDES or (resumed and key in _RESUMING) or (first == head and key != "nicht")
        )
        if phrase not in front and not is_free:
            rest.append(phrase)
    middle = [phrase for phrase in rest if phrase == head or base(tokens[phrase]) in _MIDDLE]
    pairs = [(phrase, verb) for phrase in front] + [(verb, phrase) for phrase in rest]
    return pairs + _pronouns_first(tree, middle, head)

"""German orders that are grammar: the noun phrase, the sentence bracket, and the place of the finite verb."""

from functools import partial
from itertools import pairwise, product

from treeorder.lang.de.clauses import SUBORDINATING, VerbBracket, read_clauses, takes_bare_infinitive
from treeorder.lang.de.function_words import PERSONAL_PRONOUNS
from treeorder.order.conventions import MOST_SIBLINGS, by_rank, may_count
from treeorder.tree.model import Choices, Pair, Tree
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)["order"]
_MAY_LEAD, _SET_OFF = _WORDS.asides | _WORDS.before_conjunctions, _WORDS.comparing | {","}
_LIGHT, _ARTICLES = frozenset({*PERSONAL_PRONOUNS, "man"}), _WORDS.before_articles | {"der", "ein"}
_MIDDLE, _CLAUSAL = ("nsubj", "obj", "iobj", "advmod", "expl", "obl"), ("csubj", "ccomp", "xcomp", "advcl")
_OF_NOUNS = ("case", "det", "nummod", "amod")
_PREPOSITION, _ARTICLE, _DETERMINER, _MODIFIER, _NOUN = range(5)
_VERB_FIRST = -1


def sentence_rules(tree: Tree, root: int) -> list[Pair]:
    pairs: list[Pair] = []
    clauses = read_clauses(tree)
    for head, children in enumerate(tree.children):
        if 0 < len(children) <= MOST_SIBLINGS:
            pairs += _noun_phrase(tree, head)
            if head in clauses:
                pairs += _Fields(tree, clauses[head]).pairs() + _from_before_to(tree, head)
    return pairs


def verb_second(tree: Tree) -> Choices:
    """One phrase at most stands before a main clause's finite verb. Each that may has a set of pairs."""
    return {
        head: _Fields(tree, clause).openings()
        for head, clause in read_clauses(tree).items()
        if clause.finite and not clause.subordinate and 0 < len(tree.children[head]) <= MOST_SIBLINGS
    }


def _noun_phrase(tree: Tree, noun: int) -> list[Pair]:
    ranks, tag = {noun: _NOUN}, tree.tokens[noun].upos
    is_noun = tag in ("NOUN", "PROPN", "")
    for child in tree.children[noun]:
        relation, key = tree.relations[child], tree.keys[child]
        if relation == "case" and _is_preposition(tree, key, noun):
            ranks[child] = _PREPOSITION
        elif relation == "det" and key != "was" and (is_noun or tag == "ADJ"):
            is_article = key in _ARTICLES or tree.tokens[child].deprel == "det:poss"
            ranks[child] = _ARTICLE if is_article else _DETERMINER
        elif is_noun and (relation == "amod" or (relation == "nummod" and may_count(tree, child))):
            ranks[child] = _MODIFIER
    return by_rank(ranks)


def _is_preposition(tree: Tree, key: str, noun: int) -> bool:
    """Not the second word of "von Anfang an", nor that of "meiner Meinung nach"."""
    if key in _WORDS.either_side:
        return tree.relations_below(noun).count("case") == 1 and tree.keys[noun] not in _WORDS.opinions
    return key[:1].isalpha() and key not in _WORDS.postpositions


def _from_before_to(tree: Tree, head: int) -> list[Pair]:
    phrases = tree.dependents(head, "obl")
    ends = [phrase for phrase in phrases if "bis" in tree.keys_below(phrase)]
    return [(at, end) for end in ends for at in phrases if at not in ends and "von" in tree.keys_below(at)]


class _Fields:
    """A clause's dependents, by field. `_predicate` is a head that is no verb, with its phrase's words."""

    def __init__(self, tree: Tree, clause: VerbBracket) -> None:
        self._tree, self._clause, self._head, self._keys = tree, clause, clause.head, tree.keys
        self._below = partial(tree.dependents, head := clause.head)
        self._predicate = [] if head in clause.verbs else [head, *self._below(*_OF_NOUNS)]
        # Whether it comes with sparse features, as a template's clause does.
        self._is_bare = "VerbForm" not in tree.tokens[clause.verbs[0]].feats
        # "Wie" may take the predicate along: "wie teuer es ist".
        self._asks_degree = self._predicate and clause.opener >= 0 and tree.keys[clause.opener] == "wie"

    def pairs(self) -> list[Pair]:
        """The verbs that close the clause come after its middle field, and what opens it comes before."""
        clause, predicate = self._clause, self._predicate
        is_main = clause.finite and not clause.subordinate
        bracket = self._right_bracket(is_main)
        middle = self._middle_field(bracket)
        pairs = [*pairwise(bracket), *product(middle + predicate + clause.verbs[:1] * is_main, bracket[:1])]
        if clause.subordinate:
            openers = [mark for mark in clause.marks if self._keys[mark] in SUBORDINATING]
            if not openers and clause.opener >= 0 and clause.opener not in predicate:
                openers = [clause.opener]
            held = [word for word in middle + predicate + bracket if self._keys[word] not in _MAY_LEAD]
            pairs += product(openers, [word for word in held if word not in openers])
        if not (is_main or clause.opener in predicate or self._asks_degree):
            pairs += self._pronouns_first([word for word in middle + predicate[:1] if word != clause.opener])
        return pairs

    def _right_bracket(self, is_main: bool) -> list[int]:
        """Returns the verbs that close the clause, in order, with a particle and "zu"."""
        clause, verbs, tokens = self._clause, self._clause.verbs, self._tree.tokens
        closing = verbs[:0:-1] if is_main else verbs[::-1]
        if clause.subordinate and len(verbs) > 2 and self._keys[verbs[0]] == "haben":
            closing.insert(0, closing.pop())  # "dass er hat kommen können"
        if clause.zu >= 0 and closing:
            closing.insert(0 if clause.finite else -1, clause.zu)
        return [word for word in self._below("compound") if tokens[word].deprel == "compound:prt"] + closing

    def _middle_field(self, bracket: list[int]) -> list[int]:
        """Returns the phrases that the bracket holds. A comparison follows it, as a full tree's `obl` may."""
        tree, head = self._tree, self._head
        phrases = self._below(*_MIDDLE if self._is_bare else _MIDDLE[:-1])
        complements = self._below("xcomp") if head in bracket else []
        held = [phrase for phrase in phrases if _SET_OFF.isdisjoint(tree.keys_below(phrase))]
        return held + [verb for verb in complements if takes_bare_infinitive(tree, head, verb)]

    def _pronouns_first(self, phrases: list[int]) -> list[Pair]:
        """A bare pronoun leads the middle field. As an object it may still follow the subject."""
        tree, keys = self._tree, self._keys
        bare = [word for word in phrases if keys[word] in _LIGHT and not tree.children[word]]
        return [
            (pronoun, other)
            for pronoun, other in product(bare, phrases)
            if other != pronoun and keys[other] not in _MAY_LEAD
            if tree.relations[pronoun] == "nsubj" or not (other in bare or tree.relations[other] == "nsubj")
        ]

    def openings(self) -> list[list[Pair]]:
        """Returns a set of pairs for each phrase that may open a main clause."""
        head, verb, adverbs = self._head, self._clause.verbs[0], self._below("advmod")
        phrases = self._below(*_MIDDLE, *_CLAUSAL) + self._predicate
        in_middle, sets = self._pronouns_first(self._below(*_MIDDLE) + self._predicate[:1]), []
        for first in self._first_phrases():
            front = self._predicate if first == head else [] if first == _VERB_FIRST else [first]
            early = {*front, *(adverb for adverb in adverbs if self._may_precede(adverb, first))}
            pairs = [(word, verb) for word in front] + [(verb, word) for word in phrases if word not in early]
            sets.append(pairs + [pair for pair in in_middle if early.isdisjoint(pair)])
        return sets

    def _first_phrases(self) -> list[int]:
        tokens, keys, head, opener = self._tree.tokens, self._keys, self._head, self._clause.opener
        if opener >= 0:
            return [head] if opener in self._predicate else [opener, head] if self._asks_degree else [opener]
        has_subject, marks = self._below("nsubj", "csubj", "expl"), self._tree.keys_below(head)
        if tokens[head].deprel == "conj" and not has_subject:
            return [_VERB_FIRST]
        never = [word for word in self._below("obj") if keys[word] == "es"]
        phrases = [at for at in self._below(*_MIDDLE, *_CLAUSAL) if keys[at] not in _WORDS.never_first]
        phrases = [phrase for phrase in phrases if phrase not in never] + self._predicate[:1]
        if not self._is_bare:
            # A full tree may be a question in a statement's order, and its labels may hide a phrase.
            phrases += self._below("nmod", "dep")
            return phrases if self._is_plain_statement(marks) else [_VERB_FIRST, *phrases]
        if "?" in marks or "Mood=Imp" in tokens[head].feats.pairs + tokens[self._clause.verbs[0]].feats.pairs:
            return [_VERB_FIRST, *self._below("advcl")]
        return phrases if has_subject and tokens[head].deprel != "advcl" else [_VERB_FIRST, *phrases]

    def _is_plain_statement(self, marks: tuple[str, ...]) -> bool:
        """Treebanks call the verb of "Warten Sie bitte" an indicative, so "Sie" and "wir" prove nothing."""
        subjects = [self._keys[word] for word in self._below("nsubj", "csubj")]
        is_indicative = self._tree.tokens[self._clause.verbs[0]].feats.get("Mood") == "Ind"
        is_closed = self._head == 0 and "." in marks and "?" not in marks
        return is_closed and is_indicative and subjects not in ([], ["sie"], ["wir"])

    def _may_precede(self, adverb: int, first: int) -> bool:
        """Beside the first phrase: "Also, das geht", "Wenn …, dann geht es", "Sehr gut war es"."""
        key = self._keys[adverb]
        resumes = key in _WORDS.resuming and first in self._below("advcl")
        return key in _WORDS.asides or resumes or (first == self._head and key != "nicht")

"""Orders inside an English clause that are grammar, not taste: above all, that of subject and verb."""

from itertools import product

from treeorder.grammar.clauses import Clause
from treeorder.grammar.questions import find_asking
from treeorder.lang.en.asides import aside_in_question, aside_in_statement
from treeorder.lang.en.clauses import auxiliary_rank
from treeorder.order.conventions import MOST_SIBLINGS, head_first, speakers_by_verbs
from treeorder.tree.model import Choices, Pair, Tree
from treeorder.words.sentence import word_set
from treeorder.words.word_lists import word_lists

WORDS = word_lists(__file__)["clause_order"]
_AUXILIARIES, _INVERTING = WORDS.modals | WORDS.auxiliaries, WORDS.echoes | WORDS.inverting
_NEGATIONS = word_lists(__file__)["clitics"].negations
_MAIN_CLAUSES = word_set("root conj parataxis")
_OF_STATEMENTS = word_set("obj aux cop")
_IN_CLAUSE = word_set("nsubj csubj expl aux cop obj iobj xcomp ccomp advmod obl nmod")
# Of question words.
_RANKS = {"nsubj": 0, "obj": 1, "obl": 2, "advmod": 2}


class Clauses:
    """The rules for every clause that has a subject."""

    def __init__(self, tree: Tree) -> None:
        self._tree, self._keys, self._relations = tree, tree.keys, tree.relations
        self._asking = find_asking(tree, WORDS.wh_words)
        self._asks = "Mood=Int" in tree.tokens[0].feats.pairs
        self._heads: set[int] = set()
        for index, relation in enumerate(tree.relations):
            if relation == "expl" or relation == "nsubj":
                self._heads.add(tree.heads[index])
            elif relation == "punct" and "?" in tree.keys[index]:
                self._asks = True

    def pairs(self) -> list[Pair]:
        tree, keys, pairs = self._tree, self._keys, []
        has_echoes, has_commas = not WORDS.echoes.isdisjoint(keys), keys.count(",") > 1
        has_literals = "" in keys
        for head in self._heads:
            if (clause := Clause(tree, head)).outer_subject >= 0:  # Two clauses: "the news is it works".
                continue
            # In "there is a fee", it is "there" that changes places with the verb.
            subject = clause.expletives[0] if clause.expletives else clause.subject
            verb = self._first_auxiliary(head, clause.auxiliaries)
            echo = has_echoes and self._echo(head, subject, verb)
            pairs += echo or self._subject_and_verb(head, subject, verb)
            if head in self._asking:
                pairs += self._higher_first(head, subject) + self._behind_asking_verb(head)
            elif keys[subject] == "there" and clause.subject >= 0 and self._relations[head] in _MAIN_CLAUSES:
                pairs.append((subject, clause.subject))
            if has_commas and not self._asks:
                pairs += aside_in_statement(tree, head, subject, verb)
            elif has_commas and not head and verb >= 0 and head not in self._asking:
                pairs += aside_in_question(tree, head, subject, verb)
            if has_literals and verb >= 0 and verb != head:
                pairs += self._literal_adverb(head, subject, verb)
        return pairs

    def _first_auxiliary(self, head: int, verbs: list[int]) -> int:
        """Returns the verb that a question would put first, or -1."""
        keys = self._keys
        if len(verbs) > 1:
            return min(verbs, key=lambda verb: auxiliary_rank(keys[verb], self._tree.tokens[verb].deprel))
        return verbs[0] if verbs else head if keys[head] == "be" else -1

    def _echo(self, head: int, subject: int, verb: int) -> list[Pair]:
        """As in "so is the gym", "neither do we" and "nor can you park there"."""
        tree, keys = self._tree, self._keys
        if keys[head] in WORDS.echoes and verb >= 0 and self._relations[head] == "conj":
            return [(head, verb), (verb, subject)]
        echoes = [word for word in tree.dependents(head, "advmod", "cc") if keys[word] in WORDS.echoes]
        if len(echoes) != 1 or tree.tokens[echoes[0]].deprel == "cc:preconj":
            return []
        others = set(tree.children[head]).difference(echoes, [subject], tree.dependents(head, "punct", "cc"))
        is_bare = keys[head] in _AUXILIARIES and not others
        if keys[echoes[0]] == "so" and (not is_bare or self._asks or (not head and keys[subject] == "it")):
            return []
        verb = head if is_bare else verb
        return [(echoes[0], verb), (verb, subject)] if verb >= 0 else []

    def _subject_and_verb(self, head: int, subject: int, verb: int) -> list[Pair]:
        keys, relation = self._keys, self._relations[head]
        if verb < 0:
            is_aside = relation == "parataxis" and keys[subject] in WORDS.personal and not self._asks
            return [(subject, head)] if is_aside and keys[head] not in _AUXILIARIES else []
        if head in self._asking:
            return self._after_question_word(head, subject, verb) if keys[subject] in WORDS.personal else []
        if relation not in _MAIN_CLAUSES or self._may_follow_verb(head, subject, verb):
            return []
        words = self._tree.keys_below(head)
        if self._asks:
            # "You want 2 seats?" is a way to check, but a question with "not" is asked as one.
            is_plain = not head and _MAIN_CLAUSES.isdisjoint(self._tree.relations_below(0))
            return [(verb, subject)] if is_plain and not _NEGATIONS.isdisjoint(words) else []
        # A question may lack its mark: "could you please wait", "do you agree".
        is_question = "please" in words
        if keys[verb] == "do":
            is_question = "." not in words and (is_question or _NEGATIONS.isdisjoint(words))
        return [] if is_question or not _INVERTING.isdisjoint(words) else [(subject, verb)]

    def _after_question_word(self, head: int, pronoun: int, verb: int) -> list[Pair]:
        """A noun is free, as in "I know what the fee is" and "I know what is best"; a pronoun is not."""
        if self._is_embedded(head):
            # Only a direct question has a use for "do".
            return [(pronoun, verb)] if self._keys[verb] != "do" else []
        phrases = [phrase for _, phrase in self._asking[head]]
        is_asked = self._asks and not head and pronoun not in phrases
        return [(verb, pronoun)] if is_asked and self._relations[phrases[0]] != "xcomp" else []

    def _may_follow_verb(self, head: int, subject: int, verb: int) -> bool:
        """A noun may follow "be" in a statement: "attached is the bill", "here are your options"."""
        if self._keys[verb] != "be" or self._keys[subject] in WORDS.personal:
            return False
        is_marked = self._tree.dependent(0, "punct") >= 0 or self._tree.dependent(head, "case") >= 0
        return is_marked or verb == head or self._keys[head] in WORDS.places

    def _is_embedded(self, head: int) -> bool:
        """A clause with a mark of its own is quoted."""
        head = self._tree.heads[head] if self._relations[head] == "conj" else head
        return self._relations[head] == "ccomp" and self._tree.dependent(head, "punct") < 0

    def _higher_first(self, head: int, subject: int) -> list[Pair]:
        """Of two question words, only the higher comes before the verb."""
        relations, phrases = self._relations, {phrase for _, phrase in self._asking[head]}
        ranked = sorted((_RANKS[relations[at]], at) for at in phrases if relations[at] in _RANKS)
        if len(ranked) < 2 or ranked[0][0] == ranked[1][0]:
            return []
        first, *others = (phrase for _, phrase in ranked)
        if head in (first, *others) or (first != subject and any(relations[at] != "obl" for at in others)):
            return []
        # Only a phrase that has moved to the front can leave its preposition behind.
        pairs = [(word, other) for other in others for word in self._tree.dependents(other, "case")]
        return pairs + [(first, at) for at in (head, subject) if at != first] + [(head, at) for at in others]

    def _behind_asking_verb(self, head: int) -> list[Pair]:
        """An embedded question word stays behind the verb that asks."""
        verb, is_complement = self._tree.heads[head], self._relations[head] == "ccomp"
        stays = is_complement and self._is_embedded(head) and self._keys[verb] not in WORDS.bridges
        return [(verb, word) for word, _ in self._asking[head]] if stays else []

    def _literal_adverb(self, head: int, subject: int, verb: int) -> list[Pair]:
        """The scorer cannot read a literal. Any adverb fits in "it is ... a date"; "not" has one place."""
        tree, pairs = self._tree, []
        article = tree.dependent(head, "det") if tree.dependent(head, "case") < 0 else -1
        for word in tree.dependents(head, "advmod"):
            is_literal = not (tree.keys[word] or tree.children[word])
            if is_literal and (article >= 0 or tree.tokens[word].lemma in WORDS.adverbs_before_verbs):
                pairs += [(verb, word), (subject, word), (word, head if article < 0 else article)]
        return pairs


def clause_choices(tree: Tree) -> Choices:
    """A statement never opens with its copula: if the subject follows it, the predicate precedes it."""
    choices, verb, subject = speakers_by_verbs(tree), tree.dependent(0, "cop"), tree.dependent(0, "nsubj")
    is_statement = min(verb, subject) > 0 and "." in tree.keys and "?" not in tree.keys
    is_one_clause = is_statement and len(tree.dependents(0, "nsubj", "csubj", "expl", "cop")) == 2
    if is_one_clause and tree.tokens[0].upos != "VERB" and "Mood=Int" not in tree.tokens[0].feats.pairs:
        fronted = [word for word in tree.children[0] if tree.keys[word] in _INVERTING]
        choices.setdefault(0, [[(word, verb)] for word in (subject, 0, *fronted)])
    return choices


def subject_clause_first(tree: Tree, clause: int) -> list[Pair]:
    """Unless "it" holds its place, as in "it helps to ask", or has been dropped from "good to know"."""
    below = tree.relations_below(head := tree.heads[clause])
    is_held = "expl" in below or "nsubj" in below or tree.dependent(clause, "mark") >= 0
    return [] if is_held or _OF_STATEMENTS.isdisjoint(below) else [(clause, head)]


def clause_after_clause(tree: Tree, first: int) -> list[Pair]:
    """A conjunct with a subject of its own follows all that belongs to the clause before it."""
    head = tree.heads[first]
    clauses = [word for word in tree.dependents(head, "conj") if tree.dependent(word, "nsubj") >= 0]
    words = tree.dependents(head, *_IN_CLAUSE) if 0 < len(clauses) <= MOST_SIBLINGS else []
    return [*head_first(tree, first), *product(words, clauses)]


def degree_after_be(tree: Tree, adverb: int) -> list[Pair]:
    """As in "will be partly cloudy". The "rather" of "would rather" is no degree."""
    keys, head = tree.keys, tree.heads[adverb]
    below = {tree.tokens[child].deprel: child for child in tree.children[head]}
    is_wish = keys[adverb] == "rather" and keys[below.get("aux", head)] in ("would", "'d")
    if is_wish or tree.relations[adverb] != "advmod":
        return []
    if "aux:pass" in below:
        return [(below["aux:pass"], adverb)]
    is_adjective = tree.tokens[head].upos in ("ADJ", "") and below.keys().isdisjoint(("det", "case"))
    return [(below["cop"], adverb), (adverb, head)] if is_adjective and "cop" in below else []


def not_before_complement(tree: Tree, adverb: int) -> list[Pair]:
    """A main verb with no auxiliary passes "not" on: "let us not wait", "try not to worry"."""
    if tree.heads[adverb] or tree.keys[0] in _AUXILIARIES or tree.dependents(0, "aux", "cop", "mark"):
        return []
    verbs = tree.dependents(0, "xcomp", "ccomp" if tree.keys[0] == "let" else "")
    if not verbs or tree.tokens[0].feats.get("VerbForm", "Fin") != "Fin":
        return []
    return [*((word, adverb) for word in (0, *tree.dependents(0, "obj"))), (adverb, verbs[-1])]


def back_before_particle(tree: Tree, back: int) -> list[Pair]:
    """As in "turn it back on" and "log back in"."""
    tokens, verb = tree.tokens, tree.heads[back]
    if tree.children[back] or tokens[back].deprel not in ("advmod", "compound:prt"):
        return []
    particles = [at for at in tree.children[verb] if tokens[at].deprel == "compound:prt" and at != back]
    return [(verb, back), (back, particles[0])] if particles else []

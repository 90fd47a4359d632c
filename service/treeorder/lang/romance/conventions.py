"""Orders that hold in every French, Spanish and Portuguese sentence, as pairs of words."""

import re
from itertools import pairwise

from treeorder.lang.romance.traits import ORDINAL, Traits
from treeorder.tree.model import Convention, Pair, Token, Tree
from treeorder.words.word_lists import WordLists

_CODE = re.compile(r"0\d+|\d+[A-Z]\d*|[A-Z]{1,3}-?\d+")
_SINGULAR_COUNT = re.compile(r"[-−]?[01](?:[.,]\d+)?")
_COMPLEMENTS = frozenset({"obl", "nmod", "xcomp", "ccomp", "obj"})
# A determined noun is seldom counted in hundreds: "votre vol 714", but "vos 2 billets".
_DIGITS_OF_A_LABEL = 3


class Conventions:
    """`words` is the `phrases` table of a language's `order.toml`."""

    def __init__(self, words: WordLists, traits: Traits) -> None:
        self._words, self._months, self._table = words, traits.months, traits.table
        self._ranks, self._indefinite = words.ranks("auxiliaries"), words.articles - words.definite_articles

    def rules(self) -> dict[str, Convention]:
        phrases = {"det": self._determiners, "nummod": self._numerals, "amod": self._adjectives}
        return {**phrases, "aux": self._verbs, "cop": self._verbs}

    def _determiners(self, tree: Tree, first: int) -> list[Pair]:
        """ "Tout", the article, other determiners, and then the rest of the phrase."""
        words, keys, noun = self._words, tree.keys, tree.heads[first]
        determiners = tree.dependents(noun, "det")
        fixed = [word for word in determiners if keys[word] not in words.floating_determiners]
        if not fixed or tree.tokens[noun].upos in ("ADP", "ADV", "VERB"):
            return []
        pairs = [(determiner, noun) for determiner in fixed]
        opener = next((word for word in fixed if keys[word] in words.articles), fixed[0])
        if keys[opener] in words.before_count:
            return pairs
        later = tree.dependents(noun, "amod", "nummod")
        if len(determiners) > 1 and keys[opener] in words.articles:
            later += [word for word in determiners if keys[word] not in words.articles]
        pairs += [(word, opener) for word in fixed if word != opener and keys[word] in words.before_article]
        return pairs + [(opener, word) for word in later if keys[word] not in words.before_article]

    def _numerals(self, tree: Tree, numeral: int) -> list[Pair]:
        """A count comes before its noun and a label after it: "2 quais", "le quai 12"."""
        noun = tree.tokens[head := tree.heads[numeral]]
        is_common = noun.upos == "NOUN" or (not noun.upos and noun.lemma[:1].islower())
        is_alone = tree.relations_below(head).count("nummod") == 1
        counts = self._is_count(tree, numeral, head) if is_common and is_alone else None
        if not counts:
            return [] if counts is None else [(head, numeral)]
        pairs, early = [(numeral, head)], self._words.before_count
        for adjective in tree.dependents(head, "amod"):
            pairs.append((adjective, head) if tree.keys[adjective] in early else (numeral, adjective))
        return pairs

    def _is_count(self, tree: Tree, numeral: int, noun: int) -> bool | None:
        """Returns None where either is possible, as in "les 2 lignes" and "les lignes 2 et 3"."""
        value, key = tree.tokens[numeral].lemma, tree.keys[noun]
        if key in self._months:
            return len(value) <= 2 or bool(ORDINAL.fullmatch(value))
        if ORDINAL.fullmatch(value):
            return None
        determiners = [tree.tokens[word] for word in tree.dependents(noun, "det")]
        shown = (d.feats.get("Number", "Plur" * (d.key in self._table.plural_modifiers)) for d in determiners)
        number = tree.tokens[noun].feats.get("Number") or next(filter(None, shown), None)
        is_one = value.isalpha() and self._table.counts.of_text(value) == "one"
        is_one = is_one or _SINGULAR_COUNT.fullmatch(value) is not None
        if number == "Sing":
            return None if is_one or key in self._words.measures or not value.isalnum() else False
        if number == "Plur":
            return None if determiners or tree.children[numeral] or value.isupper() else True
        return self._looks_counted(tree, value, noun, determiners, is_one)

    def _looks_counted(self, tree: Tree, value: str, noun: int, before: list[Token], is_one: bool) -> bool:
        """Whether a number counts a noun whose own number nothing shows. `before` has its determiners."""
        words = self._words
        if _CODE.fullmatch(value) or value.isupper():
            return False
        if not before or tree.keys[noun] in words.measures or value.isalpha():
            return True
        is_label = before[0].key in words.articles or is_one or len(value) >= _DIGITS_OF_A_LABEL
        return not (is_label and words.before_count.isdisjoint(tree.keys_below(noun)))

    def _adjectives(self, tree: Tree, first: int) -> list[Pair]:
        keys, noun, pairs = tree.keys, tree.heads[first], []
        determiners = [keys[word] for word in tree.dependents(noun, "det")]
        is_indefinite = not self._indefinite.isdisjoint(determiners)
        for adjective in tree.dependents(noun, "amod") if tree.tokens[noun].upos in ("", "NOUN") else ():
            if not determiners and keys[adjective] in self._table.plural_modifiers:
                pairs.append((adjective, noun))  # "Plusieurs" stands in for a determiner.
            elif self._follows(tree, adjective, is_indefinite, bool(determiners)):
                pairs.append((noun, adjective))
        return pairs

    def _follows(self, tree: Tree, adjective: int, is_indefinite: bool, is_determined: bool) -> bool:
        """An adjective follows its noun, unless it is one of those that may lead and has no complement."""
        words, key, feats = self._words, tree.keys[adjective], tree.tokens[adjective].feats
        if not key.isalpha() or feats.get("NumType") == "Ord" or key in words.before_count:
            return False
        # An indefinite noun is new, so its adjective mostly classifies it. Only a few praise or rank it.
        classifies = is_indefinite and words.leads_if_indefinite and key not in words.leads_if_indefinite
        if classifies or not _COMPLEMENTS.isdisjoint(tree.relations_below(adjective)):
            return True
        if key in words.leads_if_definite:
            return is_indefinite or not is_determined
        # With features, the scorer is fit to choose a literary order.
        return "Number" not in feats and "Gender" not in feats and key not in words.may_lead

    def _verbs(self, tree: Tree, first: int) -> list[Pair]:
        """The finite auxiliary, the others as each governs the next, and then the main verb."""
        tokens, head = tree.tokens, tree.heads[first]
        auxiliaries = tree.dependents(head, "aux", "cop")
        pairs = [(auxiliary, head) for auxiliary in auxiliaries if tokens[auxiliary].deprel != "cop"]
        if len(pairs) < len(auxiliaries) and tokens[head].upos != "VERB":
            pairs = []  # A predicate may open its clause.
        ranked = sorted((self._rank(tokens[at]), at) for at in auxiliaries) if auxiliaries[1:] else ()
        # Two finite ones are of two clauses: "est-ce que vous avez".
        return pairs + [(a, b) for (rank, a), (later, b) in pairwise(ranked) if rank < later and later[0]]

    def _rank(self, auxiliary: Token) -> tuple[bool, bool, bool, int]:
        feats, is_last = auxiliary.feats, auxiliary.deprel in ("cop", "aux:pass", "aux:caus")
        form = feats.get("VerbForm", "Fin" if "Mood" in feats or "Person" in feats else "")
        return form != "Fin", is_last, form in ("Part", "Ger"), self._ranks.get(auxiliary.key, 0)

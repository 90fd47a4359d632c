"""A language's closed list of words, and the words that show a feature already."""

from collections import defaultdict
from inspect import getfile

from treeorder.tree.labels import split_features
from treeorder.tree.model import Features, Token
from treeorder.words.language import Language
from treeorder.words.word_lists import WordLists, word_lists


class Vocabulary:
    """`lists` is the language's `completion.toml`, over the defaults of this folder's.

    `words` are the only ones that can be added, by name. `grammar` is None for a bundle that only orders.
    """

    def __init__(self, language: type[Language], grammar: Language | None) -> None:
        defaults, own = (word_lists(file, "completion").table for file in (__file__, getfile(language)))
        self.lists = lists = WordLists(defaults | own)
        self.language, self.grammar = language, grammar
        self.words = {name: _read_word(written) for name, written in lists.mapping("words").items()}
        self.shown_by: dict[str, frozenset[str]] = defaultdict(frozenset)
        self.shown_by |= {feature: frozenset(words) for feature, words in language.function_words.items()}
        self.negative = self.shown_by["Polarity=Neg"] | lists.also_negative
        self.articles = self.shown_by["Definite=Def"] | self.shown_by["Definite=Ind"]
        self.infinitives, self.markers = lists.sequence("infinitives"), lists.by_word("markers")
        self.sentence_adverbs = {frozenset(words.split()) for words in lists.sentence_adverbs}
        self.adverb_parts = lists.sentence_adverbs.union(*self.sentence_adverbs)


def _read_word(written: str) -> Token:
    """Reads "lemma TAG relation Name=Value|Name=Value". A lemma writes its spaces as underscores."""
    lemma, upos, deprel, *pairs = written.split()
    feats = Features(dict(split_features("".join(pairs))))
    return Token(0, lemma.replace("_", " "), deprel, upos, feats, None, "", 0)

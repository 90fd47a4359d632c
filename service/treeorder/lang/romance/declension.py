"""The regular feminine and plural of nouns, adjectives, determiners, pronouns and numerals."""

from collections.abc import Callable

from treeorder.words.endings import Endings
from treeorder.words.word_lists import WordLists

_FUNCTION_WORDS = ("DET", "PRON", "NUM")


class Declension:
    """The table `nominals` of a language's `words.toml`. `plural` is the rule for words that it lacks."""

    def __init__(self, lists: WordLists, plural: Callable[[str], str] = lambda word: word + "s") -> None:
        self._closed, self._alone = lists["closed"].sequences(), lists["closed_alone"].sequences()
        self._invariable, self._open = lists.word_sets("invariable"), lists.sequence("open_function_words")
        self._feminines = {tag: Endings(lists["feminines"].mapping(tag)) for tag in ("ADJ", "NOUN")}
        self._plurals, self._plural = Endings(lists.mapping("plurals")), plural
        self._plural_only = lists.sequence("plural_function_words")

    def decline(self, lemma: str, tag: str, column: int) -> str:
        row = (tag != "DET" and self._alone.get(lemma)) or self._closed.get(lemma)
        if row and tag != "NOUN":
            return row[column % 2 if tag == "NUM" else column]
        if tag in _FUNCTION_WORDS and lemma.endswith(self._plural_only):
            return lemma[:-2] + ("as" if column % 2 else "os")
        if tag in _FUNCTION_WORDS and (tag == "NUM" or not lemma.endswith(self._open)):
            return lemma
        if lemma in self._invariable.get("DET" if tag == "PRON" else tag, ()):
            return lemma
        if column % 2:
            lemma = self._feminines["ADJ" if tag == "ADJ" else "NOUN"].change(lemma) or lemma
        return self._plurals.change(lemma) or self._plural(lemma) if column > 1 else lemma

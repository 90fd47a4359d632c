"""Chinese: all but its lists is learned from the treebank, which has no spaces."""

from collections.abc import Mapping
from typing import ClassVar

from treeorder.words.any_language import AnyLanguage
from treeorder.words.word_lists import word_lists


class Chinese(AnyLanguage):
    conjunctions: ClassVar[Mapping[str, str]] = {"and": "和", "or": "或"}
    function_words = word_lists(__file__)["function_words"].sequences()
    list_rest = ("另外{}个", "另外{}个")
    list_comma = "、"
    sentence_gap = ""


LANGUAGE = Chinese

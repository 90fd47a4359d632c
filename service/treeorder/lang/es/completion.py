"""Spanish completion is all data."""

from treeorder.lang.romance.iberian_completion import IberianRules
from treeorder.words.word_lists import word_lists


class SpanishRules(IberianRules):
    lists = word_lists(__file__, "completion")


RULES = SpanishRules

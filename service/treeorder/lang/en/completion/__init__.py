"""The function words that English adds. Their list is `completion.toml`."""

from treeorder.lang.en.completion.clauses import EnglishCompletion
from treeorder.lang.en.completion.phrases import EnglishPhrases

CLAUSES, PHRASES = EnglishCompletion, EnglishPhrases

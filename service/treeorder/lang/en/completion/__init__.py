"""The function words that English adds. Their list is `completion.toml`."""

from treeorder.lang.en.completion.clauses import EnglishClause
from treeorder.lang.en.completion.phrases import EnglishPhrases

CLAUSES, PHRASES = EnglishClause, EnglishPhrases

"""All that is particular to Portuguese completion is in `completion.toml`."""

from treeorder.lang.romance.completion import IberianClause, RomancePhrases

CLAUSES, PHRASES = IberianClause, RomancePhrases

"""All that is particular to Spanish completion is in `completion.toml`."""

from treeorder.lang.romance.completion.iberian import IberianClauses
from treeorder.lang.romance.completion.phrases import RomancePhrases

CLAUSES, PHRASES = IberianClauses, RomancePhrases

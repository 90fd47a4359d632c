"""Spanish tables are learned as for any Romance language."""

from treeorder_export.lang.romance.words import learn

__all__ = ["learn"]

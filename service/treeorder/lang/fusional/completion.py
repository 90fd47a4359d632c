"""What the completion of German and Russian shares."""

from treeorder.complete.clauses import ClauseCompletion
from treeorder.complete.editable import Node
from treeorder.lang.fusional.government import Government
from treeorder.lang.fusional.lexicon import Lexicon


class FusionalCompletion(ClauseCompletion):
    @property
    def lexicon(self) -> Lexicon | None:
        return getattr(self.vocabulary.grammar, "lexicon", None)

    def tag_of(self, node: Node) -> str:
        if node.token.lemma[0].isupper():
            return "NOUN"
        lexicon = self.lexicon
        return next((tag for tag in ("VERB", "ADJ", "NOUN") if lexicon and lexicon.find(node.key, tag)), "")

    def lacks_that(self) -> bool:
        """A clause can do without one, as is meant by a treebank, which states its verbs' forms."""
        is_sparse = all("VerbForm" not in verb.feats for verb in (self.head, *self.auxiliaries))
        return is_sparse and super().lacks_that()

    def has_passive(self) -> bool:
        """Only an accusative becomes a subject, so not the object of "helfen"."""
        government: Government | None = getattr(self.vocabulary.grammar, "government", None)
        return government is None or government.case(self.head.key, "obj", "") == "Acc"

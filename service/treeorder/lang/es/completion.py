"""Spanish completion: the "a" before a person who is an object."""

from treeorder.complete.editable import Node
from treeorder.lang.romance.completion import IberianCompletion, RomancePhrases
from treeorder.words.word_lists import word_lists

_ENDINGS = word_lists(__file__, "completion").sequence("endings_of_persons")


class SpanishPhrases(RomancePhrases):
    def takes_a(self, node: Node, verb: str) -> bool:
        """A particular person does: "busco a mi médico", but "busco un médico"."""
        lists, feats, noun = self.lists, node.feats, node.text.partition(" ")[0]
        if verb in lists.never_personal or self.is_personal(node):
            return False
        if node.key in lists.pronouns_of_persons or super().takes_a(node, verb):
            return True
        if node.upos == "PROPN" or (not node.upos and node.token.lemma[:1].isupper()):
            if kind := feats.get("NameType") or feats.get("Animacy"):
                return kind in ("Prs", "Giv", "Sur", "Anim", "Hum")
            return verb in lists.verbs_of_persons or noun in lists.given_names
        is_person = noun in lists.persons or (noun.endswith(_ENDINGS) and noun not in lists.things)
        determiners = {at.text for at in node.all("det", "nummod", "nmod") if "case" not in at.dependents}
        if verb in lists.verbs_of_definite_persons:
            determiners &= self.vocabulary.shown_by["Definite=Def"]
        return bool(determiners) and (is_person or feats.get("Animacy") in ("Anim", "Hum"))


CLAUSES, PHRASES = IberianCompletion, SpanishPhrases

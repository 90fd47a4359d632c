"""English articles, "'s", and "more" or "most"."""

from treeorder.complete.editable import Node
from treeorder.complete.phrases import PhraseCompletion
from treeorder.lang import en
from treeorder.lang.en.forms import takes_ending
from treeorder.lang.en.pronouns import PRONOUN_LEMMAS, PRONOUNS
from treeorder.words.word_lists import word_lists

_PLURAL_MODIFIERS = word_lists(en.__file__, "agreement")["words"].plural_modifiers


class EnglishPhrases(PhraseCompletion):
    def is_personal(self, node: Node) -> bool:
        is_pronoun = node.key in PRONOUNS and node.token.lemma in PRONOUN_LEMMAS
        return is_pronoun and node.upos in ("", "PRON") and node.key != "mine"

    def indefinite_article(self, node: Node) -> str:
        """Plurals and mass nouns take none, whether or not they say what they are."""
        if node.find("amod", {"few"}):
            return "indefinite"
        noun, lemma, grammar = node.text, node.token.lemma, self.vocabulary.grammar
        is_simple = lemma.isalpha() and lemma[-1] != "s"
        if isinstance(grammar, en.English) and not (is_simple and grammar.forms.is_noun(noun)):
            start, end, read, *_ = grammar.forms.read_phrase(lemma)
            if read == "Plur" and "Number" not in node.feats and lemma[start : start + 1].islower():
                return ""
            noun = lemma[start:end].lower()
        is_bare = noun in self.lists.mass_nouns or node.find("amod", _PLURAL_MODIFIERS)
        return "" if is_bare else super().indefinite_article(node)

    def mark_possessor(self, node: Node) -> None:
        """A pronoun has a form of its own, and a value may bring its mark: "your", "Ada's"."""
        tree, is_pronoun = self.tree, node.text in PRONOUNS and node.token.lemma in PRONOUN_LEMMAS
        if is_pronoun and (node.key or node.text == PRONOUNS[node.text].determiner):
            return
        is_marked = node.text.endswith(("'s", "’s", "s'", "s’"))
        if not (is_marked or any("case" in owner.dependents for owner in node.all("conj"))):
            tree.put_after(tree.add("possessor", node), [node, *node.all("conj", "flat", "nmod")])
            tree.order(node, node.head)

    def grade(self, node: Node, feature: str) -> Node:
        grammar = self.vocabulary.grammar
        is_short = grammar.forms.is_short if isinstance(grammar, en.English) else takes_ending
        return node if node.key and is_short(node.key) else super().grade(node, feature)

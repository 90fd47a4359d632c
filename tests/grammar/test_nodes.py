from hypothesis import given
from hypothesis import strategies as st

from treeorder.grammar.sentences.nodes import NO_WORD, Node
from treeorder.tree.model import Features


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=20))
def test_no_repair_breaks_the_tree(moves):
    rest = ("w", "", "w", "w", "X", Features({}), "root", 1.0, None, NO_WORD, NO_WORD, NO_WORD)
    words = [Node((), at, at, at + 1, *rest) for at in range(6)]
    for word, head in [*((at, at - 1) for at in range(1, 6)), *moves]:
        words[word].attach(words[head], "dep")
        assert word == head or words[word].head is words[head]
    (root,) = reached = [word for word in words if not word.head]
    for word in reached:
        reached += word.children
    assert (len(reached), set(reached), root.deprel) == (6, set(words), "root")

import ast
import inspect
from importlib import import_module
from pkgutil import walk_packages

import pytest

from treeorder import lang
from treeorder.words.word_lists import WordLists


def test_a_list_is_an_attribute():
    lists = WordLists({"modals": "can may", "marks": ["as if"], "stems": {"Te": "a b", "Ba": "c"}})
    assert (lists.modals, lists.marks) == ({"can", "may"}, {"as if"})
    assert lists.by_word("stems") == {"a": "Te", "b": "Te", "c": "Ba"}
    with pytest.raises(AttributeError, match="no word list called 'nouns'"):
        _ = lists.nouns


def test_every_list_that_a_module_names_exists():
    """A list is read at first use, so a slip in a rare rule would otherwise wait for a request."""
    missing = []
    for found in walk_packages(lang.__path__, "treeorder.lang."):
        module = import_module(found.name)
        for node in ast.walk(ast.parse(inspect.getsource(module))):
            if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                lists = vars(module).get(node.value.id)
                if isinstance(lists, WordLists) and not hasattr(lists, node.attr):
                    missing.append(f"{found.name}: {node.value.id}.{node.attr}")
    assert missing == []

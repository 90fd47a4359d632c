from hypothesis import given
from hypothesis import strategies as st

from treeorder.bundle.packed import PackedMap, Paradigms

TEXT = st.text("abé 語", max_size=4)


@given(st.dictionaries(TEXT, TEXT, max_size=40), st.text("abé 語\t\n", max_size=6))
def test_a_packed_map_answers_as_a_dict_does(entries, other):
    packed = PackedMap(entries)
    assert {key: packed.get(key) for key in entries} == entries
    assert packed.get(other) == entries.get(other, "")


def test_paradigms_put_the_commonest_cell_first():
    paradigms = Paradigms({"Past": {"go": "went"}, "Plur": {"go": "goes", "ox": "oxen"}})
    assert list(paradigms.of("go")) == [("Plur", "goes"), ("Past", "went")]
    assert [paradigms.form("ox", cell) for cell in ("Plur", "Past", "Dual")] == ["oxen", None, None]

import pytest

from treeorder import TreeOrderError


@pytest.mark.parametrize(
    "template",
    [
        "[root available [nsubj {x}] [cop be] [advmod now] [punct .]]",
        "[root send [nsubj I] [aux have] [obj {x}] [obl Ada [case to]] [punct .]]",
        "[root add Tense=Past [nsubj we] [obj {x} [nmod Oslo [case from]]] [obl {y} [case to]] [punct .]]",
    ],
)
@pytest.mark.parametrize("length", [4, 60])
def test_a_long_list_stands_where_a_short_one_does(fill, template, length):
    items = ["A", "B", *(f"M{number}" for number in range(length - 3)), "Z"]
    short, long = (fill(template, {"x": x, "y": [*"PQRST"]}, n_best=3) for x in (["A", "B", "Z"], items))
    whole = f"{', '.join(items[:-1])}, and Z"
    assert long.text == short.text.replace("A, B, and Z", whole)
    assert (long.confidence, long.violated) == (short.confidence, [])
    assert len(long.alternatives) == len(short.alternatives)
    assert sorted(long.order) == list(range(1, len(short.order) + 2 * (length - 3) + 1))


def test_a_list_inside_each_item(fill):
    result = fill("[root {x} [amod {y:or}]]", {"x": ["cups", "jugs", "pots", "pans"], "y": [*"ABCD"]})
    assert result.text.count("A, B, C, or D") == 4
    assert result.violated == []


def test_branches_that_are_built_and_dropped_count_against_the_limit(fill):
    template = "[root {x} [amod? {x} [amod? {x} [nmod {gone}]] [nmod {gone}]]]"
    with pytest.raises(TreeOrderError) as caught:
        fill(template, {"x": ["a"] * 80})
    assert caught.value.code == "too_many_tokens"

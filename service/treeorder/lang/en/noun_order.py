"""Orders inside an English noun phrase that are grammar, not taste."""

import re
from itertools import pairwise, product

from treeorder.lang.en.forms import UNIT_SYMBOLS
from treeorder.order.conventions import MOST_SIBLINGS, head_first
from treeorder.tree.model import Pair, Tree
from treeorder.words.word_lists import word_lists

_WORDS, _NOMINALS = word_lists(__file__)["noun_order"], word_lists(__file__)["nominals"]
_MEASURES = UNIT_SYMBOLS | _WORDS.measures | _NOMINALS.uncounted
ADJECTIVE_RANKS = _WORDS.ranks("adjectives")
_PREMODIFIERS = frozenset({"compound", "amod"})
_IN_COMPOUNDS = _PREMODIFIERS | {"nmod", "flat", "conj"}
# A name may follow a noun: "the poet Keats".
_COMPOUNDS = frozenset({("NOUN", "NOUN"), ("NOUN", "PROPN"), ("PROPN", "PROPN")})
# A modifier's relation, and those of the word that a hyphen joins to it: "well-known", "long-haul".
_HYPHENATED = {
    "amod": ("nummod", "compound", "obl", "amod", "advmod"),
    "compound": ("nummod", "compound", "amod"),
}
# "B12", "14C" and "007", but not "3rd" or "5k".
_CODE = re.compile(r"[A-Za-z]{1,3}[0-9]+[A-Za-z]?|[0-9]+[A-Ja-j]|0[0-9]+")


def place_numeral(tree: Tree, numeral: int) -> list[Pair]:
    """A count precedes its noun and any "more"; a number that names something follows."""
    keys, noun = tree.keys, tree.heads[numeral]
    if tree.tokens[noun].lemma in _WORDS.months or _is_label(tree, noun, numeral):
        pairs = [(noun, numeral)]
    else:
        after = (word for word in tree.children[noun] if keys[word] in _WORDS.after_counts)
        pairs = [(numeral, word) for word in after if word != numeral and not tree.children[word]]
    # A preposition comes first, "at gate 7", unless a question strands it: "which 2 days for?".
    for word in tree.dependents(noun, "case"):
        is_preposition = keys[word].isalpha() and keys[word] not in _WORDS.postpositions
        if is_preposition and _WORDS.asking.isdisjoint(tree.keys_below(noun) + tree.keys_below(numeral)):
            pairs.append((word, noun))
    return pairs


def order_adjectives(tree: Tree, adjective: int) -> list[Pair]:
    """Opinion, size, age, colour, material: "a lovely little old red brick house"."""
    ranked = sorted(
        (ADJECTIVE_RANKS[tree.keys[word]], word)
        for word in tree.dependents(tree.heads[adjective], "amod")
        if tree.keys[word] in ADJECTIVE_RANKS and not tree.children[word]
        if tree.tokens[word].feats.get("Degree", "Pos") == "Pos"
    )
    return [(first, second) for (rank, first), (later, second) in pairwise(ranked) if rank < later]


def bare_noun_first(tree: Tree, first: int) -> list[Pair]:
    """With no preposition, article or comma, a noun's noun is a compound: "the energy supply"."""
    head, tokens = tree.heads[first], tree.tokens
    nouns = [
        noun
        for noun in tree.dependents(head, "nmod")[:MOST_SIBLINGS]
        if tokens[noun].deprel == "nmod"
        and _IN_COMPOUNDS.issuperset(tree.relations_below(noun))
        and (tokens[noun].upos, tokens[head].upos) in _COMPOUNDS
        and len(tree.keys[noun]) > 1
        and _WORDS.times_from_now.isdisjoint((tree.keys[noun], *tree.keys_below(noun)))
        # A name may be followed by another, as in "Austin Texas", but then it has no article.
        and (tokens[head].upos == "NOUN" or tree.dependent(head, "det") >= 0)
    ]
    # A second preposition is the noun's own, though it hangs from the head.
    if not nouns or tree.relations_below(head).count("case") > 1:
        return []
    return [*product(_openers(tree, head), nouns), *product(nouns, [head])]


def name_in_one_piece(tree: Tree, first: int) -> list[Pair]:
    """No article or phrase stands inside a name: "the Eiffel Tower in Paris"."""
    head, pairs = tree.heads[first], head_first(tree, first)
    if len(pairs) < len(tree.children[head]) <= MOST_SIBLINGS:
        pairs += product(_openers(tree, head), [head])
        pairs += product(tree.dependents(head, "flat"), tree.dependents(head, "conj", "appos", "acl"))
    return pairs


def adjective_after_noun(tree: Tree, first: int) -> list[Pair]:
    """An adjective with a complement follows its noun: "a room fit for two", but "the best room in town"."""
    if {"a", "an"}.isdisjoint(tree.keys_below(tree.heads[first])):
        return []
    return [
        (tree.heads[first], adjective)
        for adjective in tree.dependents(tree.heads[first], "amod")
        for noun in tree.dependents(adjective, "obl", "nmod")
        if (link := tree.dependent(noun, "case")) >= 0
        and tree.keys[link] not in _WORDS.postpositions
        and tree.keys[link].isalpha()
        and "-" not in (*tree.keys_below(adjective), *tree.keys_below(noun), *tree.keys_below(link))
    ]


def numeral_after_name(tree: Tree, numeral: int) -> list[Pair]:
    """As in "Charles III" and "World War II"."""
    name = tree.heads[numeral]
    is_bare = tree.relations[numeral] in ("nummod", "amod", "dep") and not tree.children[numeral]
    if not (is_bare and tree.tokens[numeral].lemma.isupper() and tree.tokens[name].lemma.istitle()):
        return []
    return [(word, numeral) for word in (name, *tree.dependents(name, "flat"))]


def _openers(tree: Tree, noun: int) -> list[int]:
    """A noun's article or owner."""
    return [
        word
        for word in tree.dependents(noun, "det", "nmod")
        if tree.keys[word] in ("the", "a", "an") or tree.tokens[word].deprel == "nmod:poss"
    ]


def ago_after_noun(tree: Tree, ago: int) -> list[Pair]:
    return [(tree.heads[ago], ago)] if tree.relations[ago] == "case" else []


def whole_before_part(tree: Tree, preposition: int) -> list[Pair]:
    """With one comma, a subject's of-phrase can only open the clause: "of the 30 rooms, 4 are free"."""
    part = tree.heads[whole := tree.heads[preposition]]
    if tree.relations[part] != "nsubj" or tree.relations_below(part) != ("nmod",):
        return []
    commas = [child for child in tree.children[whole] if tree.keys[child] == ","]
    return [(whole, commas[0]), (whole, part)] if len(commas) == 1 else []


def range_from_start(tree: Tree, preposition: int) -> list[Pair]:
    """A range of numbers runs "from 4 to 9", though a train may go "to Rome from Paris"."""
    start = tree.heads[preposition]
    for end in tree.children[tree.heads[start]] if _is_number(tree, start) else ():
        link = tree.dependent(end, "case")
        if end != start and link >= 0 and tree.keys[link] in _WORDS.range_ends and _is_number(tree, end):
            return [(start, end)]
    return []


def _is_number(tree: Tree, word: int) -> bool:
    return tree.tokens[word].lemma.lstrip("-−$£€")[:1].isdigit() or tree.dependent(word, "nummod") >= 0


def scale_after_degrees(tree: Tree, first: int) -> list[Pair]:
    """As in "5 degrees Celsius"."""
    if tree.keys[noun := tree.heads[first]] not in ("degree", "degrees"):
        return []
    words = tree.dependents(noun, "compound")
    return [(noun, word) for word in words if tree.tokens[word].lemma.lower() in _WORDS.scales]


def hyphen_inside_modifier(tree: Tree, mark: int) -> list[Pair]:
    """The hyphen of "a 10-minute timer" or "a well-known name" never joins the modifier to its noun."""
    head = tree.heads[mark]
    count, unit = tree.dependent(head, "nummod"), tree.dependent(head, "compound")
    if tree.relations[mark] != "punct":
        return []
    if count >= 0 and unit >= 0 and tree.keys[unit] in _MEASURES and not tree.children[unit]:
        # All three hang from the noun, so its article must keep out of them.
        return [(count, mark), (mark, unit), *((word, count) for word in tree.dependents(head, "det"))]
    deprel = tree.tokens[head].deprel
    relations = ("nummod",) if deprel.endswith(":unmarked") else _HYPHENATED.get(deprel, ())
    part = next((part for relation in relations if (part := tree.dependent(head, relation)) >= 0), -1)
    is_joined = part >= 0 and tree.keys_below(head).count("-") == 1 and _takes_hyphen(tree, head, part)
    return [(part, mark), (mark, head)] if is_joined else []


def hyphens_after_particle(tree: Tree, particle: int) -> list[Pair]:
    """Two hyphens make one word of a particle and its phrase: "up-to-date", "out-of-date"."""
    for noun in tree.dependents(particle, "obl", "nmod") if "-" in tree.keys else ():
        if (link := tree.dependent(noun, "case")) >= 0 and {"case", "punct"} >= {*tree.relations_below(noun)}:
            marks = [
                at for word in (particle, noun, link) for at in tree.children[word] if tree.keys[at] == "-"
            ]
            if len(marks) == 2:
                return list(pairwise((particle, marks[0], link, marks[1], noun)))
    return []


def _takes_hyphen(tree: Tree, modifier: int, part: int) -> bool:
    """Not where the hyphen joins the whole modifier to the next: "6-year-old", "New York-based"."""
    if tree.relations[part] == "nummod":
        return "-" not in tree.keys_below(part)
    if tree.relations[part] == tree.relations[modifier] == "compound":
        is_inner = tree.relations[tree.heads[modifier]] in _PREMODIFIERS
        if is_inner or tree.tokens[tree.heads[modifier]].upos in ("ADJ", "VERB"):
            return False
    return tree.tokens[part].deprel != "compound:prt" and tree.dependent(part, "case") < 0


def _is_label(tree: Tree, noun: int, numeral: int) -> bool:
    token, number = tree.tokens[noun], tree.tokens[numeral].lemma
    if len(number) == 1 and number.isupper():
        return _is_place(tree, noun)  # "At desk A"
    if not number.isalnum() or number.isalpha() or tree.children[numeral] or not _takes_label(tree, noun):
        return False
    is_modified = not _PREMODIFIERS.isdisjoint(tree.relations_below(noun))
    is_street = token.key in _NOMINALS.streets
    if _CODE.fullmatch(number):
        return not (is_street and is_modified)
    if not number.isdecimal() or is_modified or (is_street and not token.lemma.islower()):
        return False  # "45 Park Lane"
    is_singular = "Number" in token.feats and int(number) > 1
    return (is_singular and _may_be_named(tree, noun)) or _is_place(tree, noun)


def _takes_label(tree: Tree, noun: int) -> bool:
    """Not a measure, nor a noun such as those of "a 2 room" and "a 5 year old"."""
    token, key = tree.tokens[noun], tree.keys[noun]
    if not key.isalpha() or key in _MEASURES or token.feats.get("Number", "Sing") != "Sing":
        return False
    is_modifier = token.deprel in _PREMODIFIERS or token.deprel.endswith(":unmarked")
    return not is_modifier and tree.dependent(noun, "det") < 0


def _may_be_named(tree: Tree, noun: int) -> bool:
    """12 cannot count a singular noun, but it may start a name, or be a slip: "there are 12 hotel"."""
    relation, head = tree.relations[noun], tree.heads[noun]
    if tree.tokens[noun].upos == "PROPN":
        return relation in ("nsubj", "obl")
    return head < 0 or (relation != "conj" and tree.keys[head] != "have" and tree.dependent(head, "expl") < 0)


def _is_place(tree: Tree, noun: int) -> bool:
    """Whether the noun says where someone is sent, or arrives or waits: that is one place, not 12."""
    keys, verb, preposition = tree.keys, tree.heads[noun], tree.dependent(noun, "case")
    if preposition < 0 or keys[preposition] not in _WORDS.prepositions_of_place:
        return False
    if tree.dependent(noun, "cop") >= 0:
        return keys[preposition] == "at"
    subject = tree.dependent(verb, "nsubj")
    is_direction = (subject < 0 or keys[subject] == "you") and "Tense" not in tree.tokens[verb].feats
    # "Collect it at belt 6", but "look at 6 options".
    is_errand = keys[preposition] == "at" and tree.dependent(verb, "obj") >= 0
    is_sent = is_direction and (is_errand or keys[verb] in _WORDS.verbs_of_going)
    return tree.tokens[noun].deprel == "obl" and (is_sent or keys[verb] in _WORDS.verbs_of_stopping)

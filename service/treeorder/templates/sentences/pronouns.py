"""Links a pronoun to a slot's phrase if it agrees with that phrase as written, and with no other."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from treeorder.grammar.links import PRONOUN, Link
from treeorder.grammar.sentences.nodes import Node
from treeorder.templates.sentences.choices import Paradigm, WrittenWords

# A pronoun looks back this many words.
_REACH = 48
_PARTS_OF_NAMES = ("compound", "flat", "nummod", "amod", "det")


def link_pronouns(words: WrittenWords, paradigms: Mapping[Node, Paradigm]) -> None:
    text, rules = words.text, words.rules.sentences
    # The phrase that each pronoun so far stands for.
    meant: dict[Node, Node] = {}
    for place, pronoun in enumerate(text.words):
        if not rules.is_anaphor(pronoun):
            continue
        earlier = text.words[max(place - _REACH, 0) : place][::-1]
        found = list(islice(_antecedents(words, paradigms, meant, pronoun, earlier), 2))
        phrase = paradigms.get(found[0]) if len(found) == 1 else None
        if phrase and phrase.is_written_for(pronoun):
            meant[pronoun] = found[0]
            text.links.of[text.index[pronoun]] = Link(text.index[found[0]], PRONOUN)
            phrase.add_pronoun(pronoun)


def _antecedents(
    words: WrittenWords,
    paradigms: Mapping[Node, Paradigm],
    meant: Mapping[Node, Node],
    pronoun: Node,
    earlier: Sequence[Node],
) -> Iterator[Node]:
    """Yields what a pronoun could mean. It means what the last one like it in its sentence did."""
    same = next((meant[word] for word in earlier if word in meant and word in pronoun.sentence), None)
    if same and paradigms[same].fits(pronoun) and words.rules.sentences.may_mean(pronoun, same) is not False:
        yield same
        return
    for word in earlier:
        is_head = word.relation not in _PARTS_OF_NAMES and (word.slot or word.tag in ("NOUN", "PROPN"))
        if is_head and not _is_own_subject(word, pronoun) and _could_mean(words, paradigms, pronoun, word):
            yield word
            if word.relation == "conj" or word.dependents("conj"):
                yield from _whole_list(words, pronoun, word)


def _whole_list(words: WrittenWords, pronoun: Node, member: Node) -> Iterator[Node]:
    """ "They" may mean "{n} files and a folder". But "their" in "{n} folders and their files" cannot."""
    first = member.head if member.head and member.relation == "conj" else member
    others = [word for word in (first, *first.dependents("conj")) if word is not member]
    nouns = [word for word in others if word.slot or word.tag in ("NOUN", "PROPN")]
    if any(word.start < pronoun.start and not pronoun.is_below(word) for word in nouns):
        yield first


def _is_own_subject(word: Node, pronoun: Node) -> bool:
    """An object that meant its subject would be a reflexive."""
    is_object = pronoun.relation in ("obj", "iobj") and not pronoun.is_determiner
    subjects = pronoun.head.dependents("nsubj") if is_object else []
    return any(word is (subject.follows[0] if subject.follows else subject) for subject in subjects)


def _could_mean(words: WrittenWords, paradigms: Mapping[Node, Paradigm], pronoun: Node, word: Node) -> bool:
    if (verdict := words.rules.sentences.may_mean(pronoun, word)) is not None:
        return verdict
    if word in paradigms and paradigms[word].written:
        return paradigms[word].fits(pronoun)
    features = words.text.resolver().phrase(words.text.index[word])
    numbers = [features.number] if features.number else ["Sing", "Plur"]
    genders = [features.gender] if features.gender else sorted(words.text.grammar.table.genders) or [""]
    classes = [features._replace(number=number, gender=gender) for number in numbers for gender in genders]
    return words.agreeing(pronoun, PRONOUN, classes, lambda each: each) is not None

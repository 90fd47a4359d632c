"""A slot's value as a token of a tree: the features that it gives, and the form that its place gives it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from treeorder.grammar.features import UNKNOWN, Agreement
from treeorder.grammar.links import MODIFIERS, NUMERAL, PRONOUN
from treeorder.grammar.phrases import COMPOUND, HEAD
from treeorder.grammar.rules import Grammar, Phrase
from treeorder.readers.brackets import Node
from treeorder.templates.formats.phrases import Measure, Spelt
from treeorder.templates.formats.reading import Unfit
from treeorder.templates.trees.syntax import Branch
from treeorder.templates.values import Value
from treeorder.words.language import Language
from treeorder.words.sentence import Draft


def with_value(token: Node, branch: Branch, value: Value, grammar: Grammar | None) -> Node:
    """A copy of the token, with the value as its word.

    What the caller states of the value outranks the template's features, and those outrank the lexicon.
    """
    assert branch.slot
    inflects = branch.slot.lemma and value.kind != "plain"
    node = {**token, "lemma" if inflects else "literal": value.text}
    if branch.slot.format:
        node = _as_number(node, value)
    own = _read(grammar, branch, value) if grammar and not inflects else UNKNOWN
    if grammar and not _shows_gender(grammar):
        own = own._replace(gender="")  # No word would show it, and the model would call it unknown.
    if not (own.gender or own.number or value.gender or value.number):
        return node
    written = {pair.partition("=")[0].lower(): pair for pair in feature_pairs(node)}
    is_counted = _has_child(branch, "nummod")
    # A stated number is that of the value as sent, and the template may ask for another.
    stated = "" if inflects and (is_counted or "number" in written) else value.number
    features = _pairs(own.gender, "" if is_counted else own.number) | written | _pairs(value.gender, stated)
    return node | {"feats": "|".join(features.values())}


def suiting(children: Sequence[Branch], noun: Node, grammar: Grammar | None) -> Sequence[Branch]:
    """As in a sentence, "a" is dropped before a plural value. Not that of "a few" or "a good 20"."""
    if not (grammar and "literal" in noun and "Number=Plur" in feature_pairs(noun)):
        return children
    table, words = grammar.table, [child.token.get("lemma", "").lower() for child in children]
    if any(child.token["deprel"] == "nummod" for child in children) or table.quantities.intersection(words):
        return children
    return [child for child, word in zip(children, words, strict=True) if word not in table.singular_articles]


def inflect_phrases(phrases: Mapping[int, Phrase], draft: Draft, language: Language) -> None:
    """Gives each formatted value, by its token's id, the form that its place in the sentence asks for."""
    for index, token in enumerate(draft.tokens):
        if token.id in phrases:
            # CLDR lacks some forms, such as a feminine fraction.
            with suppress(Unfit):
                _inflect(phrases[token.id], index, draft, language)


def feature_pairs(node: Node) -> list[str]:
    return [pair for pair in node.get("feats", "").split("|") if pair]


def _shows_gender(grammar: Grammar) -> bool:
    return any(flow.gender for kind, flow in grammar.table.flows.items() if kind != PRONOUN)


def _as_number(node: Node, value: Value) -> Node:
    """Says what the languages would read in a number's own letters."""
    if value.count is not None and not value.ends_in_noun:
        return node | {"lemma": str(value.count)}
    if value.kind == "ordinal" and "numtype" not in node.get("feats", "").lower():
        return {"upos": "ADJ", **node, "feats": "|".join([*feature_pairs(node), "NumType=Ord"])}
    return node


def _read(grammar: Grammar, branch: Branch, value: Value) -> Agreement:
    assert branch.slot
    if value.phrase:
        return value.phrase.agreement(grammar)
    is_modifier = branch.token["deprel"].lower().startswith(("amod", "nummod", "det", "advmod", "compound"))
    if value.kind != "text" or is_modifier or _has_child(branch, "cop"):
        return UNKNOWN
    # Where a determiner shows case, it marks a noun whatever its capitals, as in "die Lampen".
    is_determined = bool(grammar.table.cases) and _has_child(branch, "det")
    return grammar.read(value.text, is_noun=branch.slot.noun or is_determined)


def _inflect(phrase: Phrase, index: int, draft: Draft, language: Language) -> None:
    resolver, place, head = draft.resolver, draft.places[index], draft.heads[index]
    before = draft.words[draft.order[place - 1]].lower() if place else ""
    after = draft.order[place + 1 : place + 2]
    following = draft.words[after[0]] if after else ""
    if resolver is None or language.agreement is None:
        if isinstance(phrase, Spelt):
            draft.words[index] = _spell(phrase, f"{before}#{following}", index, draft, language)
        return
    role = resolver.links.kind(index) or HEAD
    if role == NUMERAL and isinstance(phrase, Spelt) and draft.places[head] < place:
        return  # It names its noun: "la planta uno".
    if isinstance(phrase, Measure):
        near = draft.order[max(place - 2, 0) : place + 3]
        phrase = phrase._replace(around=" ".join("#" if at == index else draft.words[at] for at in near))
        role = COMPOUND if draft.relations[index] in ("compound", "amod", "nummod") else role
    # Later items of a list share the first one's preposition.
    owner = head if role in MODIFIERS or draft.relations[index] == "conj" else index
    link = max(draft.child(index, "case"), draft.child(owner, "case"))
    preceding = draft.keys[max(link, draft.child(link, "fixed"))] if link >= 0 else before
    if "Case" in draft.tokens[index].feats:
        preceding = ""  # What the tree states outranks what is usual after that word.
    wanted = resolver.phrase(index)
    draft.words[index] = phrase.inflect(language.agreement, wanted, role, preceding, following)
    if draft.words[index].endswith("'"):
        draft.joined.update(after)


def _spell(number: Spelt, around: str, index: int, draft: Draft, language: Language) -> str:
    """A number in words, in a language with no table of agreement."""
    spelling, head = number.spelling, draft.heads[index]
    text = spelling.among(around)
    if text != spelling.text or draft.relations[index] not in ("nummod", "amod"):
        return text
    stated = draft.tokens[head].feats
    gender = stated.get("Gender") or language.read_phrase(draft.words[head]).gender or "Masc"
    return spelling.respell(gender, stated.get("Case", ""))


def _pairs(gender: str, number: str) -> dict[str, str]:
    pairs = ("Gender", gender), ("Number", number)
    return {name.lower(): f"{name}={value}" for name, value in pairs if value}


def _has_child(branch: Branch, relation: str) -> bool:
    return any(child.token["deprel"].lower().startswith(relation) for child in branch.children)

"""The part of speech of a word that comes without one."""

from treeorder.lang.romance.inflector import RomanceInflector
from treeorder.words.features import ARGUMENTS, TAG_BY_RELATION
from treeorder.words.sentence import Draft

# The words of "parce que" are still elided and fused, each as what it is.
_BY_RELATION = {relation: tag for relation, tag in TAG_BY_RELATION.items() if tag != "X"} | {"flat": "PROPN"}


def guess_tag(language: RomanceInflector, draft: Draft, index: int) -> str:
    key, relation, traits = draft.keys[index], draft.relations[index], language.traits
    if key in traits.greetings and relation not in ARGUMENTS:
        return "ADJ"
    if relation in _BY_RELATION:
        return "ADP" if relation == "mark" and key in traits.prepositions else _BY_RELATION[relation]
    if not key or draft.words[index][0].isupper():
        return "PROPN"
    if key in traits.table.selectors and draft.child(index, "nmod") >= 0:
        return "PRON"
    if draft.dependents(index, "det", "nummod"):
        return "NOUN"
    is_pronoun = key in traits.weak_words or key in traits.relatives or key in traits.other_pronouns
    return "PRON" if is_pronoun else _open_class(language, draft, index)


def _open_class(language: RomanceInflector, draft: Draft, index: int) -> str:
    key, relation, above = draft.keys[index], draft.relations[index], draft.tags[draft.heads[index]]
    known, is_adjective = language.tag_of(key), language.lexicon.is_adjective(key)
    if relation == "conj" and above in ("NOUN", "ADJ") and known != "VERB":
        return above
    if draft.child(index, "cop") >= 0:
        is_bare_noun = known == "NOUN" and draft.child(index, "case") < 0
        may_describe = is_adjective and (known == "VERB" or is_bare_noun)
        return known if known in ("VERB", "NOUN", "ADV", "ADP", "PRON") and not may_describe else "ADJ"
    if relation in ARGUMENTS:
        return known if known in ("PRON", "ADV", "NUM") else "NOUN"
    may_be_verb = known in ("", "AUX") or draft.child(index, "nsubj") >= 0
    if may_be_verb and key.endswith(language.traits.infinitives):
        return "VERB"
    is_described = relation == "xcomp" and (known in ("", "INTJ") or (is_adjective and known != "VERB"))
    return "ADJ" if is_described else known or "NOUN"

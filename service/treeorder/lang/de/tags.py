"""Parts of speech for German trees that leave them out."""

from collections.abc import Mapping

from treeorder.lang.de.clauses import Clause
from treeorder.lang.de.forms import find_noun
from treeorder.lang.de.function_words import PRONOUNS, find_determiner
from treeorder.lang.fusional.lexicon import Lexicon
from treeorder.lang.fusional.tags import ARGUMENTS, TAG_BY_RELATION, has_modifier
from treeorder.words.sentence import Draft


def guess_tag(draft: Draft, index: int, lexicon: Lexicon, clauses: Mapping[int, Clause]) -> str:
    key, relation = draft.keys[index], draft.relations[index]
    if relation in TAG_BY_RELATION:
        return TAG_BY_RELATION[relation]
    if index in clauses and index in clauses[index].verbs:
        return "VERB"
    if draft.words[index][:1].isdigit() or (relation == "conj" and draft.tags[draft.heads[index]] == "NUM"):
        return "NUM"
    if draft.tokens[index].deprel == "nmod:poss" and find_determiner(key):
        return "DET"
    if key in PRONOUNS or (draft.words[index].islower() and find_determiner(key)):
        return "PRON"
    if not key or (draft.tokens[index].deprel == "nmod:poss" and not has_modifier(draft, index)):
        return "PROPN"
    if draft.words[index].islower() and " " not in key:
        is_argument = relation in ARGUMENTS or has_modifier(draft, index)
        return "NOUN" if is_argument and lexicon.find(key, "NOUN") else "ADJ"
    noun = find_noun(lexicon, key)
    is_common = noun is not None and not noun.guessed and relation not in ("flat", "appos")
    return "NOUN" if is_common or has_modifier(draft, index) or " " in key else "PROPN"

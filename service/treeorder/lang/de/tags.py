"""Parts of speech for German trees that leave them out."""

from collections.abc import Mapping

from treeorder.lang.de.clauses import VerbBracket
from treeorder.lang.de.function_words import PRONOUNS, find_determiner
from treeorder.lang.de.nouns import nouns_with_form
from treeorder.lang.fusional.lexicon import Lexicon
from treeorder.words.features import ARGUMENTS, TAG_BY_RELATION
from treeorder.words.sentence import Draft


def guess_tag(draft: Draft, index: int, lexicon: Lexicon, clauses: Mapping[int, VerbBracket]) -> str:
    key, relation = draft.keys[index], draft.relations[index]
    if draft.tokens[index].deprel == "compound:prt":
        return "ADP"
    if relation in TAG_BY_RELATION:
        return TAG_BY_RELATION[relation]
    if index in clauses and index in clauses[index].verbs:
        return "VERB"
    if draft.words[index][:1].isdigit() or (relation == "conj" and draft.tags[draft.heads[index]] == "NUM"):
        return "NUM"
    if draft.tokens[index].deprel == "nmod:poss" and find_determiner(key):
        return "DET"
    is_pronoun = key in PRONOUNS or (draft.words[index].islower() and find_determiner(key))
    return "PRON" if is_pronoun else _open_class(draft, index, lexicon)


def _open_class(draft: Draft, index: int, lexicon: Lexicon) -> str:
    key, relation = draft.keys[index], draft.relations[index]
    is_modified = bool(draft.dependents(index, "det", "amod", "nummod"))
    if not key or (draft.tokens[index].deprel == "nmod:poss" and not is_modified):
        return "PROPN"
    if draft.words[index].islower() and " " not in key:
        return "NOUN" if (relation in ARGUMENTS or is_modified) and lexicon.find(key, "NOUN") else "ADJ"
    if is_modified or " " in key:
        return "NOUN"
    nouns = () if relation in ("flat", "appos") else nouns_with_form(lexicon, key, ("Nom",))
    return "NOUN" if any(noun.lemma == key and not noun.guessed for noun in nouns) else "PROPN"

"""Parts of speech for Russian trees that leave them out."""

from treeorder.lang.fusional.lexicon import Lexicon
from treeorder.lang.ru.forms import find_adjective
from treeorder.words.features import ARGUMENTS, TAG_BY_RELATION
from treeorder.words.sentence import Draft


def guess_tag(draft: Draft, index: int, lexicon: Lexicon) -> str:
    key, relation = draft.keys[index], draft.relations[index]
    if relation in TAG_BY_RELATION and relation != "amod":
        return TAG_BY_RELATION[relation]
    known = {tag for lexeme in lexicon.lexemes(key) for tag in lexeme.tags}
    is_participle = relation in ("amod", "acl") and "VERB" in known and "ADJ" not in known
    if is_participle or relation == "amod":
        return "VERB" if is_participle else "ADJ"
    if draft.words[index][:1].isdigit():
        return "NUM"
    if not key:
        return "PROPN"
    return "PRON" if "PRON" in known or key == "который" else _open_tag(draft, index, lexicon, known)


def _open_tag(draft: Draft, index: int, lexicon: Lexicon, known: set[str]) -> str:
    key, relation = draft.keys[index], draft.relations[index]
    is_conjunct = relation == "conj" and draft.tags[draft.heads[index]] in ("NOUN", "PROPN")
    modifiers = draft.dependents(index, "det", "amod", "nummod", "case")
    is_nominal = relation in ARGUMENTS or is_conjunct or bool(modifiers)
    if "VERB" in known and not (is_nominal and "NOUN" in known):
        return "VERB"
    is_name = draft.words[index][0].isupper() and (index or "PROPN" in known)
    return "PROPN" if is_name else _common_tag(key, lexicon, is_nominal, "NOUN" in known)


def _common_tag(key: str, lexicon: Lexicon, is_nominal: bool, is_noun: bool) -> str:
    if not is_nominal and find_adjective(lexicon, key):
        return "ADJ"
    if is_nominal or is_noun or " " in key:
        return "NOUN"
    if key.endswith(("ть", "ться", "ти", "чь")):
        return "VERB"
    return "ADJ" if key.endswith(("ый", "ий", "ой")) else "ADV"

"""Gives the words of each German noun phrase their cells."""

from treeorder.grammar.features import Agreement
from treeorder.grammar.links import MODIFIERS
from treeorder.grammar.resolver import Resolver
from treeorder.lang.de.agreement import NOUN_NUMBERS, is_nominal, tells_time
from treeorder.lang.de.forms import WEAK
from treeorder.lang.de.function_words import BARE_AFTER_EIN, NEUTER_PRONOUNS, Determiner, find_determiner
from treeorder.lang.de.nouns import MEASURES
from treeorder.lang.fusional.cells import cell_of, warn_of_gender
from treeorder.lang.fusional.government import Government
from treeorder.lang.fusional.lexicon import Lexicon
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_BEFORE_ARTICLES = word_lists(__file__)["order"].before_articles - {"alle"}


class Nominals:
    def __init__(self, draft: Draft, resolver: Resolver, lexicon: Lexicon) -> None:
        self._draft, self._resolver, self._lexicon = draft, resolver, lexicon

    def choose_cells(self, government: Government) -> None:
        draft = self._draft
        for index, link in enumerate(self._resolver.links.of):
            noun = link.source if link and link.kind in MODIFIERS else index
            if not (is_nominal(draft, index) or draft.relations[index] == "amod"):
                continue
            if noun == index and draft.child(index, "case") >= 0:
                words = (index, *draft.dependents(index, "det", "amod"))
                if not any("Case" in draft.feats[word] for word in words):
                    government.ask_for_case(draft, index, government.link(draft, index))
            agreement = self._resolver.own(index)
            if draft.keys[index] and (cell := self._cell(index, noun, agreement)):
                draft.cells[index] = cell

    def _cell(self, index: int, noun: int, agreement: Agreement) -> str:
        draft = self._draft
        tag, key, feats = draft.tags[index], draft.keys[index], draft.feats[index]
        if tag in ("NOUN", "PROPN") or key in NOUN_NUMBERS:
            return self._noun_cell(index, agreement)
        determiner = find_determiner(key)
        if tag == "PRON" and noun == index and (not determiner or key == "ihr" or key in NEUTER_PRONOUNS):
            return f"{cell_of('PRON', agreement)}|Person={agreement.person or '3'}"
        is_several = key == "mehr" and feats.get("Number") == "Plur" and "Case" in feats
        if is_several or (key, draft.keys[noun]) == ("viel", "dank"):
            draft.words[index] += "er" * is_several
            return _declined("ADJ", agreement)
        if determiner and tag in ("DET", "PRON", "NUM"):
            return self._determiner_cell(index, noun, determiner, agreement)
        is_adjective = tag in ("ADJ", "VERB") or (
            tag == "DET" and "Case" in feats and self._lexicon.find(key, "ADJ")
        )
        return self._adjective_cell(index, noun, agreement) if is_adjective else ""

    def _determiner_cell(self, index: int, noun: int, determiner: Determiner, agreement: Agreement) -> str:
        """It has no ending in "ein paar Tage", "ein Uhr" and "all die Jahre"."""
        draft = self._draft
        following = draft.key_at(draft.places[index] + 1)
        if draft.keys[index] == "weniger" and "Case" not in draft.feats[index]:
            is_bare = True  # It is the comparative, and no form of "wenig".
        elif noun == index:
            is_bare = draft.tags[index] == "NUM"
        elif determiner.stem == "ein":
            is_hour = following == "uhr" and tells_time(draft, noun) and draft.relations[index] == "nummod"
            is_bare = agreement.number == "Plur" or following in BARE_AFTER_EIN or is_hour
        else:
            is_bare = draft.keys[index] in _BEFORE_ARTICLES and find_determiner(following) is not None
        if is_bare:
            return ""
        warn_of_gender(draft, agreement)
        is_alone = noun == index or "Rel" in draft.feats[index].get("PronType", "")
        return _declined("PRON" if is_alone else "DET", agreement)

    def _adjective_cell(self, index: int, noun: int, agreement: Agreement) -> str:
        draft = self._draft
        feats, article = draft.feats[index], draft.child(index, "det")
        degree = f"|Degree={feats['Degree']}" if feats.get("Degree") in ("Cmp", "Sup") else ""
        is_attribute = draft.places[index] < draft.places[noun] and draft.tags[noun] != "VERB"
        is_noun = article >= 0 and draft.keys[article] != "alle" and find_determiner(draft.keys[article])
        follows_am = draft.key_at(draft.places[index] - 2) == "an" and degree.endswith("Sup")
        if not is_attribute and (follows_am or not (is_noun or "Case" in feats)):
            return "ADJ" + degree
        warn_of_gender(draft, agreement)
        return _declined("ADJ", agreement) + degree

    def _noun_cell(self, index: int, agreement: Agreement) -> str:
        draft = self._draft
        key, place, is_name = draft.keys[index], draft.places[index], draft.tags[index] == "PROPN"
        if is_name and draft.words[index].islower() and self._lexicon.find(key, "ADJ"):
            # "Die Europäische Union": its determiner may hang on either word.
            draft.words[index] = draft.words[index].capitalize()
            is_weak = agreement.variant or find_determiner(draft.key_at(place - 1))
            return _declined("ADJ", agreement.but(variant=WEAK * bool(is_weak)))
        is_prefix = draft.key_at(place + 1) == "-" or not draft.feats[index]
        if draft.relations[index] == "compound" and is_prefix:
            return ""
        if key == "haus" and draft.key_at(place - 1) in ("zu", "nach"):
            draft.words[index] += "e"
            return ""
        if is_name:
            return _name_cell(draft, index, agreement)
        is_measure = key in MEASURES and (key != "uhr" or tells_time(draft, index))
        if is_measure and agreement.number == "Plur" and draft.child(index, "nummod") >= 0:
            return "NOUN"
        return _declined("NOUN", agreement)


def _declined(tag: str, agreement: Agreement) -> str:
    return cell_of(tag, agreement) + (agreement.variant and f"|Declension={agreement.variant}")


def _name_cell(draft: Draft, index: int, agreement: Agreement) -> str:
    """A name takes "s" only as an owner with no article, and only on its last word."""
    first = draft.heads[index] if draft.relations[index] == "flat" else index
    if index == first and draft.child(index, "det") >= 0 and draft.child(index, "flat") < 0:
        return cell_of("PROPN", agreement) + "|Definite=Def"
    token, owned = draft.tokens[first], draft.heads[first]
    precedes = draft.places[first] < draft.places[owned] and draft.tags[owned] == "NOUN"
    case = token.feats.get("Case", "Gen" if precedes and not token.upos else "")
    owns = token.deprel == "nmod:poss" or (case == "Gen" and token.deprel in ("nmod", "dep"))
    after = draft.order[draft.places[index] + 1 : draft.places[index] + 2]
    goes_on = any(draft.heads[word] == first and draft.relations[word] == "flat" for word in after)
    return "PROPN|Case=Gen" if owns and not goes_on and not draft.dependents(first, "det", "case") else ""

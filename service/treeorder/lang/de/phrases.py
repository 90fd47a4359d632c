"""German noun phrases that come as one text: "Zimmer mit Aussicht", "grüner Tee"."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

from treeorder.lang.de.forms import ADJECTIVAL, PLURAL, adjective_ending, find_noun, last_parts, noun_form
from treeorder.lang.de.function_words import find_determiner
from treeorder.lang.fusional.agreement import GENDERS, Agreement
from treeorder.lang.fusional.lexicon import RARE, Lexeme, Lexicon
from treeorder.words.edits import match_case

_WORD = re.compile(r"[^\s,()]+")
_ENDING = re.compile(r"(?<=\w\w)e[mnrs]?$")
_MOST_MODIFIERS = 6
_SHORTEST_LAST_PART = 4


class Phrase(NamedTuple):
    """`text[start:end]` is the head. `number` is "" where its form does not show it: "Zimmer"."""

    text: str
    start: int
    end: int
    noun: Lexeme | None
    number: str

    @property
    def gender(self) -> str:
        return self.noun.tag_among(GENDERS) if self.noun else ""

    @property
    def known(self) -> bool:
        return self.noun is not None and not self.noun.guessed

    def decline(self, agreement: Agreement, weak: bool) -> str | None:
        head = self.text[self.start : self.end]
        words = []
        for word in self.text[: self.start].split(" "):
            determiner = find_determiner(word.lower())
            if determiner:
                word = match_case(determiner.form(agreement, weak), word)
                weak = weak or determiner.shows_case(agreement)
            elif word.islower() or not word.endswith("er"):
                word = _ENDING.sub(adjective_ending(agreement, weak), word)
            words.append(word)
        form = self.noun and noun_form(self.noun, agreement, weak)
        return form and " ".join(words) + spell_like(form, head) + self.text[self.end :]


def spell_like(form: str, written: str) -> str:
    """Each part of "Bio-Äpfel" keeps its capital."""
    parts, models = form.split("-"), written.split("-")
    return (
        "-".join(map(match_case, parts, models)) if len(parts) == len(models) else match_case(form, written)
    )


def read_phrase(lexicon: Lexicon, text: str, gender: str = "") -> Phrase:
    """The head is the first word with a capital that is no adjective before another such word."""
    words = list(islice(_WORD.finditer(text), _MOST_MODIFIERS))
    if not words:
        return Phrase(text, 0, len(text), None, "")
    head = words[-1]
    for word, following in pairwise(words):
        if word[0][0].isupper() and not (following[0][0].isupper() and _may_modify(lexicon, word[0].lower())):
            head = word
            break
    noun, number = read_noun(lexicon, head[0].lower(), gender)
    if head is not words[0] and not number and agrees_as_plural(words[0][0].lower(), noun):
        number = "Plur"
    return Phrase(text, head.start(), head.end(), noun, number)


def agrees_as_plural(modifier: str, noun: Lexeme | None) -> bool:
    """As in "freie Zimmer"."""
    return noun is not None and "Fem" not in noun.tags and modifier.endswith("e")


def _may_modify(lexicon: Lexicon, word: str) -> bool:
    stem = _ENDING.sub("", word)
    is_place = word.endswith("er") and lexicon.find(word, "ADJ")
    return bool(find_determiner(word) or is_place or (stem != word and lexicon.find(stem, "ADJ")))


def read_noun(lexicon: Lexicon, word: str, gender: str = "") -> tuple[Lexeme | None, str]:
    """The noun that has this nominative, in either number."""
    noun = lexicon.find(word, "NOUN", gender)
    is_adjective = lexicon.find(word, "ADJ") or (word.endswith("end") and lexicon.find(word[:-1], "VERB"))
    if noun is None and is_adjective:
        # "Der Vorsitzende", but "kein Französisch".
        is_language = word.endswith("isch") and gender in ("", "Neut")
        tags = {"NOUN", gender or "Neut", *[ADJECTIVAL] * (not is_language)}
        return Lexeme(word + "e" * (not is_language), frozenset(tags), ",,,,"), ""
    if noun is None or (RARE in noun.tags and gender not in noun.tags):
        plural = _with_plural(lexicon, word)
        noun = noun if plural else find_noun(lexicon, word, gender)
        if plural or ((noun is None or noun.guessed) and (plural := compound_plural(lexicon, word))):
            return plural, "Plur"
    if noun is None or (noun.guessed and gender and gender not in noun.tags):
        noun = lexicon.guess(word, "NOUN" + gender)
    if noun is None or ADJECTIVAL in noun.tags:
        return noun, ""
    return noun, "Plur" if "Plur" in noun.tags else "" if noun.form(PLURAL) == word else "Sing"


def compound_plural(lexicon: Lexicon, word: str) -> Lexeme | None:
    for cut in last_parts(word, _SHORTEST_LAST_PART) if word.endswith(("e", "l", "n", "r", "s")) else ():
        if last := _with_plural(lexicon, word[cut:]):
            whole = find_noun(lexicon, word[:cut] + last.lemma, last.tag_among(GENDERS))
            if whole and not whole.guessed and whole.form(PLURAL) == word:
                return whole
    return None


def _with_plural(lexicon: Lexicon, word: str) -> Lexeme | None:
    nouns = (noun for noun in lexicon.with_form(word) if "NOUN" in noun.tags and noun.lemma != word)
    return next((noun for noun in nouns if noun.form(PLURAL) == word), None)

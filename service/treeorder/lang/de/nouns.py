"""German nouns by any of their forms, and noun phrases that come as one text: "Zimmer mit Aussicht"."""

import re
from itertools import islice, pairwise, product

from treeorder.grammar.features import Agreement
from treeorder.lang.de import forms
from treeorder.lang.de.forms import ADJECTIVAL, CASES, ENDING, WEAK, noun_form
from treeorder.lang.de.function_words import find_determiner
from treeorder.lang.fusional.cells import GENDERS
from treeorder.lang.fusional.lexicon import LONGEST_WORD, RARE, Lexeme, Lexicon
from treeorder.lang.fusional.phrases import NounPhrase
from treeorder.words.caching import cached_by_word
from treeorder.words.edits import match_case
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["nouns"]
MEASURES, _JOINTS = _LISTS.words("measures"), ("", *_LISTS.sequence("joints"))
_SHAPES = [
    (re.compile(shape), frozenset(tags.split()), endings) for shape, tags, endings in _LISTS.table["shapes"]
]
_WORD = re.compile(r"[^\s,()]+")
_MOST_MODIFIERS = 6
_SHORTEST_PART, _LONGEST_PART = 3, 16
# A last part of this length is seldom chance, even if the rest is no known word.
_LIKELY_PART = 5


class GermanPhrase(NounPhrase):
    def decline(self, wanted: Agreement) -> str | None:
        words = []
        for word in self.text[: self.start].split(" "):
            if determiner := find_determiner(word.lower()):
                word = match_case(determiner.form(wanted), word)
                wanted = wanted._replace(variant=WEAK) if determiner.shows_case(wanted) else wanted
            elif word.islower() or not word.endswith("er"):
                word = ENDING.sub(forms.adjective_ending(wanted), word)
            words.append(word)
        form = self.noun and noun_form(self.noun, wanted)
        return form and " ".join(words) + self.spelt_as_head(form) + self.text[self.end :]


def read_phrase(lexicon: Lexicon, text: str, gender: str = "") -> GermanPhrase:
    """The head is the first word with a capital that is no adjective before another such word."""
    words = list(islice(_WORD.finditer(text), _MOST_MODIFIERS))
    if not words:
        return GermanPhrase(text, 0, len(text))
    head = words[-1]
    for word, following in pairwise(words):
        if word[0][0].isupper() and not (following[0][0].isupper() and _may_modify(lexicon, word[0].lower())):
            head = word
            break
    noun, number = _read_noun(head[0].lower(), lexicon, gender)
    if head is not words[0] and noun and not number and "Fem" not in noun.tags and words[0][0].endswith("e"):
        number = "Plur"  # "freie Zimmer"
    return GermanPhrase(text, head.start(), head.end(), noun, number)


def nouns_with_form(lexicon: Lexicon, form: str, cases: tuple[str, ...] = CASES) -> list[Lexeme]:
    """A compound declines as its last part. That is a guess unless the rest is a word too."""
    start, doubtful = form.rfind("-") + 1, list[Lexeme]()
    for cut in dict.fromkeys((0, start, *(start + cut for cut in _cuts(form[start:], _SHORTEST_PART)))):
        found = [each.after(form[:cut]) for each in _listed(form[cut:], lexicon, cases)]
        if found and (cut <= start or _opens_compound(lexicon, form[start:cut])):
            return doubtful if len(form) - cut == _SHORTEST_PART and doubtful else found
        if not doubtful and len(form) - cut >= _LIKELY_PART and cut - start >= _SHORTEST_PART:
            doubtful = [each._replace(guessed=True) for each in found]
    return doubtful


def nouns_by_shape(written: str) -> list[Lexeme]:
    """Returns the noun that an unknown word must be, if its shape is a safe sign."""
    found = ((shape.fullmatch(written), tags, endings) for shape, tags, endings in _SHAPES)
    return [Lexeme(match[1].lower(), tags, endings) for match, tags, endings in found if match][:1]


def numbers_of(noun: Lexeme, form: str, cases: tuple[str, ...] = CASES) -> set[str]:
    """Returns the numbers in which a noun has a form."""
    gender, variants = noun.tag_among(GENDERS), ("", WEAK) if ADJECTIVAL in noun.tags else ("",)
    return {
        number
        for case, number, variant in product(cases, ("Sing", "Plur"), variants)
        if noun_form(noun, Agreement(case, gender, number, variant=variant)) == form
    }


@cached_by_word  # Each stage asks, and an unknown word is tried at every cut.
def _listed(form: str, lexicon: Lexicon, cases: tuple[str, ...]) -> tuple[Lexeme, ...]:
    """Returns the lexicon's nouns that have a form. It leaves out the "n" of a dative plural."""
    keys = dict.fromkeys((form, form.removesuffix("n" * ("Dat" in cases))))
    found = dict.fromkeys(noun for key in keys for noun in lexicon.with_form(key) if "NOUN" in noun.tags)
    return tuple(noun for noun in found if noun.lemma == form or numbers_of(noun, form, cases))


@cached_by_word
def _read_noun(word: str, lexicon: Lexicon, gender: str) -> tuple[Lexeme | None, str]:
    """Returns the noun that has this nominative, and its number."""
    noun = lexicon.find(word, "NOUN", gender)
    if noun is None and word.endswith("e") and _is_participle(lexicon, word[:-1]):
        # "Die Mitarbeitende" is no kind of "Ende".
        return Lexeme(word, frozenset({"NOUN", gender or "Fem", ADJECTIVAL}), ",,,,"), ""
    is_present_participle = noun is None and word.endswith("end") and _is_participle(lexicon, word)
    if is_present_participle or (noun is None and lexicon.find(word, "ADJ")):
        # "Der Vorsitzende", but "kein Französisch".
        is_language = word.endswith("isch") and gender in ("", "Neut")
        tags = {"NOUN", gender or "Neut", *[ADJECTIVAL] * (not is_language)}
        return Lexeme(word + "e" * (not is_language), frozenset(tags), ",,,,"), ""
    if noun is None or (RARE in noun.tags and gender not in noun.tags):
        found = nouns_with_form(lexicon, word, CASES[:1])
        found.sort(key=lambda one: (gender not in one.tags, RARE in one.tags, one.lemma != word))
        noun = found[0] if found else None
    if noun is None or (noun.guessed and (noun.lemma != word or (gender and gender not in noun.tags))):
        noun = lexicon.guess(word, "NOUN" + gender)
    return noun, _number(noun, word) if noun and ADJECTIVAL not in noun.tags else ""


def _is_participle(lexicon: Lexicon, word: str) -> bool:
    """Returns whether a word is a verb's present participle, or a weak one with "ge": "geflüchtet"."""
    if word.endswith("end"):
        verb = forms.find_verb(word[:-1], lexicon)
        return verb is not None and not verb.guessed
    weak = re.fullmatch(r"ge(\w{4,}?)e?t", word)
    return bool(weak and lexicon.find(weak[1] + "en", "VERB"))


def _number(noun: Lexeme, word: str) -> str:
    is_plural = "Plur" in noun.tags or noun.lemma != word
    return "Plur" if is_plural else "" if noun.form(forms.PLURAL) == word else "Sing"


def _cuts(word: str, shortest: int) -> range:
    """Returns where a compound's last part may begin, the longest part first."""
    last = len(word) - shortest if len(word) <= LONGEST_WORD else 0
    return range(max(2, len(word) - _LONGEST_PART), last + 1)


def _opens_compound(lexicon: Lexicon, start: str) -> bool:
    """Returns whether a compound may start so, as with "Hotel", "Buchungs", "Schul" and "Liefer"."""
    words = {start.removesuffix(joint) for joint in _JOINTS} | {start + end for end in ("e", "en", "n")}
    if len(start) > _LONGEST_PART:  # It may be a compound itself.
        words = {start[cut:].removesuffix("s") for cut in _cuts(start, _LIKELY_PART)}
    return start in forms.PARTICLES or any(lexicon.lexemes(w) for w in words if len(w) >= _SHORTEST_PART)


def _may_modify(lexicon: Lexicon, word: str) -> bool:
    stem = ENDING.sub("", word)
    is_place = word.endswith("er") and lexicon.find(word, "ADJ")
    return bool(find_determiner(word) or is_place or (stem != word and lexicon.find(stem, "ADJ")))

"""What the words of a German template are, by the lexicon rather than by the parser alone."""

import re
from collections.abc import Sequence

from treeorder.grammar.sentences.by_case import IN_PHRASES
from treeorder.grammar.sentences.groups import opens_compound
from treeorder.grammar.sentences.nodes import NOUNS, VERBS, Node
from treeorder.lang.de import forms
from treeorder.lang.de.forms import ADJECTIVAL, ENDING, PLURAL
from treeorder.lang.de.function_words import find_determiner
from treeorder.lang.de.nouns import MEASURES, nouns_by_shape, nouns_with_form, numbers_of, read_phrase
from treeorder.lang.fusional.cells import GENDERS
from treeorder.lang.fusional.lexicon import RARE, Lexeme, Lexicon
from treeorder.tree.model import Features
from treeorder.words.word_lists import word_lists

LISTS = word_lists(__file__)
NUMBERS = ("Sing", "Plur")
_DEGREE = re.compile(r"(?:er|e?st)$")
_PARTICIPLE = re.compile(r"\w*ge\w{2,}(?:t|en)|\w{3,}(?:iert|end|bar|lich|isch|ig)")
_GE, _NAME = re.compile(r"\w*ge\w{2,}(?:t|en)"), re.compile(r"\w*[a-z][A-Z]")
_CLOSED = LISTS.subjects | LISTS.pronouns | {"es"}
_TENSES = (("Ind", "Pres"), ("Ind", "Past"), ("Sub", "Past"))


class WrittenWords:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def nouns(self, word: Node) -> list[Lexeme]:
        """Returns the likeliest nouns that a word may be. Where two are left, it stays as written."""
        found, stem = nouns_with_form(self._lexicon, word.key), word.key[:-1]
        if not found and word.key.endswith(("s", "e")):  # A second plural: "Bytes", "Worte".
            others = nouns_with_form(self._lexicon, stem)
            found = [
                each for each in others if each.lemma == stem and not (each.guessed or "Fem" in each.tags)
            ]
        if (key := ENDING.sub("e", word.key)).endswith("ende"):  # "Mitarbeitende" is no kind of "Ende".
            noun = read_phrase(self._lexicon, key).noun
            found = [noun] if noun and ADJECTIVAL in noun.tags else found
        ranks = [(not n.form(PLURAL), ADJECTIVAL in n.tags, _rarity(n, found)) for n in found]
        found = [each for each, rank in zip(found, ranks, strict=True) if rank == min(ranks)]
        if found and ADJECTIVAL in found[0].tags:  # Of "Erwachsene", one is "ein Erwachsener".
            return [found[0]._replace(tags=frozenset({"Masc", ADJECTIVAL}))]
        return found or nouns_by_shape(word.written[: len(word.key)])

    def numbers(self, word: Node) -> set[str]:
        nouns, counted = self.nouns(word) if word.tag == "NOUN" else (), {"Plur"}
        found = {number for noun in nouns for number in numbers_of(noun, word.key) or counted}
        return found | counted if word.key in MEASURES else found

    def is_masculine(self, word: Node) -> bool:
        return {noun.tag_among(GENDERS) for noun in self.nouns(word)} == {"Masc"}

    def is_adjective(self, word: Node) -> bool:
        """Returns whether a word is an adjective that has an ending."""
        stem = ENDING.sub("", word.key)
        if stem == word.key or (self._lexicon.find(word.key, "ADJ") and word.key[-1] != "e"):
            return False
        stems = (stem, stem + "e", _DEGREE.sub("", stem), stem.removeprefix("un"))
        is_known = any("ADJ" in lexeme.tags for each in stems for lexeme in self._lexicon.with_form(each))
        if word.written.islower():
            return is_known or word.tag == "ADJ" or bool(_PARTICIPLE.fullmatch(stem))
        return is_known and (word.tag == "ADJ" or not nouns_with_form(self._lexicon, word.key))

    def verbs(self, word: Node) -> list[Lexeme]:
        # The lexicon keeps only the singular of a past tense.
        keys = dict.fromkeys((word.key, word.key.removesuffix("n"), word.key.removesuffix("en")))
        found = [lexeme for key in keys for lexeme in self._lexicon.with_form(key) if "VERB" in lexeme.tags]
        return sorted(found, key=lambda lexeme: lexeme.lemma != word.lemma)

    def third_persons(self, word: Node) -> dict[str, str]:
        """Returns a verb's third persons by number, and its lemma under "", if it is written as one."""
        for verb in self.verbs(word):
            for mood, tense in _TENSES:
                feats = {"VerbForm": "Fin", "Mood": mood, "Tense": tense, "Person": "3"}
                found = {n: forms.verb_form(verb, feats | {"Number": n}) or "" for n in NUMBERS}
                if word.key in found.values() and all(found.values()):
                    return found | {"": verb.lemma}
        return {}

    def is_participle(self, word: Node) -> bool:
        if any(forms.verb_form(verb, {"VerbForm": "Part"}) == word.key for verb in self.verbs(word)):
            return True
        is_likely = word.verb_form == "Part" or (word.tag in ("VERB", "ADJ") and _GE.fullmatch(word.key))
        return bool(is_likely) and not self.third_persons(word)

    def retag(self, word: Node) -> None:
        """Corrects a word's tag and lemma. Call it from right to left, since what follows a word decides."""
        if opens_compound(word) and (word.key.isalnum() or word.key[:1] == "-"):
            word.tag, word.deprel = "X", "compound"
        elif word.key in _CLOSED or (word.tag not in (*VERBS, "NOUN") and find_determiner(word.key)):
            is_polite = word.written == "Sie" and (word.before or word.after.key == "sind")
            word.lemma, word.feats = ("Sie", Features({})) if is_polite else (word.key, word.feats)
        elif word.key in LISTS.auxiliaries and (word.written.islower() or not word.before.is_determiner):
            word.retag("AUX")
        elif is_greeting(word) or self._is_attribute(word) or self._is_predicate(word):
            word.tag, word.feats = "ADJ", Features({})
        elif word.key and word.written[0].isupper() and word.tag != "ADP":
            self._retag_capital(word)
        elif word.tag in ("ADJ", *NOUNS, "X"):
            if self.third_persons(word) and (
                self.is_participle(word) or not self._lexicon.find(word.key, "ADJ")
            ):
                word.tag = "VERB"
            elif word.after.slot and self.is_adjective(word):  # It is no attribute.
                word.tag = "VERB" if self.verbs(word) else "ADV"

    def _retag_capital(self, word: Node) -> None:
        """At the start of a sentence, a capital says nothing."""
        is_inside = word.before and word.before.key not in (":", "„", '"') and not word.written.isupper()
        if (word.tag in NOUNS or is_inside or word.before.slot) and (nouns := self.nouns(word)):
            word.tag, word.lemma = "NOUN", nouns[0].lemma if len(nouns) == 1 else word.lemma
            if len(numbers := self.numbers(word)) == 1:
                word.retag("NOUN", Number=numbers.pop())
        elif _NAME.match(word.written) or (is_inside and word.tag in ("X", "ADV", "PRON")):
            word.tag = "PROPN"
        elif is_inside and word.tag in VERBS and word.before.key.isalpha():
            word.tag = "X"

    def _is_predicate(self, word: Node) -> bool:
        """Whether it is an adjective that stands for a person: "du bist der Beste"."""
        is_placed = word.before.key in ("der", "die") and word.key.endswith("e") and word.dependents("cop")
        return bool(is_placed) and all(ADJECTIVAL in noun.tags for noun in self.nouns(word))

    def _is_attribute(self, word: Node) -> bool:
        """Not a verb or an adverb: "{app} blockierte {n} Skripte", "willst du lieber {x}"."""
        before, after = word.before, word.after
        if after.tag == "DET" or not (
            (after.tag in IN_PHRASES or after.key == ",") and self.is_adjective(word)
        ):
            return False
        if before.tag in ("DET", "ADP") or before.is_number:
            return True
        if self.verbs(word) and (word.tag in VERBS or before.key == "ich"):
            return False
        is_comparative = after.slot and word.key.endswith("er") and not is_before_noun(after)
        is_past = after.tag in ("", "NUM") and is_before_noun(after) and self.third_persons(word)
        return not before or before.tag == "ADJ" or not (is_comparative or is_past)


def is_greeting(word: Node) -> bool:
    """Returns whether a word is the adjective with which a letter opens: "Lieber {name}"."""
    opens = not word.before or word.before.key in (",", "sehr", "hallo")
    return opens and word.after.slot is not None and word.key in LISTS.greeting


def is_before_noun(word: Node) -> bool:
    return (word.after.after if word.after.tag == "ADJ" else word.after).tag in ("NOUN", "X")


def _rarity(noun: Lexeme, rivals: Sequence[Lexeme]) -> int:
    """A clipped feminine yields to one in -e, and a Latin noun to any other: "Katz", "Kursus"."""
    if RARE in noun.tags or noun.lemma in LISTS.rare:
        return 2
    is_clipped = "Fem" in noun.tags and noun.lemma + "e" in {each.lemma for each in rivals} - LISTS.rare
    return int(is_clipped or noun.lemma.endswith(("us", "um", "a", "io")))

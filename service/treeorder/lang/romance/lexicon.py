"""Which words are nouns and adjectives, and each noun's gender: from a bundle, and from `nouns.toml`."""

from treeorder.bundle.packed import PackedMap, likeliest_tags
from treeorder.words.edits import after_prefixes
from treeorder.words.tables import Tables
from treeorder.words.word_lists import WordLists

LONGEST_ENDING = 5
# The lists in a bundle's tables, each of one string, and the letter that marks their words.
NOUNS, EITHER_GENDER, ADJECTIVES, NAMES = "nouns", "nouns_of_either_gender", "adjectives", "names"
_MARKS = {NOUNS: "n", EITHER_GENDER: "e", ADJECTIVES: "a", NAMES: "p"}
_GENDER_LISTS = {"Masc": "masculine", "Fem": "feminine"}


class RomanceLexicon:
    """Tells a lower-case word's class and gender. Where a bundle has no lists, its tags stand in for them."""

    def __init__(self, tables: Tables, listed: WordLists) -> None:
        self._tags = likeliest_tags(tables.tags)
        genders = {noun: gender for gender, name in _GENDER_LISTS.items() for noun in listed.sequence(name)}
        names = listed.mapping("names")
        # By lemma, or by "-" and an ending; only where a shorter ending would say otherwise.
        self._genders = PackedMap(tables.maps.get("genders", {}) | genders | names)
        self._sure_endings = {gender: listed["endings"].sequence(gender) for gender in _GENDER_LISTS}
        self._unsure_endings = listed["endings"].sequence("unsure")
        self._suffixes = listed["endings"].sequence("of_nouns")
        self._prefixes = listed["endings"].sequence("after_prefixes")
        self.plural_only = listed.words("plural_only")
        marks = dict.fromkeys(tables.tags.get("NOUN", ()), "n") if NOUNS not in tables.lists else {}
        for name in (NOUNS, EITHER_GENDER, NAMES):
            for words in tables.lists.get(name, ()):
                marks |= dict.fromkeys(words.split(), _MARKS[name])
        marks |= dict.fromkeys(genders, "n") | dict.fromkeys(listed.sequence("either"), "e")
        marks |= dict.fromkeys(names, "p")
        adjectives = " ".join(tables.lists.get(ADJECTIVES, tables.tags.get("ADJ", ()))).split()
        for adjective in (*adjectives, *listed.sequence("adjectives")):
            marks[adjective] = marks.get(adjective, "") + "a"
        self._marks = PackedMap(marks)

    def tag_of(self, lemma: str) -> str:
        """Returns the likeliest part of speech, or "" for an unknown word."""
        return self._tags.get(lemma)

    def is_noun(self, lemma: str) -> bool:
        return self._marks.get(lemma).startswith(("n", "e"))

    def may_be_noun(self, lemma: str) -> bool:
        """Returns whether a word is a known noun, or an unknown one with a noun's suffix, such as "-ción"."""
        if self._marks.get(lemma):
            return self.is_noun(lemma)
        return lemma[1:].endswith(self._suffixes) and self.tag_of(lemma) in ("", "NOUN")

    def verbs(self, endings: tuple[str, ...]) -> list[str]:
        return sorted(
            key for key in self._tags if key.endswith(endings) and self.tag_of(key) in ("VERB", "AUX")
        )

    def is_adjective(self, lemma: str) -> bool:
        return self._marks.get(lemma).endswith("a")

    def has_either_gender(self, noun: str) -> bool:
        return self._marks.get(noun).startswith("e")

    def gender_of(self, noun: str) -> str:
        noun = self._without_prefix(noun)
        endings = ("-" + noun[-size:] for size in range(LONGEST_ENDING, 0, -1))
        return self._genders.get(noun) or next(filter(None, map(self._genders.get, endings)), "Masc")

    def is_sure_of(self, noun: str, gender: str, *, is_name: bool) -> bool:
        """Whether `gender_of` was no guess. An ending says little about a name, and "Rose" is no rose."""
        if is_name:
            return self._marks.get(noun).startswith("p")
        is_regular = noun.endswith(self._sure_endings[gender]) and not noun.endswith(self._unsure_endings)
        return is_regular or self._marks.get(self._without_prefix(noun)).startswith(("n", "e", "p"))

    def _without_prefix(self, noun: str) -> str:
        """Returns the known noun that an unknown one ends in, "radio" for "webradio", or else the word."""
        bases = (base.removeprefix("-") for _, base in after_prefixes(noun, self._prefixes))
        return next((base for base in bases if self.is_noun(base) and noun not in self._marks), noun)

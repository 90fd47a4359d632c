"""Korean: a lemma lists a word's morphemes ("하+었+다"), which fuse where they meet ("했다")."""

from collections.abc import Mapping
from typing import ClassVar

from treeorder.bundle.packed import PackedMap
from treeorder.words.language import Language
from treeorder.words.sentence import Draft, word_set
from treeorder.words.spacing import space_words
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon

# Unicode numbers a syllable as (onset * 21 + vowel) * 28 + final.
_FIRST_SYLLABLE, _SYLLABLES, _FINALS, _RHYMES = 0xAC00, 11172, 28, 588
_FINAL_NUMBERS = {"ㄴ": 4, "ㄹ": 8, "ㅁ": 16, "ㅂ": 17, "ㅆ": 20}
_SINGLE_L = ("따르", "치르", "푸르", "다다르", "우러르")
_PARTICLES = {
    form: pair
    for pair in (
        ("이", "가"),
        ("은", "는"),
        ("을", "를"),
        ("과", "와"),
        ("으로", "로"),
        ("이나", "나"),
        ("이랑", "랑"),
    )
    for form in pair
}
# Nouns that treebanks tag as postpositions.
_WRITTEN_APART = word_set("때문 가운데 전 후 이후 이전 동안 중 안 앞 뒤 위 아래 사이 주위 옆 속 때 내 외 등")
_CLOSERS = word_set(") \" ' ” ’")
_AFTER_A_QUOTATION = word_set("이 가 은 는 을 를 과 와 의 에 로 으로 고 며 면서 라고 라며 라는")
_SPOKEN_DIGITS = str.maketrans("0123456789", "영일이삼사오육칠팔구")
# Starts a context or an outcome that holds for any onset, and is written with the silent one.
ANY_ONSET = "*"


class Korean(Language):
    conjunctions: ClassVar[Mapping[str, str]] = {"and": "및", "or": "또는"}
    list_rest = ("그 외 {}개", "그 외 {}개")

    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        self._junctions = PackedMap(tables.maps.get("junctions", {}))
        self._exceptions = PackedMap(tables.forms.get("", {}))

    def choose_cells(self, draft: Draft) -> None:
        draft.cells = {index: "" for index, key in enumerate(draft.keys) if "+" in key}

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        lemma = draft.words[index]
        return self._exceptions.get(lemma) or self.fuse(lemma)

    def finish(self, draft: Draft, contractions: str) -> None:
        """A particle that is a token of its own, as after a slot, joins that word and suits its sound."""
        space_words(draft)
        words, sound, is_closed = draft.words, "", False
        for index in draft.order:
            key = draft.keys[index]
            is_particle = draft.tags[index] == "ADP" or (
                key in _PARTICLES and draft.relations[index] == "case"
            )
            if key and is_particle and key.partition("+")[0] not in _WRITTEN_APART:
                draft.joined.add(index)
                if key in _PARTICLES and sound and is_syllable(sound):
                    words[index] = _particle_after(sound, *_PARTICLES[key])
            elif key in ("(", "~") or (is_closed and key.partition("+")[0] in _AFTER_A_QUOTATION):
                draft.joined.add(index)
            is_closed = key in _CLOSERS and index in draft.joined
            if draft.relations[index] != "punct":
                sound = words[index][-1:].translate(_SPOKEN_DIGITS)

    def fuse(self, lemma: str) -> str:
        word, *morphemes = lemma.split("+")
        if not morphemes or not word or "" in morphemes or "".join([word, *morphemes]).isdigit():
            return lemma
        for morpheme in morphemes:
            word = double_l(word, morpheme)
            word = word[:-1] + self.join(contexts(word, morpheme), word[-1], morpheme[0]) + morpheme[1:]
        return word

    def join(self, known: list[str], left: str, right: str) -> str:
        """What two syllables become, by the narrowest context that training kept."""
        for context in known:
            if outcome := self._junctions.get(context):
                return with_onset_of(left, outcome[1]) + outcome[2:] if outcome[0] == ANY_ONSET else outcome
        return join_plainly(left, right)


def _particle_after(sound: str, after_consonant: str, after_vowel: str) -> str:
    is_open = not final_of(sound) or (after_vowel == "로" and final_of(sound) == _FINAL_NUMBERS["ㄹ"])
    return after_vowel if is_open else after_consonant


def contexts(word: str, morpheme: str) -> list[str]:
    """The junction's descriptions, the narrowest first."""
    left, before = word[-1], word[-2:-1]
    sound = "^" if not before else "V" if is_syllable(before) and not final_of(before) else "C"
    found = [f"{before}{left}+{morpheme[:2]}", f"{sound}{left}+{morpheme[0]}", f"{left}+{morpheme[0]}."]
    if is_syllable(left):
        found.append(f"{ANY_ONSET}{with_onset_of('아', left)}+{morpheme[0]}")
    return found


def double_l(word: str, morpheme: str) -> str:
    """Most stems in 르 change the syllable before it too: "부르+어" is "불러"."""
    if len(word) > 1 and word[-1] == "르" and morpheme[0] in "아어았었" and not word.endswith(_SINGLE_L):
        closed = join_plainly(word[-2], "ㄹ")
        return word[:-2] + closed + "르" if len(closed) == 1 else word
    return word


def join_plainly(left: str, right: str) -> str:
    """A lone consonant closes the syllable before it, and pushes out a final ㄹ."""
    if right in _FINAL_NUMBERS and is_syllable(left) and final_of(left) in (0, _FINAL_NUMBERS["ㄹ"]):
        return chr(ord(left) - final_of(left) + _FINAL_NUMBERS[right])
    return left + right


def is_syllable(letter: str) -> bool:
    return 0 <= ord(letter) - _FIRST_SYLLABLE < _SYLLABLES


def with_onset_of(model: str, syllable: str) -> str:
    onset, rhyme = (ord(model) - _FIRST_SYLLABLE) // _RHYMES, (ord(syllable) - _FIRST_SYLLABLE) % _RHYMES
    return chr(_FIRST_SYLLABLE + onset * _RHYMES + rhyme)


def final_of(syllable: str) -> int:
    return (ord(syllable) - _FIRST_SYLLABLE) % _FINALS


LANGUAGE = Korean

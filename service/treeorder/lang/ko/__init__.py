"""Korean: a lemma lists a word's morphemes ("하+었+다"), which fuse where they meet ("했다")."""

import re

from treeorder.bundle.packed import PackedMap
from treeorder.lang.ko.endings import fit_ending, fuse_honorifics
from treeorder.lang.ko.hangul import FINAL_NUMBERS, final_of, is_syllable, join_plainly, with_onset_of
from treeorder.lang.ko.particles import PAIRS, last_sound
from treeorder.words.language import Language
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)
_SINGLE_L = _WORDS.sequence("single_l")
# No word has more, and each takes time.
_MOST_JUNCTIONS = 16
# A plus joins morphemes beside Hangul or Hanja, after a mark, and before a unit.
# Any other is text: "A+B", "1+1", "C++".
_NATIVE = "[ㄱ-ㅣ가-힣一-鿿]"
_JUNCTION = re.compile(rf"(?<=.)\+(?={_NATIVE})|(?<={_NATIVE}|[-.,~:/])\+(?=[^+])|(?<=\d)\+(?=[^\d+])")
# Starts a context or an outcome that holds for any onset, and is written with the silent one.
ANY_ONSET = "*"


class Korean(Language):
    def __init__(self, tables: Tables, own: UserLexicon) -> None:
        self._junctions = PackedMap(tables.maps.get("junctions", {}))
        self._exceptions = PackedMap(tables.forms.get("", {}))

    def choose_cells(self, draft: Draft) -> None:
        draft.cells = {index: "" for index, key in enumerate(draft.keys) if "+" in key}

    def expresses(self, draft: Draft, index: int, feature: str) -> bool | None:
        """A word may come with its morphemes joined already: "갔다", "않았다"."""
        word = draft.words[index]
        if feature == "Tense=Past":
            closed = (letter for letter in word if is_syllable(letter) and letter not in "있겠")
            return any(final_of(letter) == FINAL_NUMBERS["ㅆ"] for letter in closed) or None
        is_negative = any(part in word for part in ("않", "없", "못", "아니"))
        return (feature == "Polarity=Neg" and is_negative) or None

    def look_up(self, draft: Draft, index: int, cell: str) -> str | None:
        lemma = draft.words[index]
        if lemma.count("+") > _MOST_JUNCTIONS:
            return None
        morphemes = _JUNCTION.split(lemma)
        if len(morphemes) == 2 and morphemes[1] in PAIRS and not is_syllable(morphemes[0][-1]):
            return morphemes[0] + _fit_particle(draft, index, morphemes[1], morphemes[0])
        return lemma if len(morphemes) == 1 else self._exceptions.get(lemma) or self.fuse(lemma)

    def join(self, draft: Draft, contractions: str) -> None:
        """A particle that is a token of its own, as after a slot, joins that word and suits its sound."""
        words, host, is_closed = draft.words, "", False
        before_remarks: list[str] = []
        for index in draft.order:
            key, relation = draft.keys[index], draft.relations[index]
            is_particle = draft.tags[index] == "ADP" or (key in PAIRS and relation in ("case", "cop"))
            if key and is_particle and key.partition("+")[0] not in _WORDS.written_apart:
                draft.joined.add(index)
                if words[index] in PAIRS and host:
                    words[index] = _fit_particle(draft, index, words[index], host)
            elif key in ("(", "~") or (is_closed and key.partition("+")[0] in _WORDS.after_a_quotation):
                draft.joined.add(index)
            is_closed = key in _WORDS.closers and index in draft.joined
            if key == "(":  # A particle goes by the word before a remark.
                before_remarks.append(host)
            elif key == ")" and before_remarks:
                host = before_remarks.pop() or host
            elif relation != "punct" or last_sound(words[index]):
                host = words[index]

    def fuse(self, lemma: str) -> str:
        word, *morphemes = _JUNCTION.split(fuse_honorifics(lemma))
        for sent in filter(None, morphemes):
            word, morpheme = fit_ending(word, sent)
            word = double_l(word, morpheme)
            word = word[:-1] + self.junction(contexts(word, morpheme), word[-1], morpheme[0]) + morpheme[1:]
        return word

    def junction(self, known: list[str], left: str, right: str) -> str:
        """What two syllables become, by the narrowest context that training kept."""
        for context in known:
            if outcome := self._junctions.get(context):
                return with_onset_of(left, outcome[1]) + outcome[2:] if outcome[0] == ANY_ONSET else outcome
        return join_plainly(left, right)


def _fit_particle(draft: Draft, index: int, particle: str, host: str) -> str:
    sound = last_sound(host)
    form = sound.choose(*PAIRS[particle]) if sound else particle
    if sound is None or not sound.is_sure:
        draft.warn_guessed_form(index, form)
    return form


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


LANGUAGE = Korean

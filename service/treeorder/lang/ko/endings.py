"""An ending has several forms, and a caller may send any: the stem before it chooses."""

import re

from treeorder.lang.ko.hangul import FINAL_NUMBERS, final_of, is_syllable, vowel_of, without_final
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)
_REGULAR_P = _WORDS.sequence("regular_p")
_FORMAL = re.compile("[ㅂ습](니다|니까)")
_HONORIFIC = re.compile("으?(세요|십시오|십니다|십니까|셨.*|셔[서도야]?)")
# A 시 fuses with the 어 or 었 after it. With 어요 it gives 세요 only where it is the honorific.
_OWN_SI = "|".join(f"(?<={stem[:-1]})" for stem in _WORDS.sequence("own_si"))
_HONORIFIC_JUNCTION = re.compile(rf"(?:{_OWN_SI})시\+(어)|시\+(어요|어(?=[서도야]?(?:\+|$))|었)")
_FUSED_HONORIFICS = {"어요": "세요", "어": "셔", "었": "셨"}
_HARMONIC = re.compile("[아어](요|서|도|야|라)?|[았었].*")
_BRIGHT_VOWELS = "ㅏㅑㅗ"
_BRIGHT, _DARK = str.maketrans("어었", "아았"), str.maketrans("아았", "어었")
_L, _P, _SS = FINAL_NUMBERS["ㄹ"], FINAL_NUMBERS["ㅂ"], FINAL_NUMBERS["ㅆ"]


def fuse_honorifics(lemma: str) -> str:
    """Returns the lemma with each honorific and its ending as one morpheme: "말+시+어요" is "말+세요"."""
    return _HONORIFIC_JUNCTION.sub(lambda found: _FUSED_HONORIFICS[found[1] or found[2]], lemma)


def fit_ending(stem: str, ending: str) -> tuple[str, str]:
    """Returns both as they stand before they fuse: "먹" and "ㅂ니다" give "먹" and "습니다"."""
    if not is_syllable(stem[-1]):
        return stem, ending
    final, opened = final_of(stem[-1]), stem[:-1] + without_final(stem[-1])
    softens = final == _P and not stem.endswith(_REGULAR_P)
    if formal := _FORMAL.fullmatch(ending):
        return stem, ("ㅂ" if final in (0, _L) else "습") + formal[1]
    if honorific := _HONORIFIC.fullmatch(ending):
        if final in (0, _L) or softens:
            return opened + "우" * softens, honorific[1]
        return stem, "으" + honorific[1]
    if softens and ending[0] in "ㄴㄹㅁ":
        return opened + "우", ending
    if softens and _HARMONIC.fullmatch(ending):
        glides = "와왔" if stem[-1] in "돕곱" else "워웠"
        return opened, glides[ending[0] in "았었"] + ending[1:]
    # After a vowel, a lone 아 or 어 may as well be part of a noun.
    if _HARMONIC.fullmatch(ending) and (final or ending not in "아어") and _follows_harmony(stem[-1]):
        is_bright = final != _SS and vowel_of(stem[-1]) in _BRIGHT_VOWELS
        return stem, ending[0].translate(_BRIGHT if is_bright else _DARK) + ending[1:]
    return stem, ending


def _follows_harmony(syllable: str) -> bool:
    """An open ㅡ drops out, and leaves the choice to the syllable before it."""
    return syllable not in _WORDS.own_harmony and (bool(final_of(syllable)) or vowel_of(syllable) != "ㅡ")

"""The parts of a Hangul syllable."""

# Unicode numbers a syllable as (onset * 21 + vowel) * 28 + final.
_VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
_FIRST_SYLLABLE, _SYLLABLES, _FINALS, _RHYMES = 0xAC00, 11172, 28, 588
FINAL_NUMBERS = {"ㄴ": 4, "ㄹ": 8, "ㅁ": 16, "ㅂ": 17, "ㅆ": 20}


def join_plainly(left: str, right: str) -> str:
    """A lone consonant closes the syllable before it, pushing out a ㄹ, or else takes 으."""
    if right in FINAL_NUMBERS and is_syllable(left) and final_of(left) in (0, FINAL_NUMBERS["ㄹ"]):
        return chr(ord(left) - final_of(left) + FINAL_NUMBERS[right])
    if right in FINAL_NUMBERS and is_syllable(left):
        return left + chr(ord("으") + FINAL_NUMBERS[right])
    return left + right


def is_syllable(letter: str) -> bool:
    return 0 <= ord(letter) - _FIRST_SYLLABLE < _SYLLABLES


def with_onset_of(model: str, syllable: str) -> str:
    onset, rhyme = (ord(model) - _FIRST_SYLLABLE) // _RHYMES, (ord(syllable) - _FIRST_SYLLABLE) % _RHYMES
    return chr(_FIRST_SYLLABLE + onset * _RHYMES + rhyme)


def final_of(syllable: str) -> int:
    return (ord(syllable) - _FIRST_SYLLABLE) % _FINALS


def vowel_of(syllable: str) -> str:
    return _VOWELS[(ord(syllable) - _FIRST_SYLLABLE) % _RHYMES // _FINALS]


def without_final(syllable: str) -> str:
    return chr(ord(syllable) - final_of(syllable))

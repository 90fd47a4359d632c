"""Korean sentence templates: a particle after a slot suits the value's last sound. It takes no parser."""

import re
from collections.abc import Iterable

from treeorder.grammar.sentences.rules import SentenceRules
from treeorder.lang.ko.particles import CLOSING_MARKS, PAIRS, last_sound
from treeorder.words.language import Language
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__, "sentences")


def _spellings(closed: str, open_: str) -> list[str]:
    """Either form, or both as authors write them for a value that they cannot know: "을(를)", "(으)로"."""
    both = [f"{a}({b})" for a, b in ((closed, open_), (open_, closed))]
    both += [f"({a}){b}" for a, b in ((closed, open_), (open_, closed))]
    both += [f"{closed}/{open_}", f"{open_}/{closed}"]
    return [closed, open_, *both, *([f"({closed[0]}){open_}"] if closed[1:] == open_ else [])]


def _either(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_PAIRS = {written: (a, b) for a, b in PAIRS.values() for written in _spellings(a, b)}
# "과" and "로" take another particle after them. "이" and "가" before one are the start of a word.
_STACKING = [written for written, pair in _PAIRS.items() if pair[1] in ("와", "로", "랑")]
_PARTICLE = re.compile(
    rf"[{re.escape(CLOSING_MARKS)}]*+"
    rf"(?P<suffix>(?:{_either(_PAIRS)})(?![\w(/])"
    rf"|(?:{_either(_STACKING)})(?=(?:{_either(_LISTS.stacked)})(?![\w(/])))"
)


class KoreanRules(SentenceRules):
    suffix = _PARTICLE

    def __init__(self, language: Language) -> None:
        """Particles need no tables."""

    def fit_suffix(self, written: str, preceding: str) -> str:
        sound = last_sound(preceding)
        # An author who wrote both forms keeps them where the reading is a guess.
        if sound is None or not (sound.is_sure or written in PAIRS):
            return written
        return sound.choose(*_PAIRS[written])


RULES = KoreanRules

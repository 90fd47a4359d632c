"""Korean sentence templates: a particle after a slot suits the value's last sound. It takes no parser."""

import re

from treeorder.lang.ko import final_of, is_syllable
from treeorder.templates.sentences.rules import Rules
from treeorder.tree.composition import compose
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__, "sentences")
_SPOKEN = str.maketrans(_LISTS.mapping("spoken"))
_UNITS = _LISTS.mapping("units")
_FINAL_L = 8
_CLOSING_MARKS = "\"'”’)]」』》〉*_~`"
_LATIN_END = re.compile(r"[A-Za-z]{1,8}\Z")


def _spellings(closed: str, open_: str) -> list[str]:
    """Either form, or both as authors write them for a value that they cannot know: "을(를)", "(으)로"."""
    both = [f"{a}({b})" for a, b in ((closed, open_), (open_, closed))]
    both += [f"({a}){b}" for a, b in ((closed, open_), (open_, closed))]
    both += [f"{closed}/{open_}", f"{open_}/{closed}"]
    return [closed, open_, *both, *([f"({closed[0]}){open_}"] if closed[1:] == open_ else [])]


_PARTICLES: list[list[str]] = _LISTS.table["particles"]
_PAIRS = {written: (a, b) for a, b in _PARTICLES for written in _spellings(a, b)}
_PARTICLE = re.compile(
    rf"[{re.escape(_CLOSING_MARKS)}]*+"
    rf"(?P<particle>{'|'.join(map(re.escape, sorted(_PAIRS, key=len, reverse=True)))})"
    rf"(?P<more>{'|'.join(_LISTS.sequence('stacked'))})?(?![\w(/])"
)


class KoreanRules(Rules):
    needs_parser = False

    def suffix(self, text: str, start: int) -> tuple[int, int] | None:
        match = _PARTICLE.match(text, start)
        if match is None:
            return None
        # "과" and "로" take another particle after them. "이" and "가" before one are the start of a word.
        is_whole = not match["more"] or _PAIRS[match["particle"]][1] in ("와", "로", "랑")
        return match.span("particle") if is_whole else None

    def fit_suffix(self, written: str, preceding: str) -> str:
        sound = _last_sound(preceding)
        if not sound:
            return written
        closed, open_ = _PAIRS[written]
        final = final_of(sound)
        return open_ if not final or (final == _FINAL_L and closed.startswith("으")) else closed


def _last_sound(value: str) -> str:
    """The syllable that a value ends in when it is read aloud, or "" if its spelling does not tell."""
    text = compose(value).rstrip(_CLOSING_MARKS.replace(")", "") + " .!?")
    # A particle goes by the word before a remark: "서울(본점)은".
    text = text.rpartition("(")[0].rstrip() or text[:-1] if text.endswith(")") else text
    if letters := _LATIN_END.search(text[-9:]):
        is_spelt = letters[0].isupper() and len(letters[0]) <= 3
        text = _UNITS.get(letters[0], letters[0] if is_spelt else "")
    sound = text[-1:].translate(_SPOKEN)
    return sound if sound and is_syllable(sound) else ""


RULES = KoreanRules

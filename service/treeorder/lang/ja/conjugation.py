"""The stems of Japanese verbs and adjectives. A lemma gives the class, and its spelling the letters."""

from treeorder.words.endings import Endings
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__, "conjugation")
_CLASSES, _ADJECTIVE = Endings(_WORDS.by_word("verbs")), _WORDS.mapping("adjectives")
_STEMS, _ROWS = _WORDS.sequence("stems"), _WORDS["endings"].sequences()
_HIRAGANA = "".join(map(chr, range(ord("ぁ"), ord("ん") + 1)))


def is_verb(lemma: str) -> bool:
    return len(lemma) > 1 and lemma[-1] in "うくぐすつぬぶむる"


def is_adjective(lemma: str) -> bool:
    return len(lemma) > 1 and lemma[-1] == "い" and lemma not in _WORDS.nominal_adjectives


def conjugate(lemma: str, spelling: str, stem: str) -> str:
    if stem in _STEMS and is_verb(lemma) and spelling[-1] == lemma[-1]:
        is_kuru = spelling == "くる" and lemma in ("来る", "くる")
        return _in_class(spelling, "kuru_in_kana" if is_kuru else _CLASSES.find(lemma)[1], stem)
    if stem in _ADJECTIVE and is_adjective(lemma) and spelling[-1] == "い":
        is_good = spelling in ("いい", "かっこいい")
        return (spelling[:-2] + "よ" if is_good else spelling[:-1]) + _ADJECTIVE[stem]
    return spelling


def is_potential(lemma: str, xpos: str) -> bool:
    """UniDic gives 飲める, "can drink", the lemma 飲む. Only the class in its tag tells the two apart."""
    if "下一段" not in xpos or not is_verb(lemma):
        return False
    return lemma[-1] != "る" or (
        xpos.endswith("ラ行") and _CLASSES.find(lemma)[1] not in ("one_step", "kuru")
    )


def potential(verb: str) -> str:
    return _in_class(verb, _CLASSES.find(verb[-1])[1], "Ba") + "る" if is_verb(verb) else verb


def spelling_of(lemma: str, form: str) -> str | None:
    """The dictionary form in the letters of a conjugated one: "わかる", from 分かる and "わから"."""
    if lemma == "為る":
        return "する"
    # UniDic gives "取れる" and "言おう" the lemmas of "取る" and "言う". Neither is a stem of it.
    ending = lemma[len(lemma.rstrip(_HIRAGANA)) :][-2:]
    stems = ("Plain", *(_STEMS if is_verb(lemma) else ("Ta", "Ku", "Ba")))
    for spelling in (form, form[:-2] + lemma[-1], form[:-1] + lemma[-1], form + lemma[-1]):
        is_alike = len(spelling) > 1 and spelling.endswith(ending) and not _is_derived(lemma, spelling)
        if is_alike and any(conjugate(lemma, spelling, stem) == form for stem in stems):
            return spelling
    return None


def _is_derived(lemma: str, spelling: str) -> bool:
    """Whether it has more kana after the lemma's last kanji than the lemma has."""
    root = lemma.rstrip(_HIRAGANA)
    is_longer = bool(root) and len(spelling.partition(root[-1])[2]) > len(lemma) - len(root)
    return is_longer or spelling[-2:] == "おう" != lemma[-2:]


def _in_class(spelling: str, name: str, stem: str) -> str:
    lost, *endings = _ROWS[name]
    return spelling[: -len(lost)] + endings[_STEMS.index(stem)].strip("-")

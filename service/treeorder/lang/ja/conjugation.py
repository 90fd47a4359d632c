"""The stems of Japanese verbs and adjectives. A lemma gives the class, and its spelling the letters."""

from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
_ONE_STEP = _LISTS.sequence("one_step")
_FIVE_STEP = _LISTS.words("five_step")
_HONORIFIC = _LISTS.words("honorific")
_NOMINAL_ADJECTIVES = _LISTS.words("nominal_adjectives")
_HIRAGANA = "".join(map(chr, range(ord("ぁ"), ord("ん") + 1)))
_BEFORE_ONE_STEP = "いきぎしじちにひびみりえけげせぜてでねへべめれ"
# What each final syllable of a five-step verb becomes.
_FINALS = "うくぐすつぬぶむる"
_STEPS = {
    "Te": "っいいしっんんんっ",
    **dict.fromkeys(("Masu", "Polite"), "いきぎしちにびみり"),
    **dict.fromkeys(("Nai", "Zu", "Reru"), "わかがさたなばまら"),
    **dict.fromkeys(("Ba", "Order"), "えけげせてねべめれ"),
}
_SURU = {"Zu": "せ", "Reru": "さ", "Ba": "すれ", "Order": "しろ"}
_KURU = {"Nai": "こ", "Zu": "こ", "Reru": "こ", "Ba": "くれ", "Order": "こい"}
_ADJECTIVE = {"Ta": "かっ", "Ku": "く", "Ba": "けれ", "Bare": "", "Sa": "さ"}


def is_verb(lemma: str) -> bool:
    return len(lemma) > 1 and lemma[-1] in _FINALS


def is_adjective(lemma: str) -> bool:
    return len(lemma) > 1 and lemma[-1] == "い" and lemma not in _NOMINAL_ADJECTIVES


def conjugate(lemma: str, spelling: str, stem: str) -> str:
    if stem in _STEPS and is_verb(lemma) and spelling[-1] == lemma[-1]:
        return _verb(lemma, spelling, stem)
    if stem in _ADJECTIVE and is_adjective(lemma) and spelling[-1] == "い":
        is_good = spelling in ("いい", "かっこいい")
        return (spelling[:-2] + "よ" if is_good else spelling[:-1]) + _ADJECTIVE[stem]
    return spelling


def is_potential(lemma: str, xpos: str) -> bool:
    """UniDic gives 飲める, "can drink", the lemma 飲む. Only the class in its tag tells the two apart."""
    if "下一段" not in xpos or not is_verb(lemma):
        return False
    return lemma[-1] != "る" or (xpos.endswith("ラ行") and not _is_one_step(lemma))


def potential(verb: str) -> str:
    return verb[:-1] + _STEPS["Ba"][_FINALS.index(verb[-1])] + "る" if is_verb(verb) else verb


def spelling_of(lemma: str, form: str) -> str | None:
    """The dictionary form in the letters of a conjugated one: "わかる", from 分かる and "わから"."""
    if lemma == "為る":
        return "する"
    # UniDic gives "取れる" and "言おう" the lemmas of "取る" and "言う". Neither is a stem of it.
    ending = lemma[len(lemma.rstrip(_HIRAGANA)) :][-2:]
    stems = ("Plain", *(_STEPS if is_verb(lemma) else ("Ta", "Ku", "Ba")))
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


def _is_one_step(lemma: str) -> bool:
    is_listed = lemma.endswith(_ONE_STEP)
    return is_listed or (lemma[-1] == "る" and lemma[-2] in _BEFORE_ONE_STEP and lemma not in _FIVE_STEP)


def _verb(lemma: str, spelling: str, stem: str) -> str:
    root = spelling[:-1]
    if lemma == "為る" or lemma.endswith("する"):
        return spelling[:-2] + _SURU.get(stem, "し")
    if lemma.endswith("ずる"):
        return spelling[:-2] + {"Ba": "ずれ", "Zu": "ぜ"}.get(stem, "じ")
    if lemma in ("来る", "くる") and spelling == "くる":
        return _KURU.get(stem, "き")
    if _is_one_step(lemma):
        return root + {"Ba": "れ", "Order": "い" if lemma == "来る" else "ろ"}.get(stem, "")
    if lemma in _HONORIFIC and stem in ("Polite", "Order"):
        return root + "い"
    if stem == "Te" and (lemma.endswith(("行く", "てく")) or lemma == "いく"):
        return root + "っ"
    if stem == "Te" and lemma in ("問う", "請う", "乞う"):
        return spelling
    return root + _STEPS[stem][_FINALS.index(lemma[-1])]

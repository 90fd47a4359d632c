"""The prefixes of voice. Which suffix a root takes, only a known form can tell."""

import re

from treeorder.words.word_lists import word_lists

_NASALS = word_lists(__file__).mapping("nasals")
_SYLLABLE = re.compile("[aeiou]")


def active(stem: str) -> str:
    """meN- takes the place of the stem's first sound: "mengirim", "memesan", "menulis", "membayar"."""
    if len(_SYLLABLE.findall(stem[:8])) == 1 and len(stem) < 6:
        return "menge" + stem
    for start in (stem[:2], stem[:1]):
        if start in _NASALS:
            return _NASALS[start] + stem[len(start) :]
    return "meng" + stem


def transitive_stem(root: str, form: str) -> str | None:
    """What an active and a passive form share: "dapatkan", from "mendapatkan" or "didapatkan"."""
    for stem in (root, root + "kan", root + "i"):
        if form in (active(stem), active(root) + stem[len(root) :], "di" + stem):
            return stem
    if form.startswith(("memper", "diper", "member", "diber")) and root in form:
        return form.removeprefix("mem").removeprefix("di")
    return None


def in_voice(root: str, stem: str, voice: str) -> str:
    if voice != "Act":
        return "di" + stem if voice == "Pass" else stem
    return active(root) + stem[len(root) :] if stem.startswith(root) else "mem" + stem

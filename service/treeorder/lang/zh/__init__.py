"""Chinese: a word is its lemma, but for a plural or a negation, which follows the sentence's script."""

from collections.abc import Sequence

from treeorder.words.any_language import AnyLanguage
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__)
_NEGATIONS = _WORDS["function_words"].words("Polarity=Neg")
_NEGATIVE_PREFIXES = _WORDS.sequence("negative_prefixes")
_TRADITIONAL = _WORDS.mapping("traditional")
_SIMPLIFIED = {traditional: simplified for simplified, traditional in _TRADITIONAL.items()}
_PLURAL, _NEGATIVE = "Number=Plur", "Polarity=Neg"
# So many letters of a sentence are ample to tell its script.
_SAMPLE = 2000


class Chinese(AnyLanguage):
    @classmethod
    def list_rest_in(cls, locale: str) -> Sequence[str]:
        subtags = locale.lower().split("-")
        is_traditional = "hans" not in subtags and not _WORDS.traditional_subtags.isdisjoint(subtags)
        return ("另外{}個", "另外{}個") if is_traditional else cls.list_rest

    def choose_cells(self, draft: Draft) -> None:
        super().choose_cells(draft)
        affixes = {index: self._affixes(draft, index) for index in draft.cells if draft.feats[index]}
        if not any(before or after for before, after in affixes.values()):
            return
        # A literal may be a name from elsewhere, so it only breaks a tie.
        script = _script_of("".join(draft.keys)) or _script_of("".join(draft.words))
        for index, (before, after) in affixes.items():
            spelt = _TRADITIONAL if script > 0 else {}
            form = spelt.get(before, before) + draft.words[index] + spelt.get(after, after)
            is_unseen = before and not self._seen_negation(draft.keys[index])
            if is_unseen or (not script and (before in _TRADITIONAL or after)):
                draft.warn_guessed_form(index, form)
            draft.words[index] = form

    def look_up(self, draft: Draft, index: int, cell: str) -> str:
        return draft.words[index]

    def inflects(self, draft: Draft, index: int, feature: str) -> bool:
        if feature == _NEGATIVE:
            return draft.words[index].startswith(_NEGATIVE_PREFIXES)
        return draft.tags[index] not in ("VERB", "ADJ", "NOUN")

    def _affixes(self, draft: Draft, index: int) -> tuple[str, str]:
        """Returns what goes before the word and after it, in simplified script."""
        key, pairs = draft.keys[index], draft.feats[index].pairs
        if _PLURAL in pairs and draft.child(index, "nummod") < 0:
            if key in _WORDS.persons or any(form[:-1] == key for form in self._forms(key, _PLURAL)):
                return "", "们"
        elif _NEGATIVE in pairs and not key.startswith(_NEGATIVE_PREFIXES):
            is_negated = any(draft.words[child] in _NEGATIONS for child in draft.children[index])
            return "" if is_negated else self._seen_negation(key) or _guess_negation(draft, index), ""
        return "", ""

    def _seen_negation(self, key: str) -> str:
        """Which negation a verb takes is a matter of its meaning, so only those of the treebank are sure."""
        if key in _WORDS.negated_by_bu:
            return "不"
        forms = (form for form in self._forms(key, _NEGATIVE) if form.startswith(_NEGATIVE_PREFIXES))
        return next((_SIMPLIFIED.get(form[0], form[0]) for form in forms if form[1:] == key), "")

    def _forms(self, key: str, feature: str) -> list[str]:
        return [form for cell, form in self._paradigms.of(key) if feature in cell]


def _guess_negation(draft: Draft, index: int) -> str:
    """Returns a word's negation, or "" if that belongs before another word, such as a copula."""
    if draft.tags[index] not in ("VERB", "AUX", "ADJ") or draft.child(index, "cop") >= 0:
        return ""
    is_over = not {"Tense=Past", "Aspect=Perf"}.isdisjoint(draft.feats[index].pairs)
    return "没" if is_over or draft.keys[index] == "有" else "不"


def _script_of(text: str) -> int:
    """Returns above 0 for traditional script, below for simplified, and 0 if both write every word alike."""
    letters = "".join(letter for letter in text[:_SAMPLE] if "一" <= letter <= "鿿")
    # Each script's national character set lacks the letters that are the other's alone.
    return (len(letters.encode("big5", "ignore")) - len(letters.encode("gb2312", "ignore"))) // 2


LANGUAGE = Chinese

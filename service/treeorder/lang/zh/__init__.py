"""Chinese: a word is its lemma, but for a plural or a negation, which follows the sentence's script."""

from collections.abc import Sequence

from treeorder.words.any_language import AnyLanguage
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
_PERSONS = _LISTS.words("persons")
_NEGATIONS = _LISTS["function_words"].words("Polarity=Neg")
_NEGATIVE_PREFIXES = _LISTS.sequence("negative_prefixes")
_NEGATED_BY_BU = _LISTS.words("negated_by_bu")
_TRADITIONAL = _LISTS.mapping("traditional")
_SIMPLIFIED = {traditional: simplified for simplified, traditional in _TRADITIONAL.items()}
_TRADITIONAL_SUBTAGS = _LISTS.words("traditional_subtags")
_PLURAL, _NEGATIVE = "Number=Plur", "Polarity=Neg"
# So many letters of a sentence are ample to tell its script.
_SAMPLE = 2000


class Chinese(AnyLanguage):
    @classmethod
    def list_rest_in(cls, locale: str) -> Sequence[str]:
        subtags = locale.lower().split("-")
        is_traditional = "hans" not in subtags and not _TRADITIONAL_SUBTAGS.isdisjoint(subtags)
        return ("另外{}個", "另外{}個") if is_traditional else cls.list_rest

    def choose_cells(self, draft: Draft) -> None:
        super().choose_cells(draft)
        affixes = {index: self._affixes(draft, index) for index in draft.cells if draft.tokens[index].feats}
        if not any(before or after for before, after in affixes.values()):
            return
        lean = _lean_to_traditional(draft)
        for index, (before, after) in affixes.items():
            word = draft.words[index]
            form = "".join([_in_script(before, lean), word, _in_script(after, lean)])
            is_unseen = before and not self._seen_negation(draft.keys[index])
            if is_unseen or (not lean and (before in _TRADITIONAL or after)):
                draft.warn_guessed_form(index, form)
            draft.words[index] = form

    def look_up(self, draft: Draft, index: int, cell: str) -> str:
        return draft.words[index]

    def inflects(self, draft: Draft, index: int, feature: str) -> bool:
        if feature == _NEGATIVE:
            return draft.words[index].startswith(_NEGATIVE_PREFIXES)
        return draft.tags[index] not in ("VERB", "ADJ", "NOUN")

    def _affixes(self, draft: Draft, index: int) -> tuple[str, str]:
        """What goes before the word and after it, in simplified script."""
        key, pairs = draft.keys[index], draft.tokens[index].feats.pairs
        if _PLURAL in pairs and draft.child(index, "nummod") < 0:
            if key in _PERSONS or any(form[:-1] == key for form in self._forms(key, _PLURAL)):
                return "", "们"
        elif _NEGATIVE in pairs and not key.startswith(_NEGATIVE_PREFIXES) and not _is_negated(draft, index):
            return self._seen_negation(key) or _guess_negation(draft, index), ""
        return "", ""

    def _seen_negation(self, key: str) -> str:
        """Which negation a verb takes is a matter of its meaning, so only those of the treebank are sure."""
        if key in _NEGATED_BY_BU:
            return "不"
        forms = (form for form in self._forms(key, _NEGATIVE) if form.startswith(_NEGATIVE_PREFIXES))
        return next((_SIMPLIFIED.get(form[0], form[0]) for form in forms if form[1:] == key), "")

    def _forms(self, key: str, feature: str) -> list[str]:
        return [form for cell, form in self._paradigms.of(key) if feature in cell]


def _is_negated(draft: Draft, index: int) -> bool:
    return any(draft.words[child] in _NEGATIONS for child in draft.children[index])


def _guess_negation(draft: Draft, index: int) -> str:
    """Empty where the negation belongs before another word, such as a copula."""
    if draft.tags[index] not in ("VERB", "AUX", "ADJ") or draft.child(index, "cop") >= 0:
        return ""
    is_over = not {"Tense=Past", "Aspect=Perf"}.isdisjoint(draft.tokens[index].feats.pairs)
    return "没" if is_over or draft.keys[index] == "有" else "不"


def _lean_to_traditional(draft: Draft) -> int:
    """Above 0 for traditional script, below for simplified, and 0 if both write every word alike."""
    lemmas = "".join(draft.keys)[:_SAMPLE]
    # A literal may be a name from elsewhere, so it only breaks a tie.
    return _lean(lemmas) or _lean("".join(draft.words)[:_SAMPLE])


def _lean(text: str) -> int:
    """Each script's national character set lacks the letters that are the other's alone."""
    letters = "".join(letter for letter in text if "一" <= letter <= "鿿")
    return (len(letters.encode("big5", "ignore")) - len(letters.encode("gb2312", "ignore"))) // 2


def _in_script(affix: str, lean: int) -> str:
    return _TRADITIONAL.get(affix, affix) if lean > 0 else affix


LANGUAGE = Chinese

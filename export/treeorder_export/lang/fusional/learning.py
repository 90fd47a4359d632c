"""Tables from a lexicon, and from trees what no lexicon says: which variant is usual, and which case."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from treeorder.bundle import Bundle, locate_bundle
from treeorder.lang.fusional.government import GOVERNMENT, Government, governor_of, head_key, noun_key
from treeorder.lang.fusional.lexicon import PATTERNS, STEMS, Lexicon, fold
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder_export.treebank import Reference
from treeorder_export.words.evidence import Credit, Lessons, commonest, is_standard

_FEWEST_SIGHTINGS = 2
_LEAST_SHARE = 0.75


class Usage:
    """How often trees gave each lemma a form, and a feature's value. It only chooses among a lexicon's."""

    def __init__(self, references: Sequence[Reference]) -> None:
        self._seen: dict[str, Counter[str]] = defaultdict(Counter)
        for reference in references:
            for token, form in zip(reference.tree.tokens, reference.forms, strict=True):
                if is_standard(token):
                    self._seen[fold(token.lemma.lower())].update((fold(form.lower()), *token.feats.values()))

    def count(self, lemma: str, *signs: str | None) -> int:
        seen = self._seen.get(fold(lemma))
        return sum(seen[fold(sign)] for sign in set(signs) if sign) if seen else 0

    def choose(self, lemma: str, variants: Sequence[str]) -> str | None:
        """The first, unless another is commoner."""
        return max(variants, key=lambda variant: self.count(lemma, variant), default=None)


def embedded_lessons(language: str, credits: list[Credit]) -> Lessons:
    """The embedded bundle's lexicon and government, so that training needs no download."""
    tables = Tables.read(Bundle.open(locate_bundle(language)))
    lists = {name: tables.lists[name] for name in (STEMS, PATTERNS)}
    return Lessons(Tables(lists=lists, maps=tables.maps), [], credits)


def learn_government(
    references: Sequence[Reference],
    government: Government,
    tables: Tables,
    case_of: Callable[[Draft, int], str],
) -> None:
    """Adds the heads and nouns with which a link mostly takes one case. Only the lexicon's words count."""
    lexicon = Lexicon(tables)
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for reference in references:
        draft = Draft(reference.tree, reference.order)
        for index in range(1, len(draft.keys)):
            link = government.link(draft, index)
            cases = government.cases.get(link, ())
            if len(cases) > 1 and (case := case_of(draft, index)) in cases:
                head, noun = governor_of(draft, index), draft.keys[index]
                if _is_common(lexicon, head):
                    seen[head_key(head, link), cases[0]][case] += 1
                if draft.child(index, "case") >= 0 and _is_common(lexicon, noun):
                    seen[noun_key(link, noun), cases[0]][case] += 1
    learned = tables.maps.setdefault(GOVERNMENT, {})
    for (key, usual), counts in seen.items():
        case = commonest(counts)
        # With no preposition, labels are often wrong, and the usual case is nearly always right.
        fewest = _FEWEST_SIGHTINGS * (1 + key.endswith(("obj", "obl", "nmod")))
        is_telling = case != usual or (">" in key and not key.endswith(("obj", "obl", "nmod")))
        if is_telling and counts[case] >= max(fewest, _LEAST_SHARE * counts.total()):
            learned[key] = case


def _is_common(lexicon: Lexicon, lemma: str) -> bool:
    return any("PROPN" not in lexeme.tags for lexeme in lexicon.lexemes(lemma))

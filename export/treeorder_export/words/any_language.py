"""Learns the tables of a language with no module of its own, from its treebank alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from treeorder.words.any_language import (
    LONGEST_FUSION,
    AnyLanguage,
    close_up,
    fusion_name,
    initial_of,
    variant_key,
)
from treeorder.words.sentence import Draft
from treeorder.words.spacing import space_words
from treeorder.words.tables import ORTHOGRAPHY, Tables
from treeorder_export.treebank import Reference
from treeorder_export.words.evidence import Example, Lessons, commonest, group_by_tags, is_standard, rank_tags
from treeorder_export.words.recipe import WordsRecipe

_FEWEST_SIGHTINGS = 3
_LONGEST_CLITIC = 3
_PLAIN_SHARE = 0.97
_APOSTROPHES = ("'", "’")


def learn(references: Sequence[Reference], language: type[AnyLanguage], recipe: WordsRecipe) -> Lessons:
    drafts = [Draft(reference.tree, reference.order) for reference in references]
    for draft in drafts:
        language.respell(draft)
        draft.cells = {index: language.cell(draft, index) for index in draft.order}
    for reference, draft in zip(references, drafts, strict=True):
        draft.words = [language.plain_form(draft, i, form.lower()) for i, form in enumerate(reference.forms)]
    forms = _learn_forms(drafts)
    plain = {cell for cell, found in forms.items() if _is_plain(found)}
    examples = [
        Example(lemma, cell, form)
        for cell, found in forms.items()
        if cell not in plain
        for lemma, form in found.items()
    ]
    tables = learn_writing(references, language)
    tables.forms = forms
    tables.lists["plain_cells"] = sorted(plain)
    if language.has_variants:
        tables.maps["variants"] = _learn_variants(references, drafts, forms)
    return Lessons(tables, examples)


def learn_writing(references: Sequence[Reference], language: type[AnyLanguage], fewest: int = 1) -> Tables:
    """All but the forms: spacing, capitals, and the tags of lemmas that are seen `fewest` times."""
    tokens = [token for reference in references for token in reference.tree.tokens]
    counts = Counter(token.lemma.lower() for token in tokens)
    orthography = _learn_orthography(references)
    spacing = _learn_spacing(references, language, "unspaced" in orthography)
    return Tables(
        tags=group_by_tags(rank_tags(token for token in tokens if counts[token.lemma.lower()] >= fewest)),
        lists={ORTHOGRAPHY: orthography},
        maps={"fusions": _learn_fusions(references), **spacing},
    )


def _gold_draft(reference: Reference) -> Draft:
    draft = Draft(reference.tree, reference.order)
    draft.words = list(reference.forms)
    return draft


def _learn_forms(drafts: list[Draft]) -> dict[str, dict[str, str]]:
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for draft in drafts:
        for index, form in enumerate(draft.words):
            if is_standard(draft.tokens[index]):
                seen[draft.cells[index], draft.keys[index]][form] += 1
    forms: dict[str, dict[str, str]] = defaultdict(dict)
    for (cell, lemma), counts in sorted(seen.items()):
        # An elided form ("l'") is a variant, however common it is.
        whole = Counter({form: count for form, count in counts.items() if not form.endswith(_APOSTROPHES)})
        forms[cell][lemma] = commonest(whole or counts)
    return dict(forms)


def _is_plain(forms: dict[str, str]) -> bool:
    same = sum(lemma == form for lemma, form in forms.items())
    return len(forms) >= _FEWEST_SIGHTINGS and same >= _PLAIN_SHARE * len(forms)


def _learn_orthography(references: Sequence[Reference]) -> list[str]:
    initials = [reference.forms[reference.order[0]][:1] for reference in references]
    gaps = [
        reference.space_after[left]
        for reference in references
        for left, right in pairwise(reference.order)
        if reference.forms[left].isalpha() and reference.forms[right].isalpha()
    ]
    lower_case = sum(map(str.islower, initials)) > sum(map(str.isupper, initials))
    traits = {
        "lower_case": lower_case,
        "unspaced": 2 * sum(gaps) < len(gaps),
        "capitalised_names": capitalises_names(references),
    }
    return [trait for trait, holds in traits.items() if holds]


def capitalises_names(references: Sequence[Reference]) -> bool:
    """Some treebanks write the lemma of "Madrid" in lower case."""
    capitals = [
        form[0].isupper()
        for reference in references
        for token, form in zip(reference.tree.tokens, reference.forms, strict=True)
        if token.upos == "PROPN" and token.lemma.islower()
    ]
    return 2 * sum(capitals) > len(capitals)


def _majorities(seen: dict[str, Counter[str]], usual: str, fewest: int) -> dict[str, str]:
    """For each context, the outcome that it has more often than not, unless that is the usual one."""
    best = {context: commonest(counts) for context, counts in seen.items()}
    return {
        context: outcome
        for context, outcome in sorted(best.items())
        if outcome != usual and seen[context][outcome] >= max(fewest, seen[context].total() // 2 + 1)
    }


def _learn_variants(
    references: Sequence[Reference], drafts: list[Draft], forms: dict[str, dict[str, str]]
) -> dict[str, str]:
    """Function words whose form depends on the next word's first letter."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    initials: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for reference, draft in zip(references, drafts, strict=True):
        for index, following in pairwise(reference.order):
            token, written = reference.tree.tokens[index], draft.words[index]
            if is_standard(token) and token.upos not in ("NOUN", "PROPN", "VERB", "PUNCT"):
                lemma, after = draft.keys[index], reference.forms[following]
                usual = forms[draft.cells[index]][lemma]
                seen[variant_key(usual, token.upos, after)]["" if written == usual else written] += 1
                initials[lemma, token.upos, written][initial_of(after)] += 1
    return _majorities(seen, "", 2) | _learn_elisions(initials)


def _learn_elisions(initials: dict[tuple[str, str, str], Counter[str]]) -> dict[str, str]:
    """Pairs "le" and "la" with "l'" by spelling, since treebanks give the elided form other features."""
    elided = {(lemma, tag, form[:-1]): form for lemma, tag, form in initials if form.endswith(_APOSTROPHES)}
    # By next letter: how much more often the short form stands there than the full one.
    margins: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    overall: Counter[str] = Counter()
    for lemma, tag, form in sorted(initials):
        if form[-1].isalpha() and (short := elided.get((lemma, tag, form[:-1]))):
            for tally in (margins[form, tag, short], overall):
                tally.update(initials[lemma, tag, short])
                tally.subtract(initials[lemma, tag, form])
    eliding = sorted(letter for letter, margin in overall.items() if margin > 0)
    return {
        variant_key(form, tag, letter): short
        for (form, tag, short), margin in margins.items()
        for letter in eliding
        # With no evidence for this letter, a word that mostly elides does so here too.
        if (margin[letter] or sum(margin[other] for other in eliding)) > 0
    }


def _runs(draft: Draft) -> Iterator[tuple[tuple[int, ...], str]]:
    names = [fusion_name(draft, index) for index in draft.order]
    for size in range(2, LONGEST_FUSION + 1):
        for place in range(len(names) - size + 1):
            yield tuple(draft.order[place : place + size]), " ".join(names[place : place + size])


def _learn_fusions(references: Sequence[Reference]) -> dict[str, str]:
    """Runs of words that are mostly written as one multiword token."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    apart: Counter[str] = Counter()
    if not any(reference.fused for reference in references):
        return {}
    for reference in references:
        draft, fused = _gold_draft(reference), dict(reference.fused)
        for indices, name in _runs(draft):
            if indices not in fused:
                apart[name] += 1
            elif all(is_standard(draft.tokens[index]) for index in indices):
                seen[name][fused[indices].lower()] += 1
    for name, counts in seen.items():
        counts[""] = apart[name]
    return _majorities(seen, "", 1)


def _learn_spacing(
    references: Sequence[Reference], language: type[AnyLanguage], unspaced: bool
) -> dict[str, dict[str, str]]:
    """Words around which the treebank spaces otherwise than the plain rules do, such as "l'" or "?"."""
    before: dict[str, Counter[str]] = defaultdict(Counter)
    after: dict[str, Counter[str]] = defaultdict(Counter)
    for reference in references:
        draft = _gold_draft(reference)
        space_words(draft)
        if unspaced:
            close_up(draft)
        inside = {index for indices, _ in reference.fused for index in indices[1:]}
        for left, right in pairwise(reference.order):
            if right not in inside:
                spaced = reference.space_after[left]
                agrees = spaced != (right in draft.joined)
                outcome = "as ruled" if agrees else " " * spaced
                first, second = reference.forms[left].lower(), reference.forms[right].lower()
                # A gap beside a mark is that mark's doing.
                if first[-1:].isalnum() or not second[:1].isalnum():
                    before[second][outcome] += 1
                if second[:1].isalnum():
                    after[first][outcome] += 1
    gaps = {"space_before": before, "space_after": after}
    return {
        side: {
            word: gap
            for word, gap in _majorities(seen, "as ruled", _FEWEST_SIGHTINGS).items()
            if not word.isalnum() or (language.has_clitics and len(word) <= _LONGEST_CLITIC)
            if not word[:1].isdigit()
        }
        for side, seen in gaps.items()
    }

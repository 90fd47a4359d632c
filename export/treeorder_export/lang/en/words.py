"""Learns the English tables from a treebank and, if the recipe allows, from outside lexicons."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from treeorder.lang.en import English
from treeorder.lang.en.articles import starts_with_vowel_by_spelling
from treeorder.lang.en.forms import ABBREVIATED, PAST, PAST_PARTICIPLE, PLURAL
from treeorder.words.language import Language
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder_export.lang.en.contractions import learn_contractions
from treeorder_export.lang.en.outside import outside_credits, read_onsets, read_paradigms
from treeorder_export.lang.en.preferences import (
    ONSETS,
    choose_variant,
    is_british,
    lacks_plural,
    preferred_forms,
)
from treeorder_export.treebank import Reference
from treeorder_export.words.evidence import Example, Lessons, commonest, group_by_tags, is_standard, rank_tags
from treeorder_export.words.recipe import WordsRecipe

Sightings = dict[tuple[str, str], Counter[str]]

# So many sightings make a form real even though the outside lexicon lacks it.
_CONVINCING = 3


def learn(references: Sequence[Reference], language: type[Language], recipe: WordsRecipe) -> Lessons:
    sightings = _sight_forms(references)
    tags = rank_tags(t for reference in references for t in reference.tree.tokens if t.lemma.islower())
    tables = Tables(forms=defaultdict(dict), lists={"active_verbs": _learn_active_verbs(references)})
    lessons = Lessons(tables, [])
    if recipe.outside_lexicons:
        _merge_outside_forms(tables.forms, sightings, tags)
        tables.lists |= _learn_onsets()
        lessons.credits = outside_credits()
    else:
        for (cell, lemma), counts in sightings.items():
            tables.forms[cell][lemma] = commonest(counts)
    # A verb with a regular past has that for its participle too, and the reverse.
    for source, target in ((PAST, PAST_PARTICIPLE), (PAST_PARTICIPLE, PAST)):
        regular = {lemma: form for lemma, form in tables.forms[source].items() if form.endswith("ed")}
        tables.forms[target] = regular | tables.forms[target]
    tables.forms = {cell: dict(sorted(found.items())) for cell, found in sorted(tables.forms.items())}
    tables.tags = group_by_tags(tags)
    lessons.examples = [
        Example(lemma, cell, form)
        for cell, found in tables.forms.items()
        for lemma, form in found.items()
        # A new noun that needs a plural is unlikely to be another "sheep".
        if cell != ABBREVIATED and (form != lemma or cell != PLURAL or lemma.endswith("s"))
    ]
    english = English(tables, UserLexicon())
    tables.weights["contractions"] = learn_contractions(references, english, recipe.contraction_penalty)
    return lessons


def _sight_forms(references: Sequence[Reference]) -> Sightings:
    english = English(Tables(), UserLexicon())
    sightings: Sightings = defaultdict(Counter)
    for reference in references:
        draft = Draft(reference.tree, reference.order)
        english.choose_cells(draft)
        for index, cell in draft.cells.items():
            token, form = draft.tokens[index], reference.forms[index].lower()
            is_clitic = form[0] in "'’`" or ("Abbr" in token.feats and cell != ABBREVIATED)
            # A name may spell its plural in its own way.
            is_name = token.upos == "PROPN" and cell != ABBREVIATED
            if is_standard(token) and not is_clitic and not is_name:
                sightings[cell, draft.keys[index]][form] += 1
    return sightings


def _merge_outside_forms(
    forms: dict[str, dict[str, str]], sightings: Sightings, tags: dict[str, list[str]]
) -> None:
    """The treebank picks among the outside lexicon's variants, but cannot outvote it with one slip."""
    listed: dict[tuple[str, str], set[str]] = defaultdict(set)
    for lemma, tag, paradigm in read_paradigms():
        if tag not in tags.setdefault(lemma, []):
            tags[lemma].append(tag)
        if PAST in paradigm:
            paradigm.setdefault(PAST_PARTICIPLE, paradigm[PAST])
        for cell, variants in paradigm.items():
            if cell == PLURAL and lacks_plural(lemma, variants):
                continue
            chosen = forms[cell].setdefault(lemma, choose_variant(lemma, cell, paradigm))
            listed[cell, lemma].update(variants, [chosen])
    for (cell, lemma), counts in sightings.items():
        known = listed.get((cell, lemma))
        credible = Counter(
            {
                form: count
                for form, count in counts.items()
                if known is None or form in known or count >= _CONVINCING
            }
        )
        if credible and not (known and len(known) > 1 and is_british(lemma, commonest(credible))):
            forms[cell][lemma] = commonest(credible)
    for cell, preferred in preferred_forms().items():
        forms[cell] |= preferred


def _learn_active_verbs(references: Sequence[Reference]) -> list[str]:
    """Verbs that modify a noun more often in -ing than in -ed, or that hardly have a passive."""
    balance: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    transitive: Counter[str] = Counter()
    for reference in references:
        draft = Draft(reference.tree, reference.order)
        for index, token in enumerate(draft.tokens):
            if token.upos == "VERB":
                key, has_object = draft.keys[index], draft.child(index, "obj") >= 0
                uses[key] += 1
                transitive[key] += has_object or "Voice" in token.feats
                bare = draft.child(index, "mark") < 0 and draft.child(index, "aux") < 0
                if token.deprel in ("amod", "acl") and bare and not has_object:
                    balance[key] += 1 if reference.forms[index].lower().endswith("ing") else -1
    return sorted(
        key for key in uses if balance[key] > 0 or (balance[key] == 0 and 4 * transitive[key] < uses[key])
    )


def _learn_onsets() -> dict[str, list[str]]:
    exceptions = [
        (word, vowel)
        for word, vowel in (dict(read_onsets()) | ONSETS).items()
        if vowel != starts_with_vowel_by_spelling(word)
    ]
    return {
        "vowel_onsets": sorted(word for word, vowel in exceptions if vowel),
        "consonant_onsets": sorted(word for word, vowel in exceptions if not vowel),
    }

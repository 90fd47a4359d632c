"""Learns what the rules for French, Spanish and Portuguese lack: genders, exceptions and contractions."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from treeorder.lang.romance import LONGEST_ENDING, Romance, may_contract
from treeorder.lang.romance.cells import NOMINAL_CELLS, PLACES, VERB_CELLS
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder_export.treebank import Reference
from treeorder_export.words.any_language import capitalises_names
from treeorder_export.words.evidence import Example, Lessons, commonest, group_by_tags, is_standard, rank_tags
from treeorder_export.words.recipe import WordsRecipe

_OPEN_CLASSES = ("VERB", "AUX", "NOUN", "ADJ")
_FEWEST_LEMMAS_AN_ENDING = 2
# An irregular form this well attested is kept whatever it looks like.
_BEYOND_DOUBT = 4


def learn(references: Sequence[Reference], language: type[Romance], recipe: WordsRecipe) -> Lessons:
    return learn_over(Lessons(Tables(), []), {}, references, language)


def learn_over(
    lessons: Lessons, genders: Mapping[str, str], references: Sequence[Reference], language: type[Romance]
) -> Lessons:
    """Adds the treebank's evidence to what an outside lexicon has taught, if any."""
    tables = lessons.tables
    tags = rank_tags(token for reference in references for token in reference.tree.tokens)
    # Without a tag, a word is taken for a noun anyway.
    tables.tags = group_by_tags({w: ranked[:1] for w, ranked in tags.items() if ranked[0] != "PROPN"})
    tables.lists["habits"] = ["capitalised_names"] * capitalises_names(references)
    rules = language(tables, UserLexicon())
    tables.maps["genders"] = _by_ending(_learn_genders(references, rules) | dict(genders))
    tables.maps["contractions"] = _learn_contractions(references)
    rules = language(tables, UserLexicon())
    for (lemma, cell), votes in sorted(_count_forms(references, rules).items()):
        form, regular = commonest(votes), rules.regular(lemma, cell)
        if form and (regular is None or _is_exception(rules, lemma, cell, form, votes[form])):
            tables.forms.setdefault(cell, {})[lemma] = form
            if regular is None:
                lessons.examples.append(Example(lemma, cell, form))
    return lessons


def _learn_genders(references: Sequence[Reference], rules: Romance) -> dict[str, str]:
    """The gender of each noun's lemma itself, which "actrice" does not show for "acteur"."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for reference in references:
        for token, form in zip(reference.tree.tokens, reference.forms, strict=True):
            lemma, gender = token.lemma.lower(), token.feats.get("Gender", "")
            if token.upos in ("NOUN", "PROPN") and gender in ("Masc", "Fem") and is_standard(token):
                is_itself = form.lower() in (lemma, rules.decline(lemma, "NOUN", 2))
                if is_itself and lemma[0].isalpha() and " " not in lemma:
                    seen[lemma][gender] += 2 if token.upos == "NOUN" else 1
    return {lemma: commonest(counts) for lemma, counts in seen.items()}


def _by_ending(genders: Mapping[str, str]) -> dict[str, str]:
    """Endings, and then lemmas, each kept only where the shorter endings would be wrong."""
    table: dict[str, str] = {}
    guesses = dict.fromkeys(genders, "Masc")
    for size in range(1, LONGEST_ENDING + 1):
        groups: dict[str, list[str]] = defaultdict(list)
        for lemma in genders:
            if len(lemma) >= size:
                groups[lemma[-size:]].append(lemma)
        for ending, lemmas in groups.items():
            votes, guess = Counter(genders[lemma] for lemma in lemmas), guesses[lemmas[0]]
            best = commonest(votes)
            if votes[best] - votes[guess] >= _FEWEST_LEMMAS_AN_ENDING:
                table["-" + ending] = best
                guesses |= dict.fromkeys(lemmas, best)
    return table | {lemma: gender for lemma, gender in genders.items() if gender != guesses[lemma]}


def _count_forms(references: Sequence[Reference], rules: Romance) -> dict[tuple[str, str], Counter[str]]:
    """Votes for each lemma and cell; "" is a vote for what the rules wrote, neighbours considered."""
    seen: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for reference in references:
        draft = Draft(reference.tree, reference.order)
        rules.choose_cells(draft)
        unruled = set()
        for index, cell in draft.cells.items():
            form = rules.look_up(draft, index, cell)
            draft.words[index] = form or draft.words[index]
            unruled |= {index} if form is None else set()
        rules.finish(draft, "never")
        for index, cell in draft.cells.items():
            token, written = draft.tokens[index], reference.forms[index].lower()
            if token.upos in _OPEN_CLASSES and cell != "NOUN" and is_standard(token) and _states(token.feats):
                agrees = written == draft.words[index].lower() and index not in unruled
                seen[draft.keys[index], cell]["" if agrees else written] += 1
    return seen


def _states(feats: Mapping[str, str]) -> bool:
    """Whether the cell rests on the treebank's features, not on our inference."""
    if "Abbr" in feats or "Degree" in feats:
        return False
    if feats.get("VerbForm") == "Fin":
        return "Mood" in feats and "Person" in feats
    return "VerbForm" in feats or "Number" in feats


def _is_exception(rules: Romance, lemma: str, cell: str, form: str, count: int) -> bool:
    """Small treebanks have more slips than irregular forms: wrong features, lost accents, abbreviations."""
    row, _ = PLACES[cell]
    if not form[-1].isalpha() or _bare(form)[:2] != _bare(lemma)[:2]:
        return False
    if count >= _BEYOND_DOUBT:
        return True
    cells = NOMINAL_CELLS.get(row) or [other for cells in VERB_CELLS.values() for other in cells]
    regular = {_bare(rules.regular(lemma, other) or "") for other in cells}
    return _bare(form) not in regular or (row in NOMINAL_CELLS and count > 1)


def _bare(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def _learn_contractions(references: Sequence[Reference]) -> dict[str, str]:
    """Pairs that are mostly written as one multiword token, where grammar lets them."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for reference in references:
        draft, fused, forms = Draft(reference.tree, reference.order), dict(reference.fused), reference.forms
        for first, second in pairwise(reference.order):
            if draft.tags[first] == "ADP" and may_contract(draft, first, second):
                seen[f"{forms[first]} {forms[second]}".lower()][fused.get((first, second), "").lower()] += 1
    best = {pair: commonest(counts) for pair, counts in sorted(seen.items())}
    return {pair: written for pair, written in best.items() if written and seen[pair][written] > 1}

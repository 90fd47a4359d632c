"""Learns what the rules for French, Spanish and Portuguese lack: genders, exceptions and contractions.

Labels may be a model's, so what people wrote is trusted before them: an article tells a noun's gender,
and a lemma or an irregular form must be borne out by other sentences.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from treeorder.lang.romance import Romance, lexicon, may_contract
from treeorder.lang.romance.cells import NOMINAL_CELLS, PARTICIPLE, PLACES, VERB_CELLS
from treeorder.words.edits import unaccented
from treeorder.words.sentence import Draft
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder_export.treebank import Reference
from treeorder_export.words.any_language import capitalises_names
from treeorder_export.words.evidence import Example, Lessons, commonest, group_by_tags, is_standard, rank_tags
from treeorder_export.words.recipe import WordsRecipe

_OPEN_CLASSES = ("VERB", "AUX", "NOUN", "ADJ")
_GENDERS = ("Masc", "Fem")
_FEWEST_LEMMAS_AN_ENDING = 2
# An irregular form this well attested is kept even if it looks like another cell's.
_BEYOND_DOUBT = 4
# A label is one vote for a gender, and a written determiner this many.
_VOTES_AN_ARTICLE = 3
# A noun has either gender if the rarer has this share of its votes, and more than one article's.
_SHARE_OF_EITHER = 0.2

Votes = dict[str, Counter[str]]


@dataclass
class Dictionary:
    """What an outside lexicon knows. It outranks the treebanks."""

    genders: dict[str, str] = field(default_factory=dict)
    either_gender: set[str] = field(default_factory=set)
    adjectives: set[str] = field(default_factory=set)
    names: dict[str, str] = field(default_factory=dict)


def learn(references: Sequence[Reference], language: type[Romance], recipe: WordsRecipe) -> Lessons:
    return learn_over(Lessons(Tables(), []), Dictionary(), references, language)


def learn_over(
    lessons: Lessons, outside: Dictionary, references: Sequence[Reference], language: type[Romance]
) -> Lessons:
    """Adds the treebanks' evidence to what an outside lexicon has taught, if any."""
    tables = lessons.tables
    written = Counter(form.lower() for reference in references for form in reference.forms)
    rules = language(tables, UserLexicon())
    tags = rank_tags(token for reference in references for token in reference.tree.tokens)
    # Without a tag, a word is taken for a noun anyway.
    tables.tags = group_by_tags(
        {w: ranked[:1] for w, ranked in tags.items() if ranked[0] != "PROPN" and _is_real(w, written, rules)}
    )
    tables.lists["habits"] = ["capitalised_names"] * capitalises_names(references)
    _learn_nominals(tables, outside, references, rules)
    tables.maps["contractions"] = _learn_contractions(references)
    rules = language(tables, UserLexicon())
    for (lemma, cell), votes in sorted(_count_forms(references, rules).items()):
        form, regular = commonest(votes), rules.regular(lemma, cell)
        if not form or not _is_real(lemma, written, rules):
            continue
        if regular is None or _is_exception(rules, Example(lemma, cell, form), votes[form], written):
            tables.forms.setdefault(cell, {})[lemma] = form
            if regular is None:
                lessons.examples.append(Example(lemma, cell, form))
    return lessons


def _is_real(lemma: str, written: Counter[str], rules: Romance) -> bool:
    """Whether someone wrote the lemma or a plain form of it. A labeller makes some up."""
    if lemma in written:
        return True
    cells = [*NOMINAL_CELLS["ADJ"][1:], NOMINAL_CELLS["NOUN"][2]]
    if lemma.endswith(rules.traits.infinitives):
        cells += VERB_CELLS[PARTICIPLE]
    return any(rules.regular(lemma, cell) in written for cell in cells)


def _learn_nominals(
    tables: Tables, outside: Dictionary, references: Sequence[Reference], rules: Romance
) -> None:
    nouns, names = _count_genders(references, rules)
    nouns = {noun: votes for noun, votes in nouns.items() if votes.total() > 1}
    either = {
        noun
        for noun, votes in nouns.items()
        if min(votes[g] for g in _GENDERS) > max(_VOTES_AN_ARTICLE + 1, _SHARE_OF_EITHER * votes.total())
    }
    genders = {name: commonest(votes) for name, votes in names.items()} | outside.names
    genders |= {noun: commonest(votes) for noun, votes in nouns.items()} | outside.genders
    tables.maps["genders"] = _by_ending(genders)
    either = (either - outside.genders.keys()) | outside.either_gender
    # A place has an article, which a person's name seldom has twice.
    places = {name for name, votes in names.items() if max(votes.values()) > 2 * _VOTES_AN_ARTICLE}
    common = (nouns.keys() | outside.genders.keys()) - either
    lists = {
        lexicon.NOUNS: common,
        lexicon.EITHER_GENDER: either,
        lexicon.NAMES: (places | outside.names.keys()) - common - either,
        lexicon.ADJECTIVES: _adjectives(references, rules) | outside.adjectives,
    }
    tables.lists |= {name: [_joined(words)] for name, words in lists.items()}


def _joined(words: Iterable[str]) -> str:
    return " ".join(sorted(word for word in words if word.replace("-", "").replace("'", "").isalpha()))


def _count_genders(references: Sequence[Reference], rules: Romance) -> tuple[Votes, Votes]:
    """For nouns and for names, by their singular: "actrice" is apart from its lemma "acteur"."""
    nouns: Votes = defaultdict(Counter)
    names: Votes = defaultdict(Counter)
    articles = _gendered_determiners(rules)
    for reference in references:
        tree, forms = reference.tree, reference.forms
        for index, token in enumerate(tree.tokens):
            lemma, form = token.lemma.lower(), forms[index].lower()
            if token.upos not in ("NOUN", "PROPN") or not (lemma[0].isalpha() and is_standard(token)):
                continue
            if form not in (lemma, rules.decline(lemma, "NOUN", 2)):
                lemma = rules.decline(lemma, "NOUN", 1)
            if " " in lemma or form not in (lemma, rules.decline(lemma, "NOUN", 2)):
                continue
            votes = [token.feats["Gender"]] if token.feats.get("Gender") in _GENDERS else []
            for child in tree.children[index]:
                gender = articles.get(forms[child].lower()) if tree.tokens[child].deprel == "det" else None
                # "El agua" and "mon amie" are feminine.
                if gender and _suits_one_gender(rules, forms[child].lower(), form, articles):
                    votes += [gender] * _VOTES_AN_ARTICLE
            if votes:
                (nouns if token.upos == "NOUN" else names)[lemma].update(votes)
    return nouns, names


def _gendered_determiners(rules: Romance) -> dict[str, str]:
    found: dict[str, set[str]] = defaultdict(set)
    for lemma in rules.nouns["phrases"].sequence("determiners"):
        for column in range(4):
            found[rules.shorten(rules.decline(lemma, "DET", column), "DET", "")].add(_GENDERS[column % 2])
    return {form: min(genders) for form, genders in found.items() if len(genders) == 1}


def _suits_one_gender(rules: Romance, article: str, noun: str, articles: Mapping[str, str]) -> bool:
    if articles[article] == "Fem" or noun[0] not in "aáâeéêèiîoôuœh":
        return True
    return all(rules.shorten(other, "DET", noun) != article for other in articles if other != article)


def _adjectives(references: Sequence[Reference], rules: Romance) -> set[str]:
    return {
        token.key
        for reference in references
        for token, form in zip(reference.tree.tokens, reference.forms, strict=True)
        if token.upos == "ADJ"
        and is_standard(token)
        and any(form.lower() == rules.decline(token.key, "ADJ", column) for column in range(4))
    }


def _by_ending(genders: Mapping[str, str]) -> dict[str, str]:
    """Endings, and then lemmas, each kept only where the shorter endings would be wrong."""
    table: dict[str, str] = {}
    guesses = dict.fromkeys(genders, "Masc")
    for size in range(1, lexicon.LONGEST_ENDING + 1):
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


def _is_exception(rules: Romance, example: Example, count: int, written: Counter[str]) -> bool:
    """There are more slips than irregular forms: wrong features, lost accents, abbreviations."""
    lemma, cell, form = example
    row, _ = PLACES[cell]
    if not form[-1].isalpha() or unaccented(form)[:2] != unaccented(lemma)[:2]:
        return False
    regular = rules.regular(lemma, cell) or ""
    if count < 2 or written[form] <= 2 * written[regular]:
        return False
    if row in NOMINAL_CELLS:
        is_clipped = len(form) < len(regular) and not form.startswith(lemma)
        is_doubtful = is_clipped or unaccented(form) in _bare_forms(rules, lemma, [NOMINAL_CELLS[row]])
        return rules.tag_of(lemma) != "VERB" and (count >= _BEYOND_DOUBT or not is_doubtful)
    # Another ending is another person or tense, wrongly labelled.
    is_likely = count >= _BEYOND_DOUBT if row == PARTICIPLE else form[-2:] == regular[-2:]
    return is_likely and unaccented(form) not in _bare_forms(rules, lemma, VERB_CELLS.values())


def _bare_forms(rules: Romance, lemma: str, rows: Iterable[list[str]]) -> set[str]:
    return {unaccented(rules.regular(lemma, cell) or "") for row in rows for cell in row}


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

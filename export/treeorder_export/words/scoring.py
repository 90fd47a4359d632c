"""Accuracy of inflection, given the right order."""

from collections import defaultdict
from collections.abc import Sequence

from treeorder.bundle import Bundle
from treeorder.words.confidence import ASSUMED_CHANCES
from treeorder.words.sentence import GUESSED_FORM
from treeorder.words.tables import Tables
from treeorder.words.writer import Writer
from treeorder_export.treebank import Reference

_NEGATIVE_CLITICS = ("n't", "n’t", "nt")
_PRIOR_GUESSES = 10


def score_inflection(writer: Writer, references: Sequence[Reference]) -> dict[str, float]:
    """Percentages of words that come out right, ignoring case. A measure with no words is left out.

    - `accuracy` leaves out typos, abbreviations, clitics and `_` lemmas, and asks for no contractions.
    - `unseen_lemmas` and `guessed` are the parts of that with a lemma that is not in the bundle's tables,
      and with a form from the guesser.
    - `all_words` leaves out nothing, and asks for natural contractions.
    """
    tables = Tables.read(writer.bundle)
    seen = set[str]().union(*tables.tags.values(), *tables.forms.values())
    outcomes: dict[str, list[bool]] = defaultdict(list)
    for reference in references:
        plain = writer.write(reference.tree, reference.order, "never")
        natural = writer.write(reference.tree, reference.order, "natural")
        guessed = {notice.token for notice in plain.warnings if notice.code == GUESSED_FORM}
        for place, index in enumerate(reference.order):
            token, gold = reference.tree.tokens[index], reference.forms[index].lower()
            outcomes["all_words"].append(natural.words[place].lower() == gold)
            if is_scored(reference, place):
                right = plain.words[place].lower() == gold
                outcomes["accuracy"].append(right)
                if token.lemma.lower() not in seen:
                    outcomes["unseen_lemmas"].append(right)
                if token.id in guessed:
                    outcomes["guessed"].append(right)
    return {name: 100 * sum(results) / len(results) for name, results in sorted(outcomes.items())}


def fit_word_chances(bundle: Bundle, references: Sequence[Reference]) -> dict[str, float]:
    """How often a guessed form is right, drawn towards the assumed chance where guesses are few."""
    writer, hits = Writer(bundle), []
    for reference in references:
        written = writer.write(reference.tree, reference.order, "never")
        guessed = {notice.token for notice in written.warnings if notice.code == GUESSED_FORM}
        hits += [
            written.words[place].lower() == reference.forms[index].lower()
            for place, index in enumerate(reference.order)
            if reference.tree.tokens[index].id in guessed and is_scored(reference, place)
        ]
    chance = (sum(hits) + _PRIOR_GUESSES * ASSUMED_CHANCES[GUESSED_FORM]) / (len(hits) + _PRIOR_GUESSES)
    return {GUESSED_FORM: round(chance, 3)}


def is_scored(reference: Reference, place: int) -> bool:
    index = reference.order[place]
    token, form = reference.tree.tokens[index], reference.forms[index].lower()
    if token.lemma == "_" or "Typo" in token.feats or "Abbr" in token.feats:
        return False
    following = (
        reference.forms[reference.order[place + 1]].lower() if place + 1 < len(reference.order) else ""
    )
    is_clipped_host = following in _NEGATIVE_CLITICS and form in ("ca", "wo", "sha", "ai")
    is_clitic = form in _NEGATIVE_CLITICS or (form[0] in "'’" and token.upos != "PUNCT")
    return not (is_clitic or is_clipped_host)

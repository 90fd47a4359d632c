"""The parser's accuracy on a treebank, given its words: on all sentences, and on those that are trusted."""

from collections.abc import Sequence

from treeorder.readers.conllu import Sentence
from treeorder_export.parse.lemmas import Lemmatiser
from treeorder_export.parse.parser import Parse
from treeorder_export.parse.tokens import tokenise
from treeorder_export.parse.trust import BANDS, Trust, band

Scores = dict[str, float]


def score_parser(
    gold: Sequence[Sentence], parses: Sequence[Parse], trust: Trust, lemmatiser: Lemmatiser
) -> dict[str, Scores]:
    pairs = list(zip(gold, parses, strict=True))
    kept = [pair for pair in pairs if trust.keeps(pair[1])]
    groups = {"all": pairs, "kept": kept}
    for number, shortest in enumerate((0, *BANDS)):
        name = f"{shortest + 1} to {BANDS[number]}" if number < len(BANDS) else f"over {shortest}"
        groups[f"kept, {name} words"] = [pair for pair in kept if band(pair[1]) == number]
    return {name: _score(group, lemmatiser) for name, group in groups.items() if group}


def _score(pairs: Sequence[tuple[Sentence, Parse]], lemmatiser: Lemmatiser) -> Scores:
    """LAS counts punctuation and relation subtypes."""
    right = dict.fromkeys(("uas", "las", "upos", "feats", "lemma"), 0)
    words = tokenised = 0
    for sentence, parse in pairs:
        cut = [word for token in tokenise(sentence.text or "") for word in token.words]
        tokenised += cut == [row.form for row in sentence.rows]
        for at, row in enumerate(sentence.rows):
            words += 1
            right["uas"] += row.head == parse.heads[at]
            right["las"] += row.head == parse.heads[at] and row.deprel == parse.relations[at]
            right["upos"] += row.upos == parse.upos[at]
            right["feats"] += row.feats == parse.feats[at]
            right["lemma"] += row.lemma == lemmatiser.lemma(row.form, parse.upos[at], parse.feats[at])
    shares = {name: round(100 * count / words, 2) for name, count in right.items()}
    same_words = round(100 * tokenised / len(pairs), 2)
    return {"sentences": len(pairs), "words": words, **shares, "sentences_tokenised_alike": same_words}

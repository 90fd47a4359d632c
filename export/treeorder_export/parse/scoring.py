"""A parser's accuracy on a treebank. Trees are scored given the treebank's words, and tokenising apart."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from treeorder.bundle import Bundle
from treeorder.parse.annotator import Annotation
from treeorder.parse.model import Text
from treeorder.parse.parser import Parser
from treeorder.parse.pipeline import Pipeline
from treeorder.readers.conllu import Sentence
from treeorder.realizer import Realizer
from treeorder_export.corpus import Part
from treeorder_export.parse.examples import example_of
from treeorder_export.parse.sources import read_files
from treeorder_export.parse.tokens import text_of, written_tokens
from treeorder_export.parse.trust import BANDS, Trust, band

Scored = tuple[Sentence, Sequence[Annotation]]


def score_files(
    bundle: Bundle, paths: Sequence[Path], part: Part | None, *, trees: bool, round_trip: bool
) -> dict[str, Any]:
    pipeline, sentences = Parser(bundle).pipeline, read_files(paths, part)
    scores: dict[str, Any] = {}
    if trees:
        scores |= score_trees(pipeline, annotate(pipeline, sentences), bundle.language)
    if round_trip:
        scores["round_trip"] = score_round_trip(Realizer(bundle), sentences)
    return scores


def score_round_trip(realizer: Realizer, sentences: Sequence[Sentence]) -> dict[str, float]:
    """In percent: the sentences that come back exactly, and how many of them needed no literal for that."""
    back = unaided = tokens = literals = 0
    for sentence in sentences:
        text = sentence.written()
        requests = [each["request"] for each in realizer.parse({"text": text, "pin": True})["sentences"]]
        same = " ".join(realizer.realize(dict(request)).text for request in requests) == text
        fixed = ["literal" in token for request in requests for token in request["tokens"]]
        back, unaided = back + same, unaided + (same and not any(fixed))
        tokens, literals = tokens + len(fixed), literals + sum(fixed)
    return {
        "sentences": len(sentences),
        "given_back": round(100 * back / len(sentences), 2),
        "given_back_without_literals": round(100 * unaided / len(sentences), 2),
        "literal_tokens": round(100 * literals / max(tokens, 1), 2),
    }


def annotate(pipeline: Pipeline, sentences: Sequence[Sentence]) -> list[Scored]:
    trees = pipeline.annotator.annotate([[row.form for row in sentence.rows] for sentence in sentences])
    return list(zip(sentences, trees, strict=True))


def score_by_trust(
    pipeline: Pipeline, pairs: Sequence[Scored], trust: Trust, language: str
) -> dict[str, dict[str, float]]:
    kept = [pair for pair in pairs if trust.keeps(pair[1])]
    groups = {"all": pairs, "kept": kept}
    for number, shortest in enumerate((0, *BANDS)):
        name = f"{shortest + 1} to {BANDS[number]}" if number < len(BANDS) else f"over {shortest}"
        groups[f"kept, {name} words"] = [pair for pair in kept if band(pair[1]) == number]
    return {name: score_trees(pipeline, group, language) for name, group in groups.items() if group}


def score_trees(pipeline: Pipeline, pairs: Sequence[Scored], language: str) -> dict[str, float]:
    """In percent. LAS counts punctuation and relation subtypes; CoNLL 2018's leaves subtypes out."""
    right: Counter[str] = Counter()
    words = tokenised = 0
    for sentence, tree in pairs:
        tokens = pipeline.tokeniser.tokens(Text(text_of(written_tokens(sentence))))
        cut = [word.form.lower() for token in tokens for word in token.words]
        tokenised += cut == [row.form.lower() for row in sentence.rows]
        for row, gold, found in zip(sentence.rows, example_of(sentence, language), tree, strict=True):
            (upos, *feats), (gold_upos, *gold_feats) = found.tag.split(" "), gold.tag.split(" ")
            attached = gold.head == found.head
            words += 1
            right["uas"] += attached
            right["las"] += attached and gold.relation == found.relation
            right["las_conll"] += attached and gold.relation.split(":")[0] == found.relation.split(":")[0]
            right["upos"] += upos == gold_upos
            right["feats"] += feats == gold_feats
            right["lemma"] += row.lemma == pipeline.lemmatiser.lemma(row.form, found.tag)
    shares = {name: round(100 * count / words, 2) for name, count in right.items()}
    same_words = round(100 * tokenised / len(pairs), 2)
    return {"sentences": len(pairs), "words": words, **shares, "sentences_tokenised_alike": same_words}

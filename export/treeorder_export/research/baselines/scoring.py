"""Scores of outputs that, unlike ours, may lose or repeat a word."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from treeorder_export.evaluation import overlap_scores
from treeorder_export.metrics import bleu
from treeorder_export.research.baselines.brackets import serialize, spell
from treeorder_export.research.baselines.constraints import Level
from treeorder_export.research.baselines.inputs import arrange, in_forms
from treeorder_export.research.baselines.linearizer import Linearizer, Output, first_valid
from treeorder_export.treebank import Reference

LENGTHS = {"1-10": range(1, 11), "11-20": range(11, 21), "21-30": range(21, 31), "31+": range(31, 1 << 30)}


def evaluate_baseline(
    linearizer: Linearizer,
    references: Sequence[Reference],
    level: Level = "words",
    *,
    rerank: bool = True,
    hints: bool = True,
) -> dict[str, Any]:
    """Each baseline on its own paper's terms: gold forms for bracketed trees, and else lemmas."""
    lists = [linearizer.decode(reference, level, hints=hints) for reference in references]
    outputs = [first_valid(found) if rerank else found[0] for found in lists]
    recipe = linearizer.recipe
    settings = (
        f"forms:gold|hints:false|constraints:{level}|rerank:{rerank}"
        if recipe.serialized
        else f"words:false|hints:{hints}"
    )
    return {
        "model": recipe.name,
        "signature": f"{settings}|beam:{recipe.baseline.beam}".lower(),
        **score_outputs(references, outputs, forms=recipe.serialized),
    }


def score_outputs(
    references: Sequence[Reference], outputs: Sequence[Output], *, forms: bool
) -> dict[str, Any]:
    gold, written = spell_out(references, outputs, forms=forms)
    pairs = list(zip(gold, written, strict=True))
    bands = {name: [pair for pair in pairs if len(pair[0]) in lengths] for name, lengths in LENGTHS.items()}
    scores = {
        "sentences": len(references),
        **overlap_scores(gold, written),
        "exact_order": round(100 * sum(a == b for a, b in pairs) / len(pairs), 2),
        "lost_or_repeated": _miscounted(pairs),
        "by_length": {
            name: {
                "sentences": len(band),
                "bleu": round(bleu(*zip(*band, strict=True)), 2),
                "lost_or_repeated": _miscounted(band),
            }
            for name, band in bands.items()
            if band
        },
    }
    if all(output.bracketed for output in outputs):
        trees = [spell(in_forms(r).tree, serialize(arrange(r.tree, r.order))) for r in references]
        scores["bleu_with_brackets"] = round(bleu(trees, [output.bracketed for output in outputs]), 2)
        scores["valid_trees"] = round(100 * sum(output.valid for output in outputs) / len(outputs), 2)
    return scores


def spell_out(
    references: Sequence[Reference], outputs: Sequence[Output], *, forms: bool
) -> tuple[list[list[str]], list[list[str]]]:
    """The gold sentences and the outputs, lower-cased, in gold forms or in lemmas."""
    gold, written = [], []
    for reference, output in zip(references, outputs, strict=True):
        tokens = (in_forms(reference) if forms else reference).tree.tokens
        words = {token.id: token.lemma.lower() for token in tokens}
        gold.append([words[tokens[index].id] for index in reference.order])
        written.append([words[id_] for id_ in output.ids])
    return gold, written


def _miscounted(pairs: Sequence[tuple[list[str], list[str]]]) -> float:
    return round(100 * sum(Counter(a) != Counter(b) for a, b in pairs) / len(pairs), 2)

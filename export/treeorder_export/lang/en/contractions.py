"""Learns where writers of English contract: a logistic regression over the cues around each site."""

from collections import Counter
from collections.abc import Iterator, Sequence

import torch

from treeorder.lang.en import English
from treeorder.lang.en.clitics import attach_required, sentence_cues, site_cues
from treeorder.words.sentence import Draft
from treeorder_export.treebank import Reference

_FEWEST_SIGHTINGS = 3
Cues = list[tuple[str, float]]


def learn_contractions(references: Sequence[Reference], english: English, penalty: float) -> dict[str, float]:
    """Weights by cue. A site is contracted where its cues' weights sum to more than 0."""
    sites = [site for reference in references for site in _sites(reference, english)]
    counts = Counter(cue for cues, _ in sites for cue, _ in cues)
    names = sorted(cue for cue, count in counts.items() if count >= _FEWEST_SIGHTINGS)
    if not names:
        return {}
    columns = {cue: column for column, cue in enumerate(names)}
    entries = [
        (row, columns[c], value) for row, (cues, _) in enumerate(sites) for c, value in cues if c in columns
    ]
    rows, used, values = (torch.tensor(column) for column in zip(*entries, strict=True))
    labels = torch.tensor([float(contracted) for _, contracted in sites])
    weights = torch.zeros(len(names), requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        scores = torch.zeros(len(sites)).index_add(0, rows, weights[used] * values)  # [sites]
        total = torch.nn.functional.binary_cross_entropy_with_logits(scores, labels, reduction="sum")
        total = total + penalty / 2 * weights.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    return {cue: round(weight, 3) for cue, weight in zip(names, weights.tolist(), strict=True)}


def _sites(reference: Reference, english: English) -> Iterator[tuple[Cues, bool]]:
    draft = Draft(reference.tree, reference.order)
    english.choose_cells(draft)
    for index, cell in draft.cells.items():
        draft.words[index] = english.look_up(draft, index, cell) or draft.words[index]
    for site in list(attach_required(draft, optional=True)):
        index = draft.order[site.place]
        # "dont" and "im" are misspelt, but they are contractions.
        written = reference.forms[index].lower().strip("'’`").replace("’", "").replace("'", "")
        cues = [(cue, 1.0) for cue in site_cues(draft, site)] + sentence_cues(draft)
        yield cues, written == site.clitic.replace("'", "")

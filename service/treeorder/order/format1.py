"""The scorer of bundle format 1, whose encoder takes one tree at a time, and its biaffine one group."""

from collections.abc import Sequence

import numpy as np

from treeorder.bundle import Bundle
from treeorder.bundle.sessions import open_session
from treeorder.order.forest import ScoringJob, indices
from treeorder.order.groups import IMPOSSIBLE, layout
from treeorder.order.levels import tree_lstm_inputs
from treeorder.order.scorer import Scores, highest_chance

TREE_LSTM, BIAFFINE = "tree_lstm.onnx", "biaffine.onnx"


class TwoGraphScorer:
    def __init__(self, bundle: Bundle) -> None:
        self._tree_lstm, self._biaffine = (open_session(bundle.file(name)) for name in (TREE_LSTM, BIAFFINE))

    def score(self, jobs: Sequence[ScoringJob]) -> list[Scores]:
        return [self._score(job) for job in jobs]

    def _score(self, job: ScoringJob) -> Scores:
        shape = tree_lstm_inputs([job.tree])
        inputs = {"rows": job.rows[None], "heads": indices(job.tree.heads), "paths": shape["paths"]}
        inputs |= {"above": shape["above"], "level_sizes": shape["level_sizes"][::-1].copy()}
        views, crossing = self._tree_lstm.run(("views", "crossing"), inputs)
        costs = []
        for group in job.groups:
            members, roles = map(indices, layout([group], job.scope))
            mask = np.eye(len(members), dtype=np.float32) * -IMPOSSIBLE
            inputs = {"views": views, "members": members, "roles": roles, "mask": mask}
            costs += self._biaffine.run(("costs",), inputs)
        successors = [block.argmin(1).tolist() for block in costs]
        least = [block.min(1).tolist() for block in costs]
        return Scores(views, highest_chance(crossing.ravel().tolist()), costs, successors, least)

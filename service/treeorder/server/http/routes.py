"""The table of routes whose work runs in a worker.

To add one, add a line here and its function to `operations.OPERATIONS`. The queue, the time limit, the API
key, the logs, the metrics and the OpenAPI schema follow from that. A path may have `{parameters}`.
"""

from dataclasses import dataclass
from typing import Any

from treeorder.parse.schema import ParseBody, ParseReply
from treeorder.server.http.batch import BatchEndpoint
from treeorder.server.http.endpoints import ParseEndpoint, SingleEndpoint, TemplateEndpoint
from treeorder.server.http.rasa import RasaEndpoint, RasaReply, RasaRequest
from treeorder.server.http.schemas import BatchRequest, BatchResults, Sentence, TemplateReply
from treeorder.server.paths import RASA_ROUTE, TEMPLATE_ROUTE
from treeorder.templates.schema import TemplateRequest
from treeorder.tree.schema import RequestBody

_FLAT = {
    "tokens": [
        {"id": 1, "lemma": "bark", "upos": "VERB", "feats": "Tense=Past", "head": 0, "deprel": "root"},
        {"id": 2, "lemma": "the", "upos": "DET", "head": 3, "deprel": "det"},
        {"id": 3, "lemma": "dog", "upos": "NOUN", "feats": "Number=Plur", "head": 1, "deprel": "nsubj"},
    ]
}
_BRACKETS = {"tree": '[root leave [nsubj flight [det the]] [obl "Gate B12" [case from]] [punct .]]'}
_EXAMPLES = {"tokens": _FLAT, "brackets": _BRACKETS}
_BATCH_EXAMPLES = {"two trees": {"requests": [_FLAT, _BRACKETS]}}
_TEXT_EXAMPLES = {"a sentence": {"text": "Your flight leaves from gate 12."}}
_SLOTS = {"slots": {"count": 3}}
_RASA_EXAMPLES = {"utter_inbox": {"response": "utter_inbox", "arguments": {}, "tracker": _SLOTS}}


@dataclass(frozen=True)
class WorkRoute:
    path: str
    operation: str
    summary: str
    examples: dict[str, Any]
    request: Any = RequestBody
    response: Any = Sentence
    endpoint: type[SingleEndpoint] = SingleEndpoint


_BATCH = (_BATCH_EXAMPLES, BatchRequest, BatchResults, BatchEndpoint)

WORK_ROUTES = (
    WorkRoute("/linearize", "linearize", "Put a tree's lemmas in order", _EXAMPLES),
    WorkRoute("/realize", "realize", "Turn a tree into a finished sentence", _EXAMPLES),
    WorkRoute("/linearize/batch", "linearize", "Linearize several trees", *_BATCH),
    WorkRoute("/realize/batch", "realize", "Realize several trees", *_BATCH),
    WorkRoute(
        "/parse", "parse", "Turn text into trees", _TEXT_EXAMPLES, ParseBody, ParseReply, ParseEndpoint
    ),
    WorkRoute(
        TEMPLATE_ROUTE,
        "template",
        "Fill one of the server's templates",
        {"utter_inbox": _SLOTS},
        TemplateRequest,
        TemplateReply,
        endpoint=TemplateEndpoint,
    ),
    WorkRoute(
        RASA_ROUTE,
        "rasa",
        "Fill a template for Rasa",
        _RASA_EXAMPLES,
        RasaRequest,
        RasaReply,
        RasaEndpoint,
    ),
)

"""The OpenAPI schema. Work routes read raw bytes, so FastAPI cannot see their shapes: we add them."""

import re
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter

from treeorder.parse.schema import MOST_CHARACTERS
from treeorder.server.http.api_key import OPEN_PATHS
from treeorder.server.http.routes import WORK_ROUTES, WorkRoute
from treeorder.server.http.schemas import Error
from treeorder.server.settings import Settings

_ERRORS = {
    "400": "The body is not JSON.",
    "408": "The request took too long to arrive.",
    "413": "Too many bytes, characters, tokens or trees.",
    "415": "The body is compressed.",
    "422": "A bad tree or option, or constraints that cannot be met under `strict`.",
    "429": "Overloaded. Try again after `Retry-After` seconds.",
    "503": "No worker is ready.",
    "504": "Out of time.",
}
_KEY_SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer"},
    "header": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
}


def build_schema(app: FastAPI, settings: Settings) -> dict[str, Any]:
    schema = get_openapi(title=app.title, version=app.version, description=app.description, routes=app.routes)
    schema["servers"] = [{"url": "."}]  # Beside the schema, so that "Try it out" works behind a path prefix.
    shapes = dict.fromkeys([Error, *(shape for r in WORK_ROUTES for shape in (r.request, r.response))])
    references, definitions = TypeAdapter.json_schemas(
        [(shape, "validation", TypeAdapter(shape)) for shape in shapes],
        ref_template="#/components/schemas/{model}",
    )
    content = {shape: {"schema": references[shape, "validation"]} for shape in shapes}
    schema["components"]["schemas"] |= definitions["$defs"]
    _add_limits(schema["components"]["schemas"], settings)
    schema["paths"] = {r.path: {"post": _operation(r, content)} for r in WORK_ROUTES} | schema["paths"]
    if settings.api_key:
        schema["components"]["securitySchemes"] = _KEY_SCHEMES
        for path in schema["paths"].keys() - OPEN_PATHS:
            for operation in schema["paths"][path].values():
                operation["security"] = [{name: []} for name in _KEY_SCHEMES]
                operation["responses"]["401"] = _response("The API key is missing or wrong.", content[Error])
    return schema


def _operation(route: WorkRoute, content: dict[Any, dict[str, Any]]) -> dict[str, Any]:
    examples = {name: {"value": value} for name, value in route.examples.items()}
    return {
        "operationId": "_".join(re.findall(r"\w+", route.path)),
        "summary": route.summary,
        "tags": ["sentences"],
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
            for name in re.findall(r"{(\w+)", route.path)
        ],
        "requestBody": {
            "required": True,
            "content": {"application/json": content[route.request] | {"examples": examples}},
        },
        "responses": {"200": _response("The answer.", content[route.response])}
        | {status: _response(meaning, content[Error]) for status, meaning in _ERRORS.items()}
        | ({"404": _response("No such template.", content[Error])} if route.operation == "template" else {}),
    }


def _response(description: str, content: dict[str, Any]) -> dict[str, Any]:
    return {"description": description, "content": {"application/json": content}}


def _add_limits(schemas: dict[str, Any], settings: Settings) -> None:
    """This server's own limits. Each field is `anyOf` its real type and null."""
    request = schemas["RequestBody"]["properties"]
    request["tokens"]["anyOf"][0]["maxItems"] = settings.max_tokens
    request["constraints"]["anyOf"][0]["maxItems"] = settings.max_constraints
    request["time_limit_ms"]["anyOf"][0]["maximum"] = settings.max_time_limit_ms
    for token in ("FlatToken", "NestedToken"):
        for word in ("lemma", "literal"):
            schemas[token]["properties"][word]["anyOf"][0]["maxLength"] = settings.max_word_chars
    schemas["ParseBody"]["properties"]["text"]["maxLength"] = MOST_CHARACTERS
    schemas["BatchRequest"]["properties"]["requests"]["maxItems"] = settings.max_batch

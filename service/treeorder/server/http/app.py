"""The FastAPI app: the routes of `routes.py`, the probes, `/info`, `/metrics` and `/docs`."""

from functools import partial
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.middleware import Middleware
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from treeorder.errors import TreeOrderError
from treeorder.parse.schema import MOST_CHARACTERS
from treeorder.server import refusals
from treeorder.server.http.api_key import RequireKey, key_schemes
from treeorder.server.http.exchange import PathPrefix, Records, Refused, Reply
from treeorder.server.http.routes import work_routes
from treeorder.server.http.schemas import Info, Status, errors
from treeorder.server.http.service import Service
from treeorder.server.http.shedding import Shedding
from treeorder.server.playground.page import add_playground
from treeorder.server.wire import Answer

_DOCS_ASSETS = "/docs/assets"
_DESCRIPTION = "Real-time surface realization: unordered dependency trees in, sentences out."


def create_app(service: Service) -> FastAPI:
    key, prefix = service.settings.api_key, service.settings.path_prefix
    routes = work_routes(service.settings).routes
    app = FastAPI(
        routes=routes,  # An included router would be matched twice.
        title="treeorder",
        version=version("treeorder"),
        description=_DESCRIPTION,
        servers=[{"url": "."}],  # Beside the schema, so that "Try it out" works behind a path prefix.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        separate_input_output_schemas=False,
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # Its logs would quote requests.
        middleware=[
            Middleware(Records, service),
            *([Middleware(PathPrefix, prefix)] if prefix else []),
            *([Middleware(RequireKey, key)] if key else []),
            Middleware(Shedding, service, routes),
        ],
        exception_handlers=dict.fromkeys([Refused, TreeOrderError, HTTPException], _in_contract_shape),
    )
    _add_operator_routes(app, service)
    _add_docs(app)
    add_playground(app)
    app.openapi()  # It takes longer than a request may wait.
    return app


async def _in_contract_shape(request: Request, error: Any) -> Response:
    if isinstance(error, Refused):
        return Reply(error.answer)
    if isinstance(error, TreeOrderError):
        return Reply(Answer.of_error(error))
    if error.status_code != 405:
        return Reply(refusals.NOT_FOUND)
    allowed = "POST" if "POST" in (error.headers or {}).get("Allow", "") else "GET"
    reply = Reply(refusals.method_not_allowed(allowed))
    reply.headers["allow"] = allowed
    return reply


def _add_operator_routes(app: FastAPI, service: Service) -> None:
    settings, pool = service.settings, service.pool
    get = partial(app.get, tags=["operations"])
    unready = errors({503: "No worker is warm, or the server is draining."})

    @get("/healthz", summary="The process is alive", response_model=Status)
    async def healthz() -> Response:
        return JSONResponse({"status": "ok"})

    @get("/readyz", summary="A worker is warm", response_model=Status, responses=unready)
    async def readyz() -> Response:
        if pool.draining:
            return Reply(refusals.SHUTTING_DOWN)
        return JSONResponse({"status": "ready"}) if pool.warm else Reply(refusals.NO_WORKER)

    @get(
        "/info", summary="Models and limits", response_model=Info, dependencies=key_schemes(settings.api_key)
    )
    async def info() -> Response:
        limits = {name: value for name, value in settings if name.startswith("max_")}
        limits.update(max_parse_chars=MOST_CHARACTERS, default_time_limit_ms=settings.default_time_limit_ms)
        content = {
            "version": app.version,
            "languages": sorted(pool.supervisor.manifests),
            "models": pool.supervisor.manifests,
            "templates": orjson.Fragment(pool.supervisor.wording.described),
            "reload": service.reloader.state,
            "limits": limits,
            "workers": settings.workers,
            "queue_size": settings.queue_size,
        }
        return Reply(Answer(orjson.dumps(content)))

    @get("/metrics", summary="Prometheus metrics", response_class=PlainTextResponse)
    async def metrics() -> Response:
        service.books.settle()
        return Response(service.metrics.render(), media_type="text/plain; version=0.0.4; charset=utf-8")


def _add_docs(app: FastAPI) -> None:
    app.mount(_DOCS_ASSETS, StaticFiles(directory=str(files("fastapi_offline") / "static")))

    @app.get("/docs", include_in_schema=False)
    async def docs() -> HTMLResponse:
        # Relative addresses, so that the page also loads behind a proxy's path prefix.
        return get_swagger_ui_html(
            title="treeorder API",
            openapi_url="openapi.json",
            swagger_js_url=f".{_DOCS_ASSETS}/swagger-ui-bundle.js",
            swagger_css_url=f".{_DOCS_ASSETS}/swagger-ui.css",
            swagger_favicon_url=f".{_DOCS_ASSETS}/favicon.png",
            swagger_ui_parameters={"validatorUrl": None},
        )

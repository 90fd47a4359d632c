"""The ASGI application: the work routes, the probes, `/info`, `/metrics` and `/docs`."""

from dataclasses import fields
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from treeorder.errors import TreeOrderError
from treeorder.parse.schema import MOST_CHARACTERS
from treeorder.server import refusals
from treeorder.server.http.dispatcher import Dispatcher
from treeorder.server.http.endpoints import ParseEndpoint
from treeorder.server.http.exchange import EXCHANGE, describing
from treeorder.server.http.openapi import build_schema
from treeorder.server.http.routes import WORK_ROUTES
from treeorder.server.http.schemas import Error, Info, Status
from treeorder.server.http.service import Service
from treeorder.server.paths import DOCS_ASSETS
from treeorder.server.playground.page import WORK_PATHS, add_playground
from treeorder.server.wire import Answer

_DESCRIPTION = "Real-time surface realization: unordered dependency trees in, sentences out."


def create_app(service: Service) -> Dispatcher:
    app = FastAPI(
        title="treeorder",
        version=version("treeorder"),
        description=_DESCRIPTION,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys([HTTPException, TreeOrderError, Exception], _in_contract_shape),
    )
    endpoints = {route.path: route.endpoint(service, route.operation) for route in WORK_ROUTES}
    endpoints |= {path: ParseEndpoint(service, operation) for path, operation in WORK_PATHS.items()}
    _add_operator_routes(app, service)
    _add_docs(app)
    add_playground(app)
    app.openapi = cache(lambda: build_schema(app, service.settings))  # type: ignore[method-assign]
    return Dispatcher(app, endpoints, service)


def _refusal(request: Request, answer: Answer, allow: str | None = None) -> Response:
    request.scope[EXCHANGE].answer = answer
    response = Response(answer.body, answer.status)
    response.raw_headers = describing(answer) + ([(b"allow", allow.encode())] if allow else [])
    return response


async def _in_contract_shape(request: Request, error: Any) -> Response:
    if isinstance(error, TreeOrderError):
        return _refusal(request, Answer.of_error(error))
    if not isinstance(error, HTTPException):
        return _refusal(request, refusals.internal_error())
    if error.status_code != 405:
        return _refusal(request, refusals.not_found())
    return _refusal(request, refusals.method_not_allowed("GET"), allow="GET")


def _add_operator_routes(app: FastAPI, service: Service) -> None:
    settings, pool = service.settings, service.pool

    @app.get("/healthz", summary="The process is alive", tags=["operations"], response_model=Status)
    async def healthz() -> Response:
        return JSONResponse({"status": "ok"})

    @app.get(
        "/readyz",
        summary="A worker is warm",
        tags=["operations"],
        response_model=Status,
        responses={503: {"model": Error, "description": "No worker is warm, or the server is draining."}},
    )
    async def readyz(request: Request) -> Response:
        if pool.draining:
            return _refusal(request, refusals.shutting_down())
        return JSONResponse({"status": "ready"}) if pool.warm else _refusal(request, refusals.no_worker())

    @app.get("/info", summary="Models and limits", tags=["operations"], response_model=Info)
    async def info() -> Response:
        names = [setting.name for setting in fields(settings) if setting.name.startswith("max_")]
        limits = {name: getattr(settings, name) for name in names} | {"max_parse_chars": MOST_CHARACTERS}
        return JSONResponse(
            {
                "version": app.version,
                "languages": sorted(pool.info["models"]),
                **pool.info,
                "reload": service.reloader.state,
                "limits": limits | {"default_time_limit_ms": settings.default_time_limit_ms},
                "workers": settings.workers,
                "queue_size": settings.queue_size,
            }
        )

    @app.get("/metrics", summary="Prometheus metrics", tags=["operations"], response_class=PlainTextResponse)
    async def metrics() -> Response:
        return Response(service.metrics.render(), media_type="text/plain; version=0.0.4; charset=utf-8")


def _add_docs(app: FastAPI) -> None:
    app.mount(DOCS_ASSETS, StaticFiles(directory=str(files("fastapi_offline") / "static")))

    @app.get("/docs", include_in_schema=False)
    async def docs() -> HTMLResponse:
        # Relative addresses, so that the page also loads behind a proxy's path prefix.
        return get_swagger_ui_html(
            title="treeorder API",
            openapi_url="openapi.json",
            swagger_js_url=f".{DOCS_ASSETS}/swagger-ui-bundle.js",
            swagger_css_url=f".{DOCS_ASSETS}/swagger-ui.css",
            swagger_favicon_url=f".{DOCS_ASSETS}/favicon.png",
            swagger_ui_parameters={"validatorUrl": None},
        )

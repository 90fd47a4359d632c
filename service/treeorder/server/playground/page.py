"""The playground's routes. They serve the page alone, and are no part of the API."""

from importlib.resources import files

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles

from treeorder.server.paths import PLAYGROUND_ASSETS

READ_PATH = "/playground/read"
# The page builds no markup from text. If it ever did, the browser would run and fetch none of it.
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"


def add_playground(app: FastAPI) -> None:
    folder = files("treeorder.server.playground")
    page = (folder / "index.html").read_bytes()
    app.mount(PLAYGROUND_ASSETS, StaticFiles(directory=str(folder / "static")))

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def playground() -> Response:
        return Response(page, media_type="text/html", headers={"Content-Security-Policy": _POLICY})

"""Start-up and shutdown: listen only once the workers are warm, and drain before they go."""

import asyncio
import contextlib
import gc
import logging
import select
import signal
import socket
from functools import partial

import uvicorn
import uvloop

from treeorder.server.http.connection import Connection
from treeorder.server.http.service import Service
from treeorder.server.logs import LibraryLines
from treeorder.server.wire import StartupError

# An idle connection stays open this long after the port has closed: its next request may be on the way.
_LINGER_SECONDS = 0.25


def run_server(service: Service, listener: socket.socket) -> None:
    """Return after a drain; raise StartupError when the server cannot start."""
    logging.getLogger().addHandler(LibraryLines(service.log))
    logging.getLogger("uvicorn.access").propagate = False
    uvloop.run(_Life(service, listener).run())


class _Life:
    _server: uvicorn.Server

    def __init__(self, service: Service, listener: socket.socket) -> None:
        self._service = service
        self._listener = listener
        self._stopping = asyncio.Event()

    async def run(self) -> None:
        supervisor, reloader = self._service.pool.supervisor, self._service.reloader
        self._take_signals()
        stopping = asyncio.create_task(self._stopping.wait())
        tasks = [warming := asyncio.create_task(supervisor.start(reloader.first_wording()))]
        try:
            self._server = uvicorn.Server(await asyncio.to_thread(_configure, self._service))
            await asyncio.wait([warming, stopping], return_when=asyncio.FIRST_COMPLETED)
            if stopping.done():
                return
            await warming
            serving = await self._listen()
            tasks.append(asyncio.create_task(reloader.run()))
            await asyncio.wait([serving, stopping], return_when=asyncio.FIRST_COMPLETED)
            await self._drain(serving)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, supervisor.close(), return_exceptions=True)

    def _take_signals(self) -> None:
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGHUP, self._service.reloader.request)
        loop.add_signal_handler(signal.SIGTERM, self._stopping.set)
        loop.add_signal_handler(signal.SIGINT, self._on_ctrl_c)

    def _on_ctrl_c(self) -> None:
        if self._service.pool.draining:
            self._server.force_exit = True
        self._stopping.set()

    async def _listen(self) -> asyncio.Task[None]:
        service = self._service
        host, port = self._listener.getsockname()[:2]
        try:
            self._listener.listen(self._server.config.backlog)
        except OSError as error:  # Another server took the port while our workers warmed up.
            raise StartupError(f"cannot listen on {host}:{port}: {error.strerror}") from error
        serving = asyncio.create_task(self._server.serve([self._listener]))
        while not (self._server.started or serving.done()):
            await asyncio.sleep(0)
            self._take_signals()  # Back from uvicorn, which would stop at once and exit by the signal.
        gc.freeze()
        gc.set_threshold(10_000)  # The requests in hand alone would set off the default, 700, over and over.
        models = [model["name"] for model in service.pool.supervisor.manifests.values()]
        url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        service.log.info("ready", url=url, workers=service.settings.workers, models=models)
        return serving

    async def _drain(self, serving: asyncio.Task[None]) -> None:
        self._service.pool.draining = True
        self._service.log.info("draining")
        await self._pause(self._service.settings.drain_delay_ms / 1000)
        if not serving.done():
            await self._stop_listening()
            await self._pause(_LINGER_SECONDS)
        self._server.should_exit = True
        await serving
        await asyncio.sleep(0.01)  # Requests that the drain cut short still get their 503.
        self._service.books.settle()
        self._service.log.info("stopped")

    async def _stop_listening(self) -> None:
        """Closing a listener resets the connections in its backlog, so let those in first."""
        for _ in range(self._server.config.backlog):
            if not select.select([self._listener], [], [], 0)[0]:
                break
            await asyncio.sleep(0)
        for acceptor in self._server.servers:
            acceptor.close()
        self._listener.close()

    async def _pause(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self._server.force_exit:
                    await asyncio.sleep(0.05)


def _configure(service: Service) -> uvicorn.Config:
    # Imported late: the framework is slow to import, and the workers load their models meanwhile.
    from treeorder.server.http.app import create_app

    settings = service.settings
    return uvicorn.Config(
        create_app(service),
        http=partial(Connection, settings.read_timeout_ms / 1000),  # type: ignore[arg-type]
        ws="none",
        lifespan="off",
        interface="asgi3",
        workers=1,  # Or uvicorn reads WEB_CONCURRENCY, which is not about our workers.
        log_config=None,
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=settings.keep_alive_ms / 1000,  # type: ignore[arg-type]
        timeout_graceful_shutdown=settings.drain_timeout_ms / 1000,  # type: ignore[arg-type]
    )

"""Start-up and shutdown: listen only once the workers are warm, and drain before they go."""

import asyncio
import contextlib
import gc
import logging
import signal
import socket
from collections.abc import Iterator
from functools import partial

import uvicorn

from treeorder.server.http.app import create_app
from treeorder.server.http.connection import Connection
from treeorder.server.http.service import Service
from treeorder.server.logs import LibraryLines
from treeorder.server.queue.worker_process import StartupError


class Server(uvicorn.Server):
    def __init__(self, service: Service, listener: socket.socket) -> None:
        settings = service.settings
        self._service = service
        self._listener = listener
        self._connection = partial(Connection, read_timeout=settings.read_timeout_ms / 1000)
        logging.getLogger().addHandler(LibraryLines(service.log))
        logging.getLogger("uvicorn.access").propagate = False
        config = uvicorn.Config(
            create_app(service),
            http=self._connection,  # type: ignore[arg-type]
            ws="none",
            lifespan="off",
            interface="asgi3",
            log_config=None,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=settings.keep_alive_ms / 1000,  # type: ignore[arg-type]
            timeout_graceful_shutdown=settings.drain_timeout_ms / 1000,  # type: ignore[arg-type]
        )
        super().__init__(config)

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        # Unlike uvicorn's own, this does not raise the signal again: a clean drain exits with 0.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self.handle_exit)
        yield

    async def serve(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            await super().serve([self._listener])
        finally:
            await self._service.pool.close()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        warming = asyncio.create_task(self._service.pool.start())
        while not warming.done():
            await asyncio.wait([warming], timeout=0.1)
            if self.should_exit:
                warming.cancel()
                return
        await warming
        host, port = self._listener.getsockname()[:2]
        try:
            self._listener.listen(self.config.backlog)
        except OSError as error:  # Another server took the port while our workers warmed up.
            raise StartupError(f"cannot listen on {host}:{port}: {error.strerror}") from error
        await super().startup(sockets)
        gc.freeze()
        models = [model["name"] for model in self._service.pool.info["models"].values()]
        url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        self._service.log.info("ready", url=url, workers=self._service.settings.workers, models=models)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._service.pool.draining = True
        self._service.log.info("draining")
        loop = asyncio.get_running_loop()
        until = loop.time() + self._service.settings.drain_delay_ms / 1000
        while loop.time() < until and not self.force_exit:
            await asyncio.sleep(0.05)
        connection = partial(
            self._connection, config=self.config, server_state=self.server_state, app_state={}
        )
        for accepted in self._stop_listening():
            await loop.connect_accepted_socket(connection, accepted)
        await asyncio.sleep(0.01)  # Connections accepted in this turn of the loop are not yet listed.
        await super().shutdown()
        self._service.log.info("stopped")

    def _stop_listening(self) -> list[socket.socket]:
        """Closing a listener resets the connections in its backlog, so take those first."""
        waiting = []
        with contextlib.suppress(OSError):
            for _ in range(self.config.backlog):
                waiting.append(self._listener.accept()[0])
        for server in self.servers:
            server.close()
        self._listener.close()
        return waiting

"""A load generator light enough to share a small machine with the server: ready-made bytes on raw sockets."""

import asyncio
import itertools
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import cast

from launch import HOST

GOOD = "good"  # A 200 whose search was not cut short. Other outcomes are "late", "lost", or the status.


def encode(path: str, body: bytes) -> bytes:
    head = (
        b"POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
    )
    return head % (path.encode(), len(body)) + body


def is_whole(response: bytes) -> bool:
    head, found, body = response.partition(b"\r\n\r\n")
    return bool(found) and len(body) >= int(head.lower().partition(b"content-length:")[2].partition(b"\r")[0])


def outcome_of(response: bytes) -> str:
    status = response[9:12].decode()
    return status if status != "200" else "late" if b'"fallback":"timeout"' in response else GOOD


class Client(asyncio.Protocol):
    """One keep-alive connection with at most one request in flight."""

    def __init__(self, on_outcome: Callable[["Client", str], None]) -> None:
        self._on_outcome = on_outcome
        self._received = self.response = b""
        self.planned: float | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def send(self, request: bytes, planned: float) -> None:
        self.planned = planned
        self.transport.write(request)

    def data_received(self, data: bytes) -> None:
        self._received += data
        if is_whole(self._received):
            self.response, self._received = self._received, b""
            self._on_outcome(self, outcome_of(self.response))

    def connection_lost(self, exc: Exception | None) -> None:
        if self.planned is not None:
            self._on_outcome(self, "lost")


class Load:
    """Counts outcomes, and keeps each request's time from its planned moment."""

    def __init__(self, port: int, requests: Iterable[bytes], connections: int) -> None:
        self.outcomes: Counter[str] = Counter()
        self.seconds: dict[str, list[float]] = {}
        self.elapsed = 0.0
        self._port = port
        self._requests = itertools.cycle(requests)
        self._connections = connections
        self._clients: list[Client] = []
        self._free: deque[Client] = deque()
        self._at_once: Iterator[object] = iter(())

    async def back_to_back(self, turns: Iterable[object]) -> None:
        """Each connection sends again as soon as it is answered, once for each of `turns`."""
        await self._connect()
        began = monotonic()
        self._at_once = iter(turns)
        for _ in range(self._connections):
            self._offer(self._free.pop())
        await self._finish(began)

    async def at_rate(self, rate: float, seconds: float) -> None:
        """Send on a fixed schedule, answered or not. A request with no connection free counts as "unsent"."""
        await self._connect()
        began = monotonic()
        for number in range(int(rate * seconds)):
            planned = began + number / rate
            if (wait := planned - monotonic()) > 0:
                await asyncio.sleep(max(wait, 0.001))
            if not self._free:
                await asyncio.sleep(0)
            if self._free:
                self._free.pop().send(next(self._requests), planned)
            else:
                self.outcomes["unsent"] += 1
        await self._finish(began)

    async def _connect(self) -> None:
        loop = asyncio.get_running_loop()
        for _ in range(self._connections):
            _, client = await loop.create_connection(lambda: Client(self._on_outcome), HOST, self._port)
            self._clients.append(client)
        self._free.extend(self._clients)

    async def _finish(self, began: float) -> None:
        while any(client.planned is not None for client in self._clients):
            answered = self.outcomes.total()
            async with asyncio.timeout(30):
                while self.outcomes.total() == answered:
                    await asyncio.sleep(0.01)
        self.elapsed = monotonic() - began
        for client in self._clients:
            client.transport.close()

    def _on_outcome(self, client: Client, outcome: str) -> None:
        self.outcomes[outcome] += 1
        self.seconds.setdefault(outcome, []).append(monotonic() - (client.planned or 0.0))
        client.planned = None
        if outcome != "lost":
            self._offer(client)

    def _offer(self, client: Client) -> None:
        if next(self._at_once, None) is None:
            self._free.append(client)
        else:
            client.send(next(self._requests), monotonic())


def for_seconds(seconds: float) -> Iterator[bool]:
    deadline = monotonic() + seconds
    while monotonic() < deadline:
        yield True


def percentile_ms(seconds: list[float], percent: float) -> float:
    if not seconds:
        return float("nan")
    return 1000 * sorted(seconds)[min(len(seconds) - 1, int(len(seconds) * percent / 100))]

"""A real server with real workers, on a free loopback port.

`server` is shared and must be left as it was found. `start_server(*flags)` gives a test its own.
"""

import contextlib
import http.client
import json
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

PATIENCE = 120


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @classmethod
    def of(cls, response):
        return cls(response.status, response.headers, response.read())

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        """The status and the code, once the body is seen to have the contract's shape."""
        assert self.headers["content-type"] == "application/json"
        assert self.json.keys() == {"error"}
        assert self.json["error"].keys() == {"code", "message", "token"}
        return self.status, self.json["error"]["code"]


class Server:
    def __init__(self, folder, flags, env=None, stderr=None, port=0):
        self.log_path = folder / "log"
        self.port = port
        self.threads = ThreadPoolExecutor(64)
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TREEORDER_")}
        with self.log_path.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "treeorder", "serve", "--port", str(port), "--workers", "1", *flags],
                env={**inherited, "TREEORDER_LANGUAGES": "en", **(env or {})},
                stderr=stderr or log,
            )

    def wait_ready(self):
        def listening():
            assert self.process.poll() is None, self.log_path.read_text()
            sockets = psutil.Process(self.process.pid).net_connections("tcp")
            return [each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN]

        self.port = self.wait_for(listening)[0]
        assert self.get("/readyz").status == 200
        return self

    def stop(self):
        for worker in self.workers():
            with contextlib.suppress(psutil.NoSuchProcess):
                worker.kill()
        self.process.kill()
        self.process.wait()
        self.threads.shutdown()

    @staticmethod
    def wait_for(condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, "the condition never came true"
            time.sleep(0.02)
        return result

    def request(self, method, path, body=None, headers=None):
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        with contextlib.closing(
            http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        ) as client:
            client.request(method, path, body, headers or {})
            return Reply.of(client.getresponse())

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def post(self, path, body, headers=None):
        return self.request("POST", path, body, headers)

    def post_later(self, path, body):
        return self.threads.submit(self.post, path, body)

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)

    @staticmethod
    def encode(path, body, extra_headers=b""):
        content = json.dumps(body).encode()
        head = b"POST %s HTTP/1.1\r\nHost: x\r\n%sContent-Length: %d\r\n\r\n"
        return head % (path.encode(), extra_headers, len(content)) + content

    @staticmethod
    def read_reply(connection):
        response = http.client.HTTPResponse(connection)
        response.begin()
        return Reply.of(response)

    def metric(self, name, **labels):
        return sum(
            sample.value
            for family in text_string_to_metric_families(self.get("/metrics").body.decode())
            for sample in family.samples
            if sample.name == f"treeorder_{name}" and labels.items() <= sample.labels.items()
        )

    def wait_metric(self, name, value, **labels):
        self.wait_for(lambda: self.metric(name, **labels) == value)

    def logs(self, **wanted):
        whole_lines = self.log_path.read_text().split("\n")[:-1]
        return [line for line in map(json.loads, whole_lines) if wanted.items() <= line.items()]

    def workers(self):
        return psutil.Process(self.process.pid).children() if self.process.poll() is None else []

    @contextlib.contextmanager
    def paused(self):
        """Keep the workers from answering. With a long --grace-ms they stand for busy ones."""
        workers = self.workers()
        for worker in workers:
            worker.suspend()
            self.wait_for(lambda worker=worker: worker.status() == psutil.STATUS_STOPPED)
        try:
            yield workers
        finally:
            for worker in workers:
                with contextlib.suppress(psutil.NoSuchProcess):
                    worker.resume()


@contextlib.contextmanager
def _starter(tmp_path_factory):
    started = []

    def start(*flags, wait=True, **options):
        started.append(Server(tmp_path_factory.mktemp("server"), [str(flag) for flag in flags], **options))
        return started[-1].wait_ready() if wait else started[-1]

    try:
        yield start
    finally:
        for server in started:
            server.stop()


@pytest.fixture
def start_server(tmp_path_factory):
    with _starter(tmp_path_factory) as start:
        yield start


@pytest.fixture(scope="module")
def start_module_server(tmp_path_factory):
    with _starter(tmp_path_factory) as start:
        yield start


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with _starter(tmp_path_factory) as start:
        yield start("--workers", 2)


@pytest.fixture
def dogs():
    """The contract's example, with time to spare on a loaded machine."""
    return {
        "tokens": [
            {
                "id": 1,
                "lemma": "bark",
                "upos": "VERB",
                "feats": {"Tense": "Past"},
                "head": 0,
                "deprel": "root",
            },
            {"id": 2, "lemma": "the", "upos": "DET", "head": 3, "deprel": "det"},
            {"id": 3, "lemma": "dog", "upos": "NOUN", "feats": "Number=Plur", "head": 1, "deprel": "nsubj"},
        ],
        "time_limit_ms": 10_000,
    }


@pytest.fixture(scope="session")
def spinning():
    """The environment of a server whose workers obey a request's `spin_seconds`."""
    faults = str(Path(__file__).with_name("faults"))
    return {"PYTHONPATH": os.pathsep.join(filter(None, [faults, os.environ.get("PYTHONPATH")]))}

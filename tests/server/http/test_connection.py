import gzip
import inspect
import json

import pytest
import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import ServerState

from treeorder.server.http.connection import Connection


@pytest.fixture(scope="module")
def impatient(start_module_server):
    return start_module_server("--read-timeout-ms", 300, "--keep-alive-ms", 1000)


def test_uvicorn_still_has_all_that_we_use():
    """The tests below show that these still behave as they did."""
    ours = {name: method for name, method in vars(Connection).items() if name[0] != "_" and callable(method)}
    for name, method in ours.items():
        theirs = getattr(HttpToolsProtocol, name)
        assert inspect.signature(theirs).parameters.keys() == inspect.signature(method).parameters.keys()
    config = uvicorn.Config(lambda scope, receive, send: None, log_config=None)
    protocol = HttpToolsProtocol(
        config=config, server_state=ServerState(), app_state={"a": 1}, _loop=object()
    )
    protocol.on_message_begin()
    used = {"cycle", "flow", "headers", "loop", "parser", "pipeline", "tasks", "transport", "url"}
    assert used <= vars(protocol).keys()
    assert protocol.scope["state"] == {"a": 1}
    private = {name for name in vars(Connection) if name[0] == "_" != name[1]} | {"_gate", "_client"}
    assert private.isdisjoint(dir(protocol))


@pytest.mark.parametrize(("sent", "route"), [(20, "other"), (-5, "/linearize")], ids=["headers", "body"])
def test_a_request_that_never_ends_is_a_408_and_is_recorded_so(impatient, dogs, sent, route):
    with impatient.connect() as connection:
        connection.sendall(impatient.encode("/linearize", dogs)[:sent])
        reply = impatient.read_reply(connection)
    assert reply.error == (408, "request_timeout")
    (line,) = impatient.wait_for(lambda: impatient.logs(request_id=reply.headers["x-request-id"]))
    assert (line["route"], line["status"], line["error"]) == (route, 408, "request_timeout")
    assert impatient.metric("requests_total", route=route, status="408") == 1
    assert impatient.metric("requests_total", status="499") == 0


def test_a_connection_is_closed_when_it_has_been_idle_since_its_answer(impatient, dogs):
    with impatient.connect() as connection:
        connection.sendall(impatient.encode("/linearize", dogs))
        assert impatient.read_reply(connection).status == 200
        assert connection.recv(1) == b""


def test_a_silent_connection_is_closed(impatient):
    with impatient.connect() as connection:
        assert connection.recv(1) == b""


def test_slow_senders_hold_no_worker(server, dogs):
    request = server.encode("/linearize", dogs)
    connections = [server.connect() for _ in range(8)]
    for connection in connections:
        connection.sendall(request[:-5])
    assert server.post("/linearize", dogs).status == 200
    assert server.metric("workers_busy") == 0
    for connection in connections:
        with connection:
            connection.sendall(request[-5:])
            assert server.read_reply(connection).status == 200


BROKEN = {
    "junk": b"hello\r\n\r\n",
    "endless header": b"GET / HTTP/1.1\r\nX: " + b"x" * 65_600,
    "long header": b"GET /healthz HTTP/1.1\r\nX: " + b"x" * 70_000 + b"\r\n\r\n",
    "huge header": b"GET /healthz HTTP/1.1\r\nX: " + b"x" * 3_000_000 + b"\r\n\r\n",
    "many headers": b"GET /healthz HTTP/1.1\r\n" + b"X: 123456\r\n" * 7000 + b"\r\n",
    "long address": b"GET /healthz?" + b"x" * 70_000 + b" HTTP/1.1\r\n\r\n",
    "bad chunk": b"POST /linearize HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
}


@pytest.mark.parametrize("data", BROKEN.values(), ids=BROKEN)
def test_broken_http_is_a_400_and_is_recorded(server, data):
    before = server.metric("errors_total", code="bad_http")
    with server.connect() as connection:
        connection.sendall(data)
        assert server.read_reply(connection).error == (400, "bad_http")
    server.wait_metric("errors_total", before + 1, code="bad_http")


def test_a_long_body_is_not_counted_as_the_next_request_s_headers(server, dogs):
    long = server.encode("/linearize", dogs, b"X: " + b"x" * 60_000 + b"\r\n")
    with server.connect() as connection:
        connection.sendall(long + long[:20_000])
        assert server.read_reply(connection).status == 200
        connection.sendall(long[20_000:])
        assert server.read_reply(connection).status == 200


def test_a_request_is_answered_before_the_junk_that_follows_it(server, dogs):
    with server.connect() as connection:
        connection.sendall(server.encode("/linearize", dogs) + b"hello\r\n\r\n")
        received = connection.makefile("rb").read()
    assert [part[:3] for part in received.split(b"HTTP/1.1 ")[1:3]] == [b"200", b"400"]


@pytest.mark.parametrize("headers", [{"Content-Encoding": "gzip"}, {"Content-Encoding": "br"}, {}])
def test_a_compressed_body_is_a_415(server, dogs, headers):
    reply = server.post("/realize", gzip.compress(json.dumps(dogs).encode()), headers)
    assert (reply.error, reply.headers["accept-encoding"]) == ((415, "unsupported_encoding"), "identity")


def test_an_offer_of_http2_does_not_lose_the_body(server, dogs):
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEAAEAA\r\n"
    with server.connect() as connection:
        for _ in range(2):
            connection.sendall(server.encode("/linearize", dogs, offer))
            assert server.read_reply(connection).json["order"] == [2, 3, 1]


@pytest.mark.parametrize(("padding", "status"), [(0, 200), (2_200_000, 413)])
def test_a_chunked_body_is_read_up_to_the_limit(server, dogs, padding, status):
    body = json.dumps(dogs).encode() + b" " * padding
    chunks = b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (body[:9], body[9:], b""))
    with server.connect() as connection:
        connection.sendall(b"POST /linearize HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n" + chunks)
        assert server.read_reply(connection).status == status


@pytest.mark.parametrize("path", ["/realize", "/linearize", "/templates/none"])
@pytest.mark.parametrize("body", [{"tree": "[root go]", "time_limit_ms": 9000}, {"tree": "[root"}, []])
def test_an_answer_is_the_same_whether_or_not_it_skips_the_routes(server, path, body):
    """A query is out of the ordinary, and so takes the usual way."""
    replies = [server.post(path + query, body) for query in ("", "?usual")]
    direct, usual = ((each.status, each.json | {"elapsed_ms": 0}, sorted(each.headers)) for each in replies)
    assert direct == usual


def test_requests_sent_ahead_are_answered_in_their_order(server, dogs):
    post, probe = server.encode("/linearize", dogs), b"GET /nowhere HTTP/1.1\r\n\r\n"
    last = server.encode("/linearize", {}, b"Connection: close\r\n")
    with server.connect() as connection:
        connection.sendall(post + probe + post + post + last)
        received = connection.makefile("rb").read()
    assert [int(part[:3]) for part in received.split(b"HTTP/1.1 ")[1:]] == [200, 404, 200, 200, 422]


def test_a_hang_up_in_the_middle_of_a_body_is_recorded(server, dogs):
    with server.connect() as connection:
        connection.sendall(server.encode("/linearize", dogs, b"X-Request-ID: half\r\n")[:-5])
    (line,) = server.wait_for(lambda: server.logs(request_id="half"))
    assert (line["route"], line["status"]) == ("/linearize", 499)

import json

import pytest


@pytest.fixture(scope="module")
def impatient(start_module_server):
    return start_module_server("--read-timeout-ms", 300, "--keep-alive-ms", 1000)


@pytest.mark.parametrize("sent", [20, -5], ids=["headers", "body"])
def test_a_request_that_never_ends_is_a_408(impatient, dogs, sent):
    with impatient.connect() as connection:
        connection.sendall(impatient.encode("/linearize", dogs)[:sent])
        assert impatient.read_reply(connection).error == (408, "request_timeout")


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


@pytest.mark.parametrize(
    "data", [b"hello\r\n\r\n", b"GET / HTTP/1.1\r\nX: " + b"x" * 65_600], ids=["junk", "huge"]
)
def test_broken_http_is_a_400(server, data):
    with server.connect() as connection:
        connection.sendall(data)
        assert server.read_reply(connection).error == (400, "bad_http")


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

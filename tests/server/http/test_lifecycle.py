import shutil
import signal
import socket

import psutil

from treeorder.bundle import Bundle, find_bundles


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def failure(server):
    assert server.process.wait(60) == 1
    text = server.log_path.read_text()
    assert "Traceback" not in text
    return text.splitlines()[-1]


def test_sigterm_answers_every_request_that_has_begun(start_server, dogs):
    server = start_server("--grace-ms", 600_000)
    with server.paused() as workers, server.connect() as half_sent:
        request = server.encode("/linearize", dogs)
        half_sent.sendall(request[:-5])
        singles = [server.post_later("/linearize", dogs) for _ in range(5)]
        batch = server.post_later("/linearize/batch", {"requests": [dogs] * 20})
        server.wait_metric("queue_depth", 5)
        for process in (server.process, *workers):  # As systemd does.
            process.send_signal(signal.SIGTERM)
        server.wait_for(lambda: server.logs(event="draining"))
        workers[0].resume()
        half_sent.sendall(request[-5:])
        assert server.read_reply(half_sent).status == 200
    assert {reply.result().status for reply in singles} == {200}
    assert [result["order"] for result in batch.result().json["results"]] == [[2, 3, 1]] * 20
    assert server.process.wait(60) == 0
    assert gone(workers[0])
    assert server.logs()[-1]["event"] == "stopped"


def test_connections_not_yet_accepted_at_sigterm_are_answered(start_server, dogs):
    server = start_server()
    server.process.send_signal(signal.SIGSTOP)
    connections = [server.connect() for _ in range(15)]
    for connection in connections:
        connection.sendall(server.encode("/linearize", dogs))
    server.process.terminate()
    server.process.send_signal(signal.SIGCONT)
    for connection in connections:
        with connection:
            assert server.read_reply(connection).status == 200
    assert server.process.wait(60) == 0


def test_during_the_drain_delay_it_serves_but_is_not_ready(start_server, dogs):
    server = start_server("--drain-delay-ms", 600_000)
    server.process.terminate()
    server.wait_for(lambda: server.logs(event="draining"))
    assert server.get("/readyz").error == (503, "not_ready")
    reply = server.post("/linearize", dogs)
    assert (reply.status, reply.headers["connection"]) == (200, "close")
    server.process.send_signal(signal.SIGINT)  # Ctrl-C cuts the wait short.
    assert server.process.wait(60) == 0


def test_a_drain_that_runs_out_of_time_answers_503(start_server, spinning, dogs):
    server = start_server("--drain-timeout-ms", 1, env=spinning)
    with server.connect() as half_sent:
        half_sent.sendall(server.encode("/linearize", dogs)[:-5])
        slow = server.post_later("/linearize", dogs | {"spin_seconds": 600})
        server.wait_metric("workers_busy", 1)
        server.process.terminate()
        assert slow.result().error == server.read_reply(half_sent).error == (503, "not_ready")
    assert server.process.wait(60) == 0


def test_a_request_sent_ahead_is_not_answered_in_place_of_the_first(start_server, spinning, dogs):
    server = start_server("--drain-timeout-ms", 1, env=spinning)
    first = server.encode("/linearize", dogs | {"spin_seconds": 600}, b"X-Request-ID: first\r\n")
    with server.connect() as connection:
        connection.sendall(first + server.encode("/linearize", dogs, b"X-Request-ID: second\r\n"))
        server.wait_metric("workers_busy", 1)
        server.process.terminate()
        reply = server.read_reply(connection)
    assert (reply.status, reply.headers["x-request-id"]) == (503, "first")
    assert server.process.wait(60) == 0
    assert not server.logs(request_id="second")


def test_sigkill_of_the_parent_leaves_no_worker_even_a_frozen_one(start_server):
    server = start_server("--workers", 2)
    workers = server.workers()
    workers[0].suspend()
    server.process.kill()
    assert server.wait_for(lambda: all(map(gone, workers)))


def test_sigterm_during_start_up_is_a_clean_exit(start_server):
    server = start_server(wait=False)
    (worker,) = server.wait_for(server.workers)
    server.process.terminate()
    assert server.process.wait(60) == 0
    assert gone(worker)


def test_a_busy_port_stops_start_up(start_server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"cannot listen on 127.0.0.1:{port}" in failure(start_server(port=port, wait=False))


def test_a_damaged_bundle_stops_start_up(start_server, tmp_path):
    bundle = shutil.copytree(find_bundles()["en"], tmp_path / "en")
    name = next(iter(Bundle.open(bundle).manifest["files"]))
    (bundle / name).write_bytes(b"damaged")
    assert f"{name} is damaged" in failure(start_server("--models", tmp_path, "--workers", 2, wait=False))


def test_a_bad_lexicon_stops_start_up(start_server, tmp_path):
    (tmp_path / "words.tsv").write_bytes(b"\xff not a lexicon")
    assert "words.tsv" in failure(start_server("--lexicon", tmp_path / "words.tsv", wait=False))


def test_an_unknown_language_stops_start_up(start_server):
    assert '"xx"' in failure(start_server("--languages", "en,xx", wait=False))

import json
import re

import psutil
import pytest

from treeorder import Realizer


def test_linearize_gives_the_contract_example(server, dogs):
    reply = server.post("/linearize", dogs)
    assert reply.status == 200
    assert (reply.json["order"], reply.json["text"], reply.json["fallback"]) == (
        [2, 3, 1],
        "the dog bark",
        None,
    )


def test_realize_gives_the_contract_example(server, dogs):
    assert server.post("/realize", dogs).json["text"] == "The dogs barked"


@pytest.mark.parametrize("operation", ["linearize", "realize"])
def test_http_and_python_agree(server, dogs, operation):
    dogs["tokens"][2]["literal"] = 'Zoë "😀" <b>\\'
    expected = getattr(Realizer.load("en"), operation)(dogs).to_dict()
    assert server.post(f"/{operation}", dogs).json | {"elapsed_ms": 0} == expected | {"elapsed_ms": 0}


@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "text/plain"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_json_is_read_whatever_its_content_type(server, dogs, content_type, encoding):
    reply = server.post("/linearize", json.dumps(dogs).encode(encoding), {"Content-Type": content_type})
    assert reply.json["order"] == [2, 3, 1]


@pytest.mark.parametrize("path", ["/linearize", "/realize", "/linearize/batch"])
@pytest.mark.parametrize(
    "body",
    [b"", b"{", b'{"tokens": NaN}', b'{"tree": "\\ud800"}', b'{"tree": "\xff"}', b"[" * 100_000],
    ids=range(6),
)
def test_an_unreadable_body_is_a_400(server, path, body):
    assert server.post(path, body).error == (400, "bad_json")


@pytest.mark.parametrize(
    "body",
    [
        [],
        None,
        {},
        {"tree": "[root go]", "colour": 1},
        {"tree": "[root go]", "language": "xx"},
        {"tree": "[root go]", "language": ["en"]},
        {"tree": "[root go]", "time_limit_ms": "soon"},
        {"tree": "[root go]", "time_limit_ms": -1},
        {"tree": "[root go]", "time_limit_ms": 1e300},
        {"tree": "[root go]", "strict": "yes"},
    ],
)
def test_a_bad_request_is_a_422(server, body):
    assert server.post("/linearize", json.dumps(body).encode()).error[0] == 422


def test_a_bad_tree_names_its_token(server, dogs):
    dogs["tokens"][2]["head"] = 2
    reply = server.post("/linearize", dogs)
    assert reply.error == (422, "cycle")
    assert reply.json["error"]["token"] in (2, 3)


@pytest.mark.parametrize("path", ["/nowhere", "/linearize/", "/docs/assets/none.js", "/docs/assets/%00"])
def test_an_unknown_route_is_a_404(server, path):
    assert server.get(path).error == (404, "not_found")


@pytest.mark.parametrize(
    ("method", "path", "allowed"), [("GET", "/linearize", "POST"), ("POST", "/info", "GET")]
)
def test_a_wrong_method_is_a_405(server, method, path, allowed):
    reply = server.request(method, path)
    assert reply.error == (405, "method_not_allowed")
    assert reply.headers["allow"] == allowed


def test_a_body_over_the_limit_is_a_413(server):
    assert server.post("/linearize", b" " * 2_200_000).error == (413, "body_too_large")


def test_a_body_larger_than_the_socket_buffer_travels_both_ways(server):
    word = "é" * 2000
    tokens = [{"id": n, "literal": word, "head": n - 1, "deprel": "nmod"} for n in range(1, 151)]
    reply = server.post("/linearize", {"tokens": tokens, "time_limit_ms": 10_000})
    assert reply.json["text"] == " ".join([word] * 150)


def test_concurrent_callers_get_their_own_answers(server):
    trees = [{"tree": f'[root "n{n}"]', "time_limit_ms": 10_000} for n in range(100)]
    replies = [server.post_later("/linearize", tree) for tree in trees]
    assert [reply.result().json["text"] for reply in replies] == [f"n{n}" for n in range(100)]


@pytest.mark.parametrize("operation", ["linearize", "realize"])
def test_a_bad_item_spoils_no_other_in_its_batch(server, dogs, operation):
    too_deep = json.loads("[" * 400 + "]" * 400)
    items = [dogs, {"tree": "[root"}, 7, too_deep, dogs | {"language": "xx"}, dogs]
    results = server.post(f"/{operation}/batch", {"requests": items}).json["results"]
    assert ["error" in result for result in results] == [False, True, True, True, True, False]
    assert results[0]["text"] == results[-1]["text"] == server.post(f"/{operation}", dogs).json["text"]


def test_batch_results_keep_their_order(server):
    items = [{"tree": f'[root "n{n}"]'} for n in range(256)]
    results = server.post("/linearize/batch", {"requests": items}).json["results"]
    assert [result["text"] for result in results] == [f"n{n}" for n in range(256)]
    assert server.post("/linearize/batch", {"requests": []}).json == {"results": []}


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ({"requests": [{}] * 257}, (413, "too_many_trees")),
        ({"requests": [], "strict": True}, (422, "unknown_key")),
        ({"requests": {}}, (422, "bad_request")),
        ([], (422, "bad_request")),
    ],
)
def test_a_bad_batch_is_refused_whole(server, body, error):
    assert server.post("/linearize/batch", body).error == error


@pytest.mark.parametrize("method", ["GET", "HEAD"])
@pytest.mark.parametrize("path", ["/healthz", "/readyz"])
def test_probes_answer(server, method, path):
    assert server.request(method, path).status == 200


def test_info_gives_the_models_and_the_limits(server, dogs):
    info = server.get("/info").json
    assert info["models"]["en"]["name"] == server.post("/linearize", dogs).json["model"]
    assert info["limits"]["max_tokens"] == 512
    assert (info["languages"], info["workers"]) == (["en"], 2)


def test_docs_need_nothing_from_elsewhere(server):
    page = server.get("/docs").body.decode()
    assert "http" not in page
    assets = re.findall(r'(?:src|href)="\.([^"]+)"', page)
    assert [server.get(asset).status for asset in assets] == [200, 200, 200]


def test_workers_send_no_telemetry(server):
    assert {worker.environ()["ORT_DISABLE_TELEMETRY"] for worker in server.workers()} == {"1"}


def test_the_http_process_loads_no_model_runtime(server):
    def libraries(process):
        return " ".join(region.path for region in process.memory_maps())

    assert "onnxruntime" in libraries(server.workers()[0])
    assert not re.search("onnxruntime|ortools|torch", libraries(psutil.Process(server.process.pid)))


def test_a_parser_s_rows_are_accepted_as_they_are(server):
    rows = [
        {"id": [1, 2], "text": "Don't", "start_char": 0, "end_char": 5},
        {"id": 1, "text": "Do", "lemma": "do", "head": 3, "deprel": "aux"},
        {"id": 2, "text": "n't", "lemma": "not", "head": 3, "deprel": "advmod"},
        {"id": 3, "text": "go", "lemma": "go", "head": 0, "deprel": "root", "start_char": 6, "ner": "O"},
    ]
    assert server.post("/realize", {"tokens": rows}).json["text"] == "Do not go"
    assert server.post("/realize/batch", {"requests": [rows]}).json["results"][0]["text"] == "Do not go"

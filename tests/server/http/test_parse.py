import pytest


def test_each_sentence_comes_back_as_a_request_for_realize(server):
    sentences = ["The dogs barked.", "We left at noon."]
    parsed = server.post("/parse", {"text": " ".join(sentences), "pin": True}).json["sentences"]
    requests = [sentence["request"] | {"time_limit_ms": 10_000} for sentence in parsed]
    assert [server.post("/realize", request).json["text"] for request in requests] == sentences


def test_the_longest_text_is_the_one_that_info_gives(server):
    most = server.get("/info").json["limits"]["max_parse_chars"]
    text = ("The dogs barked. " * most)[:most]
    assert server.post("/parse", {"text": text}).json["sentences"][0]["text"] == "The dogs barked."
    assert server.post("/parse", {"text": text + "."}).error == (413, "text_too_long")


@pytest.mark.parametrize(
    ("body", "error"),
    [
        (b"The dogs barked.", (400, "bad_json")),
        ([], (422, "bad_request")),
        ({"text": 7}, (422, "bad_option")),
        ({"text": "Hi", "tree": "[root a]"}, (422, "unknown_key")),
        ({"text": "Hi", "language": "xx"}, (422, "unknown_language")),
    ],
)
def test_a_bad_request_is_named(server, body, error):
    assert server.post("/parse", body).error == error

"""Which requests need the API key, and where they may carry it."""

import hmac
from urllib.parse import parse_qs

from treeorder.server.paths import DOCS_ASSETS, PLAYGROUND_ASSETS, RASA_ROUTE

# Probes, scrapers and a browser's page loads carry no key. Any route not named here needs one.
OPEN_PATHS = frozenset({"/", "/healthz", "/readyz", "/metrics", "/openapi.json", "/docs"})


def may_pass(key: bytes, path: str, headers: dict[bytes, bytes], query: bytes) -> bool:
    if path in OPEN_PATHS or path.startswith((DOCS_ASSETS + "/", PLAYGROUND_ASSETS + "/")):
        return True
    scheme, _, bearer = headers.get(b"authorization", b"").partition(b" ")
    offered = [headers.get(b"x-api-key", b""), bearer.strip() if scheme.lower() == b"bearer" else b""]
    if path == RASA_ROUTE:  # Rasa sends its endpoint's `token` in the query string.
        offered += [token.encode() for token in parse_qs(query.decode("latin-1")).get("token", ())]
    return any(hmac.compare_digest(each, key) for each in offered)

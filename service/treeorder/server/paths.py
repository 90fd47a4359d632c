"""The paths that more than one part of the server must know."""

DOCS_ASSETS = "/docs/assets"
PLAYGROUND_ASSETS = "/playground/assets"
TEMPLATES = "/templates/"
TEMPLATE_ROUTE = TEMPLATES + "{name}"
RASA_ROUTE = "/rasa/nlg"

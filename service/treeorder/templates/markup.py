"""Where a value stands in a text's markup, and how it is escaped so that it stays text there."""

import html
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from urllib.parse import quote

from treeorder import errors

# The kinds of markup around a value, from the innermost, as keys of `_ESCAPES`. Plain text has none.
Place = tuple[str, ...]
JSON_VALUE, HTML_TEXT = "json value", "html text"

# It stands for each value while a text is read.
_VALUE = "\ue000"
_ANY_MARKUP = re.compile(r"[<&\[{/?]|www\.")

_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_JSON_START = re.compile(r"""\{\s*+(?:"[^"{]*+"|'[^'{]*+')\s*+:|\A\s*+\[\s*+["{](?=.*\]\s*+\Z)""", re.DOTALL)
_JSON_TOKEN = re.compile(rf"{_STRING}|[][{{}}{_VALUE}]", re.DOTALL)
JSON_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")

# The names of fields, JSON keys and attributes that hold an address, which may be a relative one.
_URL_KEY = re.compile(r"(?i:image|href|src|action|poster|(?:.*[_-])?ur[il])|.*[a-z]U(?:rl|RL|ri)")
_UNBROKEN = re.compile(r'[^\s<>"`|\u3001-\u3011！（），：；？]++')
_URL_START = re.compile(
    r"(?<![\w.+-])(?:[a-zA-Z][\w+.-]*+://|www\.|[a-z0-9.-]+\.(?:com|org|net|gov|edu|app|dev|[a-z]{2})/)"
    rf"|\?(?=[\w{_VALUE}-]++=)"
)
_BEFORE_PATH = re.compile(r"(?:[^/?#]*//)?[^/?#]*")
_SUBDOMAIN = re.compile(r"[.-]\w")
_LINK = re.compile(r"\[((?:[^][]|\[[^][]*+\])*+)\]\(\s*+((?:[^()\s]|\([^()\s]*+\))*+)([^()]*+)\)")
_REFERENCE = re.compile(r"(?<![\w\]])\[([^][]*+)\]\[[^][]*+\]")

# What Rasa reads as a command: slots to set, or a payload's intent.
_SET_SLOTS = re.compile(r"/SetSlots\([^)]*+")
_INTENT = re.compile(r"\A/[^\s{(]*+")

_CODE = re.compile(r"```.*?```|`[^`\n]*+`", re.DOTALL)
# A lone "<name>" may be prose, as in "Type <name>".
_HTML = re.compile(
    r"""</[A-Za-z][\w:.-]*+\s*+>|<[A-Za-z][^<>]*?(?:/>|=["'])|"""
    r"<(?i:br|hr|p|li|speak|img|a)[\s>]|<(?i:b|i|u|em|strong|div|span|h[1-6]|td)>"
    r"|&(?:amp|lt|gt|quot|apos|nbsp|#x?[0-9a-fA-F]++);"
)
_TAG = re.compile(rf"""</?(?!https?:)[A-Za-z{_VALUE}](?:[^<>"']|"[^"<]*+"|'[^'<]*+')*+>""")
_ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++))""")
_SECTION = re.compile(
    r"(?P<cdata><!\[CDATA\[.*?(?:\]\]>|\Z))|(?P<comment><!--.*?(?:-->|\Z))"
    r"|<script\b[^<>]*+>(?P<script>.*?)(?:</script|\Z)",
    re.DOTALL | re.IGNORECASE,
)
# Slack writes a link as <address|label>, and a mention as <@user>.
_SLACK = re.compile(rf"<(?:https?:|mailto:|[@#!]|{_VALUE}[^<>|\s]*+\|)[^<>]*+>")
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _each(characters: str, written: Callable[[str], str]) -> Callable[[str], str]:
    return partial(re.compile(characters).sub, lambda match: written(match[0]))


def _in_xml(text: str, *, quotes: bool) -> str:
    return html.escape(_NOT_IN_XML.sub(" ", text), quotes)


def _refusing(marks: str) -> Callable[[str], str]:
    """Rasa's commands have no way to escape a mark, and another one in its place would change the value."""

    def checked(text: str) -> str:
        if mark := next((mark for mark in marks if mark in text), ""):
            message = (
                f'the value {errors.quote(text)} has a "{mark}", which would end or extend the command in '
                'its payload; put it in JSON, as in /inform{{"x": "{x}"}}, or write {x:raw}'
            )
            raise errors.TreeOrderError("bad_slot", message)
        return text

    return checked


_percent_encoded = partial(quote, safe="", errors="replace")
_ESCAPES: dict[str, Callable[[str], str]] = {
    "set slots": _refusing(",()"),
    "intent": _refusing("{}()@"),
    "url": _percent_encoded,
    "link address": _each(r'[\s()<>"\\]', _percent_encoded),
    "link label": _each(r"[][\\`\r\n]", lambda mark: " " if mark.isspace() else f"\\{mark}"),
    "link title": _each(r"""["'()\\\r\n]""", lambda mark: " " if mark.isspace() else f"\\{mark}"),
    "json string": lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
    "single quotes": lambda text: text.replace("'", r"\u0027"),
    JSON_VALUE: lambda text: text if JSON_NUMBER.fullmatch(text) else json.dumps(text, ensure_ascii=False),
    HTML_TEXT: partial(_in_xml, quotes=False),
    "attribute": partial(_in_xml, quotes=True),
    "tag": _each(r"[^\w.%:-]", lambda mark: f"&#{ord(_NOT_IN_XML.sub(' ', mark))};"),
    "cdata": lambda text: _NOT_IN_XML.sub(" ", text).replace("]]>", "]]]]><![CDATA[>"),
    "comment": lambda text: _in_xml(text, quotes=False).replace("-", "&#45;"),
    "script": _each("[<'`$]", lambda mark: f"\\u{ord(mark):04x}"),
}


def places(written: Sequence[str], key: str = "") -> list[Place]:
    """The place of each value, given the author's texts before, between and after the values.

    `key` names the field that holds the text, such as `image` or `payload`.
    """
    text = _VALUE.join(part.replace(_VALUE, "x") for part in written)
    if len(written) == 1 or not (key or _ANY_MARKUP.search(text)):
        return [()] * (len(written) - 1)
    return _places(text, key)


def escape(text: str, place: Place) -> str:
    """A value's text, as it must be written in that place."""
    for kind in place:
        text = _ESCAPES[kind](text)
    return text


def interleave(written: Iterable[str], values: Iterable[str]) -> str:
    """The whole text, given what is written before, between and after its values."""
    return "".join(text + value for text, value in zip(written, [*values, ""], strict=True))


def is_html(text: str) -> bool:
    """Whether a text is HTML or SSML. A tag that Markdown quotes as code does not make it so."""
    return bool(_HTML.search(_CODE.sub("", text)))


def without_tags(text: str) -> str:
    return _TAG.sub("", text)


def _places(text: str, key: str) -> list[Place]:
    found: dict[int, Place] = dict.fromkeys(_values(text, 0, len(text)), ())
    outside = list(text)
    for start, end, inner in _json_parts(text, key):
        found.update(zip(_values(text, start, end), inner, strict=True))
        # What a JSON string holds says nothing of the text around it.
        outside[start:end] = re.sub(f"[^{_VALUE}]", "x", text[start:end])
    in_json = {at for at, place in found.items() if place}
    around = "".join(outside)
    links, elements = _link_places(around), _html_places(around)
    encoded = set(_url_values(around, key))
    commands = [(each.span(), "set slots") for each in _SET_SLOTS.finditer(around)]
    commands += [(each.span(), "intent") for each in _INTENT.finditer(around) if key == "payload"]
    found |= {at: (kind, *found[at]) for span, kind in commands for at in _values(around, *span)}
    for at in found:
        # A script's value is taken to stand in a string, as it must to be of any use.
        quoted = elements.get(at) == "script" and at not in in_json
        kinds = ("url" if at in encoded else links.get(at), quoted and "json string", elements.get(at))
        found[at] += tuple(kind for kind in kinds if kind)
    return list(found.values())


def _values(text: str, start: int, end: int) -> list[int]:
    return [at for at in range(start, end) if text[at] == _VALUE]


def _json_parts(text: str, key: str) -> Iterator[tuple[int, int, list[Place]]]:
    """The span of each string and bare value in the text's JSON, and the places of the values in it."""
    opening, end = re.compile("{") if key == "payload" else _JSON_START, 0
    while found := opening.search(text, end):
        depth, name = 0, ""
        for token in _JSON_TOKEN.finditer(text, found.start()):
            written, end = token[0], token.end()
            if written == _VALUE:
                yield *token.span(), [(JSON_VALUE,)]
            elif len(written) > 1:
                quotes = ("json string",) if written[0] == '"' else ("json string", "single quotes")
                inner = written[1:-1].replace(r"\"", '"').replace(r"\n", "\n")
                yield *token.span(), [place + quotes for place in _places(inner, name)]
                name = inner if text[end : end + 8].lstrip().startswith(":") else ""
            elif not (depth := depth + (1 if written in "[{" else -1)):
                break


def _url_values(text: str, key: str) -> Iterator[int]:
    """The values in an address's path or query."""
    spans = [link.span(2) for link in _links(text)]
    if _URL_KEY.fullmatch(key) and not re.search(r"\s", text):
        spans.append((0, len(text)))
    for tag in _TAG.finditer(text):
        attributes = _ATTRIBUTE.finditer(text, *tag.span())
        spans += [each.span(each.lastindex or 0) for each in attributes if _URL_KEY.fullmatch(each[1])]
    # A link's label and the text after it are not a part of its address.
    loose = _LINK.sub(lambda link: f" {link[1]}".ljust(len(link[0])), text)
    for run in _UNBROKEN.finditer(loose):
        if _VALUE in run[0] and (url := _URL_START.search(loose, *run.span())):
            spans.append((url.start(), run.end()))
    for start, end in spans:
        yield from _after_host(text, start, end)


def _after_host(text: str, start: int, end: int) -> Iterator[int]:
    """A value that is the whole address, or its host, is not encoded. A piece of a host's name is."""
    host = _BEFORE_PATH.match(text, start, end)
    assert host
    is_relative = ":" not in host[0] and not host[0].startswith(("www.", "//", _VALUE))
    for at in _values(text, start, end):
        if at >= host.end() or is_relative or (at > start and _SUBDOMAIN.match(text, at + 1, end)):
            yield at


def _links(text: str) -> Iterator[re.Match[str]]:
    """Markdown's links, each followed by the images in its label."""
    for link in _LINK.finditer(text):
        yield link
        yield from _LINK.finditer(text, *link.span(1))


def _link_places(text: str) -> dict[int, str]:
    kinds = {1: "link label", 2: "link address", 3: "link title"}
    spans = [(link.span(1), kinds[1]) for link in _REFERENCE.finditer(text)]
    spans += [(link.span(part), kinds[part]) for link in _links(text) for part in kinds]
    return {at: kind for span, kind in spans for at in _values(text, *span)}


def _html_places(text: str) -> dict[int, str]:
    """A span further in overrules the one around it."""
    spans = [(match.span(), HTML_TEXT) for match in _SLACK.finditer(text)]
    if is_html(text):
        spans = [((0, len(text)), HTML_TEXT)]
        for tag in _TAG.finditer(text):
            quoted = (each for each in _ATTRIBUTE.finditer(text, *tag.span()) if each[4] is None)
            spans += [(tag.span(), "tag"), *((each.span(), "attribute") for each in quoted)]
        spans += [(each.span(each.lastindex or 0), each.lastgroup or "") for each in _SECTION.finditer(text)]
    return {at: kind for span, kind in spans for at in _values(text, *span)}

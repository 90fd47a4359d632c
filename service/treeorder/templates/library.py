"""A file of templates, checked against the models that will speak them."""

import re
import time
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self

from treeorder.bundle import find_bundles
from treeorder.errors import Notice, TreeOrderError, quote
from treeorder.readers.brackets import Node
from treeorder.readers.request import DEFAULT_LANGUAGE, language_of
from treeorder.realizer import Realizer
from treeorder.result import Result
from treeorder.templates.schema import TemplateRequest
from treeorder.templates.source import Source, read_sources, read_text
from treeorder.templates.trees.filling import Filling, MissingSlot
from treeorder.templates.trees.reply import realize_reply
from treeorder.templates.trees.syntax import Branch, read_sentences
from treeorder.tree.limits import DEFAULT_LIMITS, Limits

_KEYS = frozenset(TemplateRequest.model_fields)

FindRealizer = Callable[[str], Realizer | None]


class _Template(NamedTuple):
    """`variants` are by language, and each is a tuple of sentences. `slots` has every name that they read."""

    variants: dict[str, list[tuple[Branch, ...]]]
    slots: set[str]


class Templates:
    """Named replies with slots. It keeps nothing between calls, and threads may share it."""

    def __init__(self, text: str, file: str, find_realizer: FindRealizer, limits: Limits) -> None:
        self._limits = limits
        self._realizers: dict[str, Realizer] = {}
        self._templates: dict[str, _Template] = {}
        try:
            for source in read_sources(text):
                self._add(source, find_realizer)
        except TreeOrderError as error:
            raise TreeOrderError("bad_template", f"{file}: {error}") from None

    @classmethod
    def load(
        cls, path: str | Path, realizers: Iterable[Realizer] = (), *, limits: Limits | None = None
    ) -> Self:
        """Reads and checks a YAML file. A language that none of `realizers` has gets its embedded model."""
        given = {realizer.language: realizer for realizer in realizers}

        @cache
        def find_realizer(language: str) -> Realizer | None:
            if language in given or language not in find_bundles():
                return given.get(language)
            return Realizer.load(language, limits=limits)

        return cls(read_text(path), str(path), find_realizer, limits or DEFAULT_LIMITS)

    def describe(self) -> dict[str, dict[str, list[str]]]:
        """Each template's `languages` and `slots`, by its name."""
        return {
            name: {"languages": list(template.variants), "slots": sorted(template.slots)}
            for name, template in self._templates.items()
        }

    def realize(
        self, name: str, request: dict[str, Any] | None = None, *, started: float | None = None
    ) -> Result:
        """The finished reply. `request` has `slots`, `seed`, and options as for `Realizer.realize`."""
        started = time.monotonic() if started is None else started
        began = time.perf_counter()
        template = self._find(name)
        slots, seed, options = _split({} if request is None else request)
        known = template.variants
        language = language_of(options, DEFAULT_LANGUAGE if DEFAULT_LANGUAGE in known else next(iter(known)))
        if language not in known:
            message = f"the template {name} is written in {', '.join(known)}, not in {quote(language)}"
            raise TreeOrderError("unknown_language", message)
        sentences = self._choose(name, known[language], slots, seed, language)
        filled = time.perf_counter() - began
        result = realize_reply(self._realizers[language], sentences, options, started)
        result.stages["read"] += filled
        if not template.slots.issuperset(slots):
            unused = next(slot for slot in slots if slot not in template.slots)
            result.warnings.append(Notice("unused_slot", f"the template {name} has no slot {quote(unused)}"))
        return result

    def _find(self, name: str) -> _Template:
        if name not in self._templates:
            raise TreeOrderError("not_found", f"there is no template {quote(name)}")
        return self._templates[name]

    def _choose(
        self,
        name: str,
        variants: list[tuple[Branch, ...]],
        slots: Mapping[str, Any],
        seed: int,
        language: str,
    ) -> list[Filling]:
        """The seed's variant, or the next one that these slots can fill."""
        missing = None
        for turn in range(seed, seed + len(variants)):
            try:
                if sentences := self._fill(variants[turn % len(variants)], slots, language):
                    return sentences
            except MissingSlot as slot:
                missing = missing or slot.args[0]
        if missing is None:
            raise TreeOrderError(
                "empty_reply", f"these slots leave out every sentence of the template {name}"
            )
        state = "is empty" if missing in slots else "is missing"
        raise TreeOrderError(
            "missing_slot", f"the template {name} needs the slot {quote(missing)}, which {state}"
        )

    def _fill(self, variant: tuple[Branch, ...], slots: Mapping[str, Any], language: str) -> list[Filling]:
        sentences, size = [], 0
        for root in variant:
            sentence = Filling(root, slots, self._realizers[language].language_class, self._limits)
            size += sentence.size
            if size > self._limits.tokens:
                message = f"the reply has more than {self._limits.tokens} tokens, the limit"
                raise TreeOrderError("too_many_tokens", message)
            if sentence.tree:
                sentences.append(sentence)
        return sentences

    def _add(self, source: Source, find_realizer: FindRealizer) -> None:
        realizer = find_realizer(source.language)
        if realizer is None:
            raise source.fault(f"no model is loaded for its language, {source.language}")
        self._realizers[source.language] = realizer
        sentences = read_sentences(source, self._limits)
        template = self._templates.setdefault(source.name, _Template({}, set()))
        template.variants.setdefault(source.language, []).append(sentences)
        for root in sentences:
            _rehearse(source, root, realizer)
            for branch in root.walk():
                template.slots.update(filter(None, (branch.condition, branch.slot and branch.slot.name)))


def _split(request: object) -> tuple[dict[str, Any], int, dict[str, Any]]:
    if not isinstance(request, dict):
        raise TreeOrderError("bad_request", 'the request must be an object such as {"slots": {"count": 1}}')
    if not _KEYS.issuperset(request):
        key = next(key for key in request if key not in _KEYS)
        keys = ", ".join(sorted(_KEYS))
        message = f"the request has the unknown key {quote(key)}; values go in slots, and the keys are {keys}"
        raise TreeOrderError("unknown_key", message)
    options = request.copy()
    slots, seed = options.pop("slots", None), options.pop("seed", None)
    if slots is not None and not isinstance(slots, dict):
        raise TreeOrderError("bad_option", 'slots of the request must be an object such as {"count": 1}')
    if seed is not None and type(seed) is not int:
        raise TreeOrderError("bad_option", "seed of the request must be a whole number")
    return slots or {}, seed or 0, options


def _rehearse(source: Source, root: Branch, realizer: Realizer) -> None:
    """Says a sentence with stand-ins for its slots, so that a bad label is found before a caller finds it."""
    branches = list(root.walk())
    try:
        realizer.realize({"tree": _stand_in(root)})
    except TreeOrderError as error:
        cause = re.sub(r"^token \d+: ", "", error.message)
        raise source.fault(cause, branches[(error.token or 1) - 1].at) from None


def _stand_in(branch: Branch, *, hints: bool = True) -> Node:
    node: Node = branch.token | {
        "children": [_stand_in(child, hints=not child.condition) for child in branch.children]
    }
    if branch.slot:
        node["literal"] = "2"
    if not hints and "feats" in node:  # Branches that exclude each other may claim the same place.
        node["feats"] = re.sub(r"(?i)\blin=[+-]?\d{1,4}\b", "", node["feats"])
    return node

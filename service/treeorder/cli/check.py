"""`treeorder check`: a team's own expected sentences, for their CI; or, with no cases, a preview."""

import argparse
import difflib
import sys
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Any

from treeorder.bundle import find_bundles
from treeorder.cli.inputs import open_input
from treeorder.cli.preview import labelled, preview
from treeorder.errors import TreeOrderError
from treeorder.readers.stream import read_items
from treeorder.realizers import Realizers
from treeorder.result import Result
from treeorder.templates.compiler import compile_templates
from treeorder.templates.files import Files
from treeorder.templates.library import Templates
from treeorder.templates.reading.source import Mistake
from treeorder.templates.review import review

_EXAMPLE = (
    '{"template": "utter_inbox", "request": {"slots": {"count": 1}}, "accept": ["You have 1 message."]}'
)


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "treeorder check",
        description="Realize each case, and show those whose sentence is not an accepted one. "
        "With no cases, show what each template says with sample values.",
        epilog=f"A case is a line such as {_EXAMPLE}; without template, the request has a tree. "
        "The exit status is 1 if a case fails, or if a file has a mistake.",
    )
    parser.add_argument("cases", nargs="?", help="JSON Lines, or - for standard input")
    parser.add_argument("--templates", metavar="FILE", help="a templates file, as for serve")
    parser.add_argument("--rasa-domain", metavar="PATH", help="a Rasa domain, as for serve")
    parser.add_argument("--rasa-language", metavar="CODE", help="the language of that domain, as for serve")
    parser.add_argument("--rasa-model", metavar="PATH", help="that bot's trained model, as for serve")
    parser.add_argument("--fallback-language", metavar="CODE", help="for a template that lacks a case's")
    parser.add_argument("--save", metavar="FILE", help="with no cases: save what is shown, as cases")
    parser.add_argument("--models", metavar="DIR", help="a bundle, or a folder of bundles, as for serve")
    parser.add_argument("--lexicon", metavar="FILE", help="your own word forms, as for serve")
    args = parser.parse_args(argv)
    if args.cases is None and not (args.templates or args.rasa_domain or args.rasa_model or args.lexicon):
        parser.error("give a file of cases, --templates, --rasa-domain or --lexicon")
    if args.cases is not None and args.save:
        parser.error("--save makes a file of cases, so it goes with none")
    return args


def check(argv: list[str]) -> int:
    args = _parse(argv)
    realizers = Realizers(bundles=find_bundles(args.models))
    warnings: list[str] = list(map(Mistake, realizers.read_lexicon(args.lexicon).warnings))
    templates = None
    if files := Files(args.templates, args.rasa_domain, args.rasa_model, args.rasa_language):
        catalog = compile_templates(*files.read(), realizers, warnings, may_defer=False)
        templates = Templates.of(catalog, realizers, args.fallback_language)
        warnings += review(templates, realizers)
    failed = 0
    if templates and args.cases is None:
        preview(templates, warnings, args.save)
    else:
        for warning in warnings:
            print(labelled(warning), file=sys.stderr)
        if args.cases is not None:
            failed = _run_cases(args.cases, partial(_answer, templates, realizers))
    return int(failed or any(isinstance(warning, Mistake) for warning in warnings))


def _run_cases(path: str, answer: Callable[[dict[str, Any]], Result]) -> int:
    done = failed = 0
    with open_input(path) as (name, lines):
        for case, locate in read_items(lines):
            done += 1
            if report := _judge(case, answer):
                failed += 1
                print(f"{name}: {locate(TreeOrderError('failed', report))}")
    if not done:
        raise TreeOrderError("bad_file", f"{name} has no cases; one looks like {_EXAMPLE}")
    print(f"{done - failed:,} of {done:,} cases passed")
    return 1 if failed else 0


def _answer(templates: Templates | None, realizers: Realizers, case: dict[str, Any]) -> Result:
    if "template" in case:
        if templates is None:
            raise TreeOrderError("bad_case", "the case names a template; give --templates or --rasa-domain")
        return templates.realize(str(case["template"]), case.get("request"))
    if "request" not in case:
        raise TreeOrderError("bad_case", "the case has neither a request nor a template")
    return realizers.for_request(case["request"]).realize(case["request"])


def _judge(case: dict[str, Any] | TreeOrderError, answer: Callable[[dict[str, Any]], Result]) -> str:
    """What is wrong, or "" for a pass."""
    if isinstance(case, TreeOrderError):
        # A file that does not start as JSON has been tried as CoNLL-U.
        is_json = case.code != "bad_conllu"
        return case.message if is_json else f"this is not JSON; a case looks like {_EXAMPLE}"
    label = case.get("id", case.get("template", "the case"))
    accepted = case.get("accept")
    accepted = [accepted] if isinstance(accepted, str) else accepted
    if not (accepted and isinstance(accepted, list) and all(isinstance(text, str) for text in accepted)):
        return f"{label} needs accept, a list of sentences; a case looks like {_EXAMPLE}"
    try:
        result = answer(case)
    except TreeOrderError as error:
        return f"{label} failed: {error}"
    # An accent may be stored with its letter or after it, depending on the editor.
    text, *accepted = [unicodedata.normalize("NFC", each) for each in (result.text, *accepted)]
    if text in accepted:
        return ""
    expected, got = _visible(difflib.get_close_matches(text, accepted, 1, 0)[0]), _visible(text)
    lines = [f"{label} changed", f"  expected  {expected}", f"  got       {got}"]
    lines.append(f"  change    {_changes(expected, got)}")
    return "\n".join(lines + [f"  warning   {warning.message}" for warning in result.warnings])


def _visible(text: str) -> str:
    """A no-break space or a tab would otherwise make two different sentences look alike."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _changes(expected: str, got: str) -> str:
    """Word by word, marked as `git diff --word-diff` does."""
    old, new = expected.split(" "), got.split(" ")
    parts = []
    for kind, a, b, c, d in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        removed, added = " ".join(old[a:b]), " ".join(new[c:d])
        parts.append(added if kind == "equal" else f"[-{removed}-]" * (a < b) + f"{{+{added}+}}" * (c < d))
    return " ".join(parts)

"""Prints answers, with their errors and warnings, and progress if a terminal shows it."""

import sys

from tqdm import tqdm

from treeorder.cli.answers import Answer
from treeorder.cli.inputs import complain


class Report:
    """Gives every fallback, but one warning of each code: a long file would repeat them without end."""

    def __init__(self, name: str, *, quiet: bool, progress: bool) -> None:
        self.done = self.failed = 0
        self._name, self._quiet = name, quiet
        self._warned: set[str] = set()
        is_hidden = quiet or not progress or not sys.stderr.isatty()
        self._progress = tqdm(desc="treeorder", unit=" trees", disable=is_hidden, leave=False)

    def close(self) -> None:
        self._progress.close()

    def add(self, answers: list[Answer]) -> None:
        if sys.stdout.isatty():
            self._progress.clear()
        for answer in answers:
            print(answer.line)
            if answer.error:
                self.failed += 1
                self._say(answer.error.message)
            elif not self._quiet:
                self._warn(answer)
        sys.stdout.flush()
        self.done += len(answers)
        self._progress.update(len(answers))

    def _warn(self, answer: Answer) -> None:
        if answer.fallback:
            self._say(f"warning: {answer.fallback}")
        for warning in answer.warnings:
            if warning.code not in self._warned:
                self._warned.add(warning.code)
                self._say(f"warning: {warning} (--json shows all)")

    def _say(self, message: str) -> None:
        sys.stdout.flush()
        self._progress.clear()
        complain(f"{self._name}: {message}")

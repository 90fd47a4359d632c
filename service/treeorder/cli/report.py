"""Prints answers, with their errors and warnings, and progress if a terminal shows it."""

import sys
import time
from typing import Self

from treeorder.cli.answers import Answer

_PROGRESS_SECONDS = 0.2


class Report:
    """Gives every fallback, but one warning of each code: a long file would repeat them without end."""

    def __init__(self, name: str, *, quiet: bool, progress: bool) -> None:
        self.done = self.failed = 0
        self._name, self._quiet = name, quiet
        self._warned: set[str] = set()
        self._progress = progress and not quiet and sys.stderr.isatty()
        self._shares_terminal = sys.stdout.isatty()
        self._began = self._shown_at = time.monotonic()
        self._shown = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._shown:
            self._show_progress()
            print(file=sys.stderr)

    def add(self, answers: list[Answer]) -> None:
        if self._shares_terminal:
            self._hide_progress()
        for answer in answers:
            print(answer.line)
            if answer.error:
                self.failed += 1
                self._say(answer.error.message)
            elif not self._quiet:
                self._warn(answer)
        sys.stdout.flush()
        self.done += len(answers)
        if self._progress and time.monotonic() > self._shown_at + _PROGRESS_SECONDS:
            self._show_progress()

    def _warn(self, answer: Answer) -> None:
        if answer.fallback:
            self._say(f"warning: {answer.fallback}")
        for warning in answer.warnings:
            if warning.code not in self._warned:
                self._warned.add(warning.code)
                self._say(f"warning: {warning} (--json shows all)")

    def _say(self, message: str) -> None:
        sys.stdout.flush()
        self._hide_progress()
        print(f"treeorder: {self._name}: {message}", file=sys.stderr)

    def _show_progress(self) -> None:
        self._shown_at = time.monotonic()
        rate = self.done / (self._shown_at - self._began)
        self._shown = f"treeorder: {self.done:,} trees, {rate:,.0f} a second".ljust(len(self._shown))
        print(f"\r{self._shown}", end="", file=sys.stderr, flush=True)

    def _hide_progress(self) -> None:
        if self._shown:
            print(f"\r{' ' * len(self._shown)}\r", end="", file=sys.stderr, flush=True)
            self._shown = ""

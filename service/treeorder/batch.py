"""Requests that all take one step before any takes the next, so that its code and weights stay at hand."""

import gc
from collections.abc import Callable
from typing import Any, Self

from treeorder.errors import TreeOrderError
from treeorder.order.task import Task
from treeorder.result import Result


class Batch:
    """Holds each request's task, until a step returns its result or raises its error."""

    def __enter__(self) -> Self:
        self._items: list[Task | Result | TreeOrderError] = []
        self._was_collecting = gc.isenabled()
        gc.disable()  # A batch keeps many objects alive and makes no cycles. Walking them would be wasted.
        return self

    def __exit__(self, *raised: object) -> None:
        if self._was_collecting:
            gc.enable()

    def add(self, receive: Callable[..., Task], *arguments: Any) -> None:
        try:
            self._items.append(receive(*arguments))
        except TreeOrderError as error:
            self._items.append(error)

    def advance(self, *steps: Callable[[Task], Result | None]) -> None:
        """Takes each task in turn through the steps."""
        for number, task in enumerate(self._items):
            if isinstance(task, Task):
                task.watch.resume()
                try:
                    for step in steps:
                        self._items[number] = step(task) or task
                except TreeOrderError as error:
                    self._items[number] = error

    def tasks(self) -> list[Task]:
        return [item for item in self._items if isinstance(item, Task)]

    def answers(self) -> list[Result | TreeOrderError]:
        return [item for item in self._items if not isinstance(item, Task)]

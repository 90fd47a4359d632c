"""A request's options as a command's flags."""

import argparse
from functools import partial
from typing import Any, Literal, get_args, get_origin

from pydantic import ValidationError

from treeorder.tree.options import Options


def add_option_flags(parser: argparse.ArgumentParser, defaults: Options | None = None) -> None:
    """`defaults` are for the help alone: a flag that is not given is None."""
    defaults = defaults or Options()
    group = parser.add_argument_group("options for each tree")
    for name, field in Options.model_fields.items():
        shape: dict[str, Any]
        if field.annotation is bool:
            shape = {"action": argparse.BooleanOptionalAction}
        elif get_origin(field.annotation) is Literal:
            shape = {"choices": get_args(field.annotation)}
        else:
            shape = {"type": partial(_read, name), "metavar": "N"}
        meaning = f"{field.description} (default: {str(getattr(defaults, name)).lower()})"
        group.add_argument(f"--{name.replace('_', '-')}", help=meaning.replace("%", "%%"), **shape)


def given_options(args: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name in Options.model_fields if (value := getattr(args, name)) is not None}


def _read(name: str, written: str) -> Any:
    try:
        return getattr(Options.model_validate({name: written}, strict=False), name)
    except ValidationError as error:
        raise argparse.ArgumentTypeError(error.errors()[0]["msg"]) from None

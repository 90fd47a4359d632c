"""A sentence template as it is kept between loading and filling: plain data, pickled for each worker."""

from collections.abc import Mapping
from typing import NamedTuple

from treeorder.grammar.features import Agreement
from treeorder.templates.slots import Slot


class Arc(NamedTuple):
    """Both ends are places in `Plan.tokens`."""

    head: int
    deprel: str
    dependent: int


class Choice(NamedTuple):
    """A written token's other forms, by the class of value. "" drops it.

    One that `is_near` a list agrees with its first item alone.
    """

    token: int
    forms: Mapping[Agreement, str]
    is_near: bool
    arc: Arc | None


class Governed(NamedTuple):
    """What a slot's place asks of its value, by the class of value of the phrase that it stands in."""

    slot: int
    wanted: Mapping[Agreement, Agreement]
    is_near: bool


class Dependents(NamedTuple):
    """All that agrees with one noun phrase. `counts` and `head` are places in `Plan.slots`.

    `counts` may count the noun, the likeliest first. `head` is the slot that is the noun, if one is.
    Unless `is_sure`, a number may be a mere name. If `is_noun`, the head's value is no name.
    If `is_plural`, the written words ask for that value's plural.
    """

    noun: int
    counts: tuple[int, ...]
    head: int | None
    is_sure: bool
    is_noun: bool
    is_plural: bool
    choices: tuple[Choice, ...]
    governed: tuple[Governed, ...]


class Inflected(NamedTuple):
    """A slot whose value takes the form that its place asks for: `wanted`, unless other values say more.

    `person` is that of the speaker or the listener whose gender it shows, or "". `as_adjective` has the role
    and the features for a value that is one, where a noun is likelier.
    """

    slot: int
    role: str
    wanted: Agreement
    preceding: str
    person: str
    as_adjective: tuple[str, Agreement] | None


class Joint(NamedTuple):
    """A token whose form hangs on the sound of another: the next one, or for a suffix the one before."""

    token: int
    neighbour: int


class Plan(NamedTuple):
    """`gaps` is the white space before each token and after the last. `places` has each slot's token.

    A slot's token is empty. `speakers` has the words that agree with "I" under "1", and with "you" under "2".
    """

    tokens: tuple[str, ...]
    gaps: tuple[str, ...]
    slots: tuple[Slot, ...]
    places: tuple[int, ...]
    phrases: tuple[Dependents, ...] = ()
    inflected: tuple[Inflected, ...] = ()
    speakers: tuple[tuple[str, Choice], ...] = ()
    joints: tuple[Joint, ...] = ()
    apostrophe: str = "'"
    shouts: bool = False

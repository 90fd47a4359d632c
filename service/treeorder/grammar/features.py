"""The features that pass between words that agree."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

SURE = -1
# A language has few sets of features, and finding one again is several times faster than making it.
KEPT_FEATURES = 1024
# The field of `Agreement` that holds each UD value. Any other value is a case.
_FIELDS = {
    **dict.fromkeys(("Masc", "Fem", "Neut", "Com"), "gender"),
    **dict.fromkeys(("Sing", "Plur"), "number"),
    **dict.fromkeys("123", "person"),
}
_STATED = frozenset({"Animacy", "Case", "Gender", "Number", "Person"})


class Agreement(NamedTuple):
    """UD's values, or "" for a feature that is not known.

    `count` is the plural category of the number that counts the phrase, such as "few". `variant` is a
    language's own, such as German's "Weak". `guessed` is the index of the word whose gender was guessed.
    """

    case: str = ""
    gender: str = ""
    number: str = ""
    person: str = ""
    animate: bool = False
    count: str = ""  # type: ignore[assignment]
    variant: str = ""
    guessed: int = SURE

    @lru_cache(KEPT_FEATURES)  # noqa: B019
    def but(self, **fields: Any) -> "Agreement":
        """Returns these features, with other values in some fields."""
        return self._replace(**fields)

    @lru_cache(KEPT_FEATURES)  # noqa: B019
    def updated(self, other: "Agreement") -> "Agreement":
        """Returns these features, with those that `other` knows in their place."""
        return Agreement(
            other.case or self.case,
            other.gender or self.gender,
            other.number or self.number,
            other.person or self.person,
            other.animate or self.animate,
            other.count or self.count,
            other.variant or self.variant,
            other.guessed if other.gender else self.guessed,
        )

    def stating(self, feats: Mapping[str, str], values: frozenset[str]) -> "Agreement":
        """Returns these features, with those of `values` that a token states in their place."""
        if _STATED.isdisjoint(feats):
            return self
        get = feats.get
        case, gender = get("Case", ""), get("Gender", "")
        number, person = get("Number", ""), get("Person", "")
        fields = (
            case if case in values else self.case,
            gender if gender in values else self.gender,
            number if number in values else self.number,
            person if person in values else self.person,
            feats["Animacy"] == "Anim" if "Animacy" in feats else self.animate,
            self.count,
            self.variant,
            SURE if gender in values else self.guessed,
        )
        return tuple.__new__(Agreement, fields)  # Calling the class takes twice as long.

    def has(self, other: "Agreement") -> bool:
        """Returns whether every feature that `other` knows is the same here."""
        return all(mine == its for mine, its in zip(self[:-1], other, strict=False) if its)


UNKNOWN = Agreement()


@cache
def agreement_named(names: str) -> Agreement:
    """Returns the features that values such as "Gen Plur Anim" name, in any order."""
    fields: dict[str, Any] = {_FIELDS.get(name, "case"): name for name in names.split() if name != "Anim"}
    return Agreement(animate="Anim" in names.split(), **fields)

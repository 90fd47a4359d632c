"""A language's `agreement.toml`. docs/research/words.md describes its keys."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from treeorder.grammar.counts import Counts
from treeorder.grammar.features import KEPT_FEATURES, SURE, UNKNOWN, Agreement, agreement_named


class Flow(NamedTuple):
    """Which features pass along one kind of link."""

    case: bool = False
    gender: bool = False
    number: bool = False
    person: bool = False
    animate: bool = False


class Table:
    def __init__(self, table: Mapping[str, Any]) -> None:
        features, words, lists = table["features"], table.get("words", {}), table["conjunctions"]
        self.cases = tuple(features.get("cases", "").split())
        # The kinds of noun that agreement tells apart, such as "Masc Anim".
        self.classes: tuple[Agreement, ...] = (*map(agreement_named, features.get("classes", ())),) or (
            UNKNOWN,
        )
        self.genders = frozenset(each.gender for each in self.classes) - {""}
        self.values = frozenset({*self.cases, *self.genders, "Sing", "Plur", "1", "2", "3"})
        self.flows = {
            kind: Flow(**dict.fromkeys(names.split(), True)) for kind, names in table["links"].items()
        }
        self.counts = Counts(table["counts"])
        self.disjunctions = frozenset(lists["or"].split())
        # The member of "A or B" that a verb agrees with: "first", "nearest" or "all".
        self.alternative: str = lists["alternative"]
        self.mixed_gender: str = lists.get("mixed_gender", "")
        self.pronouns = {
            lemma: agreement_named(names)
            for names, lemmas in table.get("pronouns", {}).items()
            for lemma in lemmas.split()
        }

        def listed(name: str, default: str = "") -> frozenset[str]:
            return frozenset(words.get(name, default).split())

        self.relatives, self.placeholders = listed("relatives"), listed("placeholders")
        self.agreeing = self.relatives | listed("agreeing") | listed("counting")
        self.plural_modifiers, self.quantities = listed("plural_modifiers"), listed("quantities")
        self.of, self.partitives = listed("of"), listed("partitives")
        self.selectors, self.collectives = listed("selectors"), listed("collectives")
        self.counting = listed("counting")
        self.singular_articles = listed("singular_articles")
        self.listeners = listed("listeners")
        self.shares_subject = listed("shares_subject", "conj xcomp")
        # Each remembers the answers of the method that is named like it.
        self.class_of = lru_cache(KEPT_FEATURES)(self._class_of)
        self.passed = lru_cache(KEPT_FEATURES)(self._passed)

    def _class_of(self, value: Agreement) -> Agreement:
        """Returns only those of a value's features that the words around it can show."""
        gender = value.gender if value.gender in self.genders else ""
        animate = value.animate and Agreement(gender=gender, animate=True) in self.classes
        return Agreement("", gender, "" if value.count else value.number, "", animate, value.count)

    def _passed(self, whole: Agreement, kind: str) -> Agreement:
        """Returns the features of a phrase that flow along a kind of link, and its count."""
        flow = self.flows.get(kind, Flow())
        kept = {name: getattr(whole, name) for name, flows in flow._asdict().items() if flows}
        return Agreement(count=whole.count, guessed=whole.guessed if flow.gender else SURE, **kept)

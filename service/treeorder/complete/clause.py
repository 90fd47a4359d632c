"""What the features of a clause ask for."""

from treeorder.complete.growth import CONFLICTING, INEXPRESSIBLE, Growth, Node
from treeorder.errors import quote
from treeorder.words.sentence import word_set

# What an auxiliary is for.
MODAL, PERFECT, PROGRESSIVE, PASSIVE, COPULA = "modal", "perfect", "progressive", "passive", "copula"
# A clause is finite, or has no tense of its own ("to go"), or is a bare participle or a fragment.
FINITE, NONFINITE, REDUCED = range(3)

OF_CLAUSES = word_set("Aspect Mood Polarity Tense Voice")
_ASPECTS = word_set("Perf Prog")
_MOODS = word_set("Ind Cnd Imp Sub Int")
_TENSES = word_set("Pres Past Fut Imp Pqp")
_TWO_WAY = {"Polarity": ("Pos", "Neg"), "Voice": ("Act", "Pass")}
# Most verbs have no others, and these need no checks.
_USUAL = word_set(
    "Mood=Ind Mood=Cnd Mood=Imp Mood=Sub Tense=Pres Tense=Past Tense=Fut Tense=Imp Polarity=Neg Voice=Pass "
    "Number=Sing Number=Plur Person=1 Person=2 Person=3 Gender=Masc Gender=Fem "
    "VerbForm=Fin VerbForm=Inf VerbForm=Part"
)
_QUESTION_MARKS = frozenset("?？")


class Clause:
    """A predicate, and what is to be said of it. `mood` and `tense` are "" if nothing states them.

    `parent` is the clause of the first conjunct. `auxiliaries` are those that were sent, the copula among
    them, and `chain` has those and the added ones by their roles.
    `insists` says that a feature asks the question: a "?" alone may close one that is asked by its tone.
    """

    __slots__ = (
        "asks",
        "auxiliaries",
        "chain",
        "form",
        "has_grown",
        "head",
        "insists",
        "is_verb",
        "marker",
        "mood",
        "negated",
        "negation",
        "parent",
        "passive",
        "perfect",
        "progressive",
        "subject",
        "tense",
        "turned",
    )

    def __init__(self, head: Node, is_verb: bool, parent: "Clause | None", auxiliaries: list[Node]) -> None:
        self.head, self.is_verb, self.parent, self.auxiliaries = head, is_verb, parent, auxiliaries
        self.subject = head.first("nsubj") or head.first("csubj") or _dummy_subject(head)
        self.form = FINITE
        self.mood = self.tense = ""
        self.asks = self.insists = self.negated = False
        self.perfect = self.progressive = self.passive = False
        # Whether its object was made its subject, and whether it has gained a word.
        self.turned = self.has_grown = False
        # The "not" of the clause, and the "to" that was added before its infinitive.
        self.negation: Node | None = None
        self.marker: Node | None = None
        self.chain: dict[str, Node] = {}

    def read(self, growth: Growth, node: Node) -> None:
        """Takes in the features of the head or of an auxiliary, and warns of those that cannot be met."""
        feats = node.feats
        if OF_CLAUSES.isdisjoint(feats):
            return
        self.negated |= feats.get("Polarity") == "Neg"
        self.passive |= feats.get("Voice") == "Pass"
        if _USUAL.issuperset(feats.pairs) and not (self.mood or self.tense):
            self.mood = feats.get("Mood", "")
            self.tense = feats.get("Tense", "") if feats.get("VerbForm") != "Part" else ""
        else:
            self._read_with_care(growth, node)

    def _read_with_care(self, growth: Growth, node: Node) -> None:
        feats = node.feats
        for name, known in _TWO_WAY.items():
            if name in feats and feats[name] not in known:
                code = CONFLICTING if "," in feats[name] else INEXPRESSIBLE
                growth.warn(code, node, f"has a {name} that is not one of {' and '.join(known)}")
        if "Aspect" in feats:
            aspects = _known(growth, node, "Aspect", _ASPECTS)
            self.perfect |= "Perf" in aspects
            self.progressive |= "Prog" in aspects
        if "Mood" in feats:
            moods = _known(growth, node, "Mood", _MOODS)
            if "Int" in moods:
                moods.remove("Int")
                self.asks = self.insists = True
            self.mood = _one_of(growth, node, "Mood", self.mood, moods)
        # A participle's tense is its own, not the clause's.
        if "Tense" in feats and feats.get("VerbForm") != "Part":
            self.tense = _one_of(growth, node, "Tense", self.tense, _known(growth, node, "Tense", _TENSES))
            if "," in feats["Tense"] and self.tense:
                growth.restate(node, add="Tense=" + self.tense)

    def reconcile(self, growth: Growth) -> None:
        """Of two features that contradict each other, keeps the mood."""
        head, mood = self.head, self.mood
        if mood == "Imp" and self.insists:
            growth.warn(CONFLICTING, head, "has Mood=Imp and Mood=Int; a command cannot be a question")
            self.asks = self.insists = False
        if (mood == "Imp" and self.tense not in ("", "Pres")) or (mood == "Cnd" and self.tense == "Fut"):
            growth.warn(CONFLICTING, head, f"has Mood={mood}, which rules out Tense={self.tense}")
            for node in (head, *self.auxiliaries):
                growth.restate(node, word_set("Tense"))
            self.tense = ""
        if mood == "Imp" and self.perfect:
            growth.warn(CONFLICTING, head, "has Mood=Imp, which rules out Aspect=Perf")
            self.perfect = False
        if mood == "Cnd" and self.tense == "Past":
            self.tense, self.perfect = "", True

    def is_like(self, other: "Clause") -> bool:
        """Whether the same auxiliaries would serve both."""
        return self._wants() == other._wants()

    def _wants(self) -> tuple[str, str, bool, bool, bool]:
        return self.tense or "Pres", self.mood or "Ind", self.perfect, self.progressive, self.passive


def has_question_mark(node: Node) -> bool:
    return any(not _QUESTION_MARKS.isdisjoint(mark.text) for mark in node.dependents.get("punct", ()))


def _dummy_subject(head: Node) -> Node | None:
    """The "it" of "it rains", but not the "se" of "se vende"."""
    for node in head.dependents.get("expl", ()):
        if node.token.deprel in ("expl", "expl:subj") and "Reflex" not in node.feats:
            return node
    return None


def _known(growth: Growth, node: Node, name: str, known: frozenset[str]) -> list[str]:
    values = node.feats[name].split(",")
    if not known.issuperset(values):
        stated = quote(f"{name}={node.feats[name]}")
        growth.warn(INEXPRESSIBLE, node, f"has {stated}; the language shows only {', '.join(sorted(known))}")
        values = [value for value in values if value in known]
        growth.restate(node, frozenset({name}), f"{name}={','.join(values)}" if values else "")
    return values


def _one_of(growth: Growth, node: Node, name: str, earlier: str, values: list[str]) -> str:
    chosen = earlier or (values[0] if values else "")
    for value in values:
        if value != chosen:
            growth.warn(CONFLICTING, node, f"has {name}={value}, but its clause has {name}={chosen}")
    return chosen

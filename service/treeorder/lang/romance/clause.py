"""The verbs of a clause and the small words that lean on them, found in an order that the scorer chose.

Pairs of words cannot say that a clitic touches its verb, nor that a subject stands on either side of it.
So the scorer picks among the orders that grammar allows, and these words are then moved to suit its pick.
"""

from bisect import insort
from collections.abc import Collection
from typing import ClassVar, Self

from treeorder.grammar.questions import find_asking
from treeorder.lang.romance.roles import DIRECT, INDIRECT, is_clitic, is_reflexive, person_of, role_of
from treeorder.lang.romance.traits import Traits
from treeorder.lang.romance.verbs import first_form
from treeorder.words.placing import Placing
from treeorder.words.sentence import word_set
from treeorder.words.word_lists import WordLists

_OF_CLITICS = word_set("nsubj expl obj iobj obl advmod nmod xcomp")
_PARTS = word_set("obj obl xcomp nmod advmod nsubj")
_HAS_PHRASE = ("case", "acl", "nmod", "det")


class CliticHost:
    """A clause. `verbs` are in order, and `form` is the first one's: "Fin", "Imp", "Inf", "Ger" or "Part".

    A language's subclass has the `clauses` table of its `order.toml` as `words`.
    """

    traits: ClassVar[Traits]
    words: ClassVar[WordLists]

    def __init__(self, draft: Placing, head: int, verbs: list[int], ignored: Collection[int]) -> None:
        self.draft, self.keys, self.places = draft, draft.keys, draft.places
        self.head, self.verbs, self.form = head, verbs, ""
        self.clitics: list[int] = []
        self.subjects = [word for word in draft.dependents(head, "nsubj", "expl") if word not in ignored]
        self.adverbs = [word for word in draft.dependents(head, "advmod") if word not in ignored]

    @classmethod
    def find_all(cls, draft: Placing, ignored: Collection[int] = ()) -> Collection[Self]:
        """Returns the clauses that have a verb, each after the one that holds it."""
        clauses: dict[int, Self] = {}
        # For a word with no verb, the clause that takes its clitics: "j'en ai deux".
        holders: dict[int, Self] = {}
        auxiliaries, clitics = cls._small_words(draft, ignored)
        for head in [head for head, children in enumerate(draft.children) if children]:
            verbs, own = auxiliaries.get(head, []), clitics.get(head, [])
            outer = holders.get(draft.heads[head])
            if head not in ignored and cls._is_verb(draft, head, verbs):
                verbs.append(head)
            if verbs and not _is_two_clauses(draft, head, verbs):
                clause = clauses[head] = holders[head] = cls(draft, head, verbs, [*ignored, *own])
                own += [head] * (head not in verbs and clause._is_weak_predicate())
                (outer if own and outer and outer._attracts(head, own[0]) else clause).clitics += own
                clause.form = clause._read_form(clauses.get(draft.heads[head]))
            elif not verbs and outer and draft.relations[head] in _PARTS:
                holders[head] = outer
                outer.clitics += [clitic for clitic in own if draft.keys[clitic] in cls.traits.clitics]
        return clauses.values()

    @classmethod
    def _small_words(cls, draft: Placing, ignored: Collection[int]) -> list[dict[int, list[int]]]:
        """Returns the auxiliaries and the clitics, by their heads."""
        auxiliaries: dict[int, list[int]] = {}
        clitics: dict[int, list[int]] = {}
        weak_words = cls.traits.weak_words
        for word, relation in enumerate(draft.relations):
            if relation in ("aux", "cop") and word not in ignored:
                insort(auxiliaries.setdefault(draft.heads[word], []), word, key=draft.places.__getitem__)
            elif draft.keys[word] in weak_words and relation in _OF_CLITICS and word not in ignored:
                clitics.setdefault(draft.heads[word], []).extend([word] * is_clitic(draft, word, cls.traits))
        return [auxiliaries, clitics]

    @classmethod
    def _is_verb(cls, draft: Placing, head: int, auxiliaries: list[int]) -> bool:
        if draft.tags[head]:
            return draft.tags[head] in ("VERB", "AUX")
        if auxiliaries:
            return all(draft.relations[auxiliary] != "cop" for auxiliary in auxiliaries)
        return draft.keys[head].endswith(cls.traits.infinitives) and draft.child(head, "det") < 0

    def _is_weak_predicate(self) -> bool:
        """ "Je le suis", "no lo es"."""
        draft, head, traits = self.draft, self.head, self.traits
        if self.keys[head] not in traits.weak_words or draft.dependents(head, *_HAS_PHRASE):
            return False
        feats = draft.tokens[head].feats
        is_weak = self.keys[head] in traits.clitics or feats.get("Case") == "Acc" or feats.get("Emph") == "No"
        return is_weak and person_of(draft, head, traits) == "3"

    def _attracts(self, infinitive: int, clitic: int) -> bool:
        """Whether the clitic of an infinitive leans on this clause: "lo quiero ver", "je le fais venir"."""
        draft, places, verb = self.draft, self.places, self.verbs[-1]
        if draft.relations[infinitive] != "xcomp":
            return False
        if not self.traits.causatives:
            is_enclitic = self.form != "Fin" and places[clitic] == places[verb] + 1
            return is_enclitic or places[clitic] < places[verb]
        is_forced = self.keys[verb] == "faire" and not self.clitics and draft.child(infinitive, "mark") < 0
        is_forced = is_forced and self.kind_of(clitic) not in ("1", "2", "reflexive")
        return self.keys[verb] in self.traits.causatives and (is_forced or places[clitic] < places[verb])

    def _read_form(self, above: Self | None) -> str:
        draft, head, traits = self.draft, self.head, self.traits
        form, feats, is_stated = first_form(draft, traits, head, self.verbs)
        if above and draft.relations[head] == "conj" and not (is_stated or self.subjects):
            return above.form
        if form != "Fin" or draft.child(head, "mark") >= 0 or draft.relations[head] in ("ccomp", "acl"):
            return form
        if "Mood" in feats:
            return "Imp" if feats["Mood"] == "Imp" and feats.get("Tense", "Pres") == "Pres" else form
        # "Le voici" has no subject either.
        is_bare = traits.needs_subject and not (head or self.subjects or "Tense" in feats)
        return "Imp" if is_bare and self.keys[self.verbs[0]].endswith(traits.infinitives) else form

    def kind_of(self, clitic: int) -> str:
        """Returns a clitic's kind, as the lists of `order.toml` name it."""
        draft, key = self.draft, self.keys[clitic]
        if (person := person_of(draft, clitic, self.traits)) != "3":
            return person
        if key in ("y", "en") or is_reflexive(draft, clitic, self.traits.reflexives):
            return key if key in ("y", "en") else "reflexive"
        return DIRECT if role_of(draft, clitic) == DIRECT and key not in self.words.datives else INDIRECT

    def sort_clitics(self, name: str = "clitics") -> None:
        """Puts them in the order of that list of `order.toml`."""
        if len(self.clitics) > 1:
            ranks = self.words.ranks(name)
            self.clitics.sort(key=lambda clitic: ranks.get(self.kind_of(clitic), 0))

    def front_question(self) -> bool:
        """One who thinks or wants asks nothing, so the question word below opens the sentence.

        Returns whether it was moved there.
        """
        draft, head, keys = self.draft, self.head, self.keys
        is_bridged = draft.relations[head] == "ccomp" and keys[0] in self.traits.bridges and draft.asks()
        if not is_bridged or draft.heads[head] or not draft.has_child(head, "mark", {"que"}):
            return False
        if (asking := self.asking_part()) < 0 or 0 in find_asking(draft, self.words.question_words):
            return False
        # A subject cannot leave a clause that needs one.
        words = [] if self.traits.needs_subject and asking in self.subjects else draft.phrase(asking)
        if asking == head:  # "¿De qué color crees que es?"
            words = [at for at in words if at == head or at in draft.dependents(head, *_HAS_PHRASE)]
        mark = draft.child(head, "mark")
        if rest := [word for word in draft.phrase(head) if word not in (mark, *words)]:
            draft.bind([mark], rest[0])
        opening = draft.dependents(0, "nsubj", "expl", "aux", "advmod", "obj", "iobj", "mark")
        parts = [0, *(word for part in opening for word in draft.phrase(part))]
        draft.bind(words, min(parts, key=self.places.__getitem__))
        return True

    def asking_part(self) -> int:
        """Returns the head, or its dependent, that is or has a question word: "à quelle heure". Else -1."""
        found = find_asking(self.draft, self.words.question_words).get(self.head, ())
        return next((at for _, at in found if at == self.head or self.draft.relations[at] != "xcomp"), -1)


def _is_two_clauses(draft: Placing, head: int, verbs: list[int]) -> bool:
    """In "le but est de ne pas perdre", all hangs from one verb, and the tree does not say whose it is."""
    if len(verbs) < 2:
        return False
    forms = [draft.tokens[verb].feats.get("VerbForm") for verb in verbs]
    if verbs[-1] == head and forms[-1] != "Part" and draft.child(head, "cop") in verbs:
        return forms[-1] is not None or draft.child(head, "mark") >= 0
    return forms.count("Fin") > 1

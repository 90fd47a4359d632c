"""The person and number that a subject asks of its verb."""

from treeorder.lang.en.counts import SEVERAL, count_of, is_year
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)["agreement"]

# "am", "is" and "are"
FIRST, THIRD, OTHER = "first", "third", "other"

_PERSONS = {"i": FIRST, "me": FIRST} | dict.fromkeys(("you", "we", "us", "they", "them"), OTHER)
_RELATIVES = _LISTS.words("relatives")
_PLURAL_WORDS = _LISTS.words("plural_words")
_PARTITIVES = _LISTS.words("partitives")
_PARTITIVES_AFTER_A = _LISTS.words("partitives_after_a")
_DISTRIBUTIVES = _LISTS.words("distributives")
_DISJUNCTIONS = _LISTS.words("disjunctions")
_ADDITIONS = _LISTS.words("additions")
_PLACEHOLDERS = _LISTS.words("placeholders")
_A = _LISTS.words("a")
_OF = frozenset({"of"})
_MOST_STEPS = 6


def stated_agreement(person: str | None, number: str | None) -> str | None:
    """None unless the features settle it."""
    if number == "Plur" or person == "2":
        return OTHER
    if number == "Sing" and person:
        return FIRST if person == "1" else THIRD
    return None


class Agreement:
    """Remembers each subject's answer, since many verbs may share one."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._known: dict[int, str] = {}

    def of_subject(self, subject: int) -> str:
        if subject not in self._known:
            self._known[subject] = self._of_subject(subject)
        return self._known[subject]

    def of_antecedent(self, clause: int) -> str:
        draft = self._draft
        noun = draft.heads[clause]
        # "one of the cards that are" hangs from "cards"; "he left, which is odd" from a verb.
        if draft.tags[noun] in ("VERB", "ADJ") or draft.relations[clause] != "acl":
            return THIRD
        if draft.key_at(draft.places[noun] + 1) == "and" and draft.places[clause] > draft.places[noun]:
            return OTHER
        if ~noun not in self._known:
            self._known[~noun] = self._of_word(noun)
        return self._known[~noun]

    def _of_subject(self, subject: int) -> str:
        draft = self._draft
        key, clause = draft.keys[subject], draft.heads[subject]
        if draft.relations[subject] == "csubj":
            return THIRD
        if key in _RELATIVES and "Number" not in draft.tokens[subject].feats:
            relative = self._relative_clause(clause)
            if relative >= 0:
                return self.of_antecedent(relative)
        if key in _PLACEHOLDERS and draft.tags[clause] != "VERB" and not draft.children[subject]:
            return self._of_word(clause) if draft.child(clause, "case") < 0 else THIRD
        conjuncts = [child for child in draft.children[subject] if draft.relations[child] == "conj"]
        return self._of_list(subject, conjuncts) if conjuncts else self._of_word(subject)

    def _relative_clause(self, clause: int) -> int:
        """The relative clause that this one is or lies in ("that I think are new"), or -1."""
        draft = self._draft
        for _ in range(_MOST_STEPS):
            if draft.relations[clause] == "acl" or draft.tokens[clause].deprel == "advcl:relcl":
                return clause
            if draft.relations[clause] not in ("conj", "ccomp"):
                break
            clause = draft.heads[clause]
        return -1

    def _of_list(self, first: int, conjuncts: list[int]) -> str:
        draft = self._draft
        places, clause = draft.places, draft.heads[first]
        links = {draft.keys[c] for word in (first, *conjuncts) for c in draft.children[word]}
        inverted = any(
            draft.relations[c] in ("aux", "cop") and places[c] < places[first] for c in draft.children[clause]
        )
        presented = places[clause] < places[first] and (
            draft.keys[clause] in ("here", "there") or draft.child(clause, "expl") >= 0
        )
        if presented:  # "There is a pool and a gym."
            return self._of_word(first)
        if not _DISJUNCTIONS.isdisjoint(links):
            return self._of_word(first if inverted else max(conjuncts, key=places.__getitem__))
        if draft.has_child(first, "det", _DISTRIBUTIVES):
            return THIRD
        if "and" not in links and any(draft.has_child(word, "cc", _ADDITIONS) for word in conjuncts):
            return self._of_word(first)
        return OTHER

    def _of_word(self, word: int) -> str:
        draft = self._draft
        for _ in range(_MOST_STEPS):
            whole = self._whole(word)
            if whole < 0:
                break
            word = whole
        token, key = draft.tokens[word], draft.keys[word]
        number = token.feats.get("Number")
        if draft.tags[word] == "PRON" and (person := _PERSONS.get(token.lemma.lower())):
            return OTHER if number == "Plur" else person
        if "Poss" in token.feats:  # the features of "ours" describe the owner
            return THIRD
        if word in draft.plural or key in _PLURAL_WORDS:
            return OTHER
        if number is not None or "Person" in token.feats:
            return stated_agreement(token.feats.get("Person", "3"), number or "Sing") or THIRD
        numeral = word if draft.tags[word] == "NUM" else -1 if key else draft.child(word, "nummod")
        if numeral >= 0 and draft.places[numeral] <= draft.places[word] and self._is_count(numeral):
            return OTHER
        return OTHER if key in ("some", "most") else THIRD

    def _whole(self, word: int) -> int:
        """The "cards" of "some of the cards", or -1."""
        draft = self._draft
        key = draft.keys[word]
        if key in _PARTITIVES or (key in _PARTITIVES_AFTER_A and draft.has_child(word, "det", _A)):
            for child in draft.children[word]:
                if draft.relations[child] == "nmod" and draft.has_child(child, "case", _OF):
                    return child
        return -1

    def _is_count(self, numeral: int) -> bool:
        """True of "4 are free"; false of "42 is the answer" and "2024 is over"."""
        draft = self._draft
        clause = draft.heads[numeral]
        named = draft.relations[numeral] == "nsubj" and draft.tags[clause] == "NOUN"
        if named and clause not in draft.plural and draft.child(clause, "case") < 0:
            return False
        return not is_year(draft.words[numeral]) and count_of(draft, numeral) == SEVERAL

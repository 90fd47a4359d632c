"""Gives Russian verbs, participles and predicative adjectives their cells."""

from collections.abc import Mapping

from treeorder.grammar.features import Agreement
from treeorder.grammar.links import ADJECTIVE, MODIFIERS
from treeorder.grammar.resolver import Resolver
from treeorder.lang.fusional.cells import cell_of, column, features_of, warn_of_gender
from treeorder.lang.fusional.lexicon import Lexicon, fold
from treeorder.lang.ru.forms import SHORT, USUALLY_SHORT
from treeorder.words.sentence import Draft

INFINITIVE, CONVERB = "VERB|VerbForm=Inf", "VERB|VerbForm=Conv"
_KINDS, _TENSES = ("Fin", "Inf", "Part", "Conv"), ("Past", "Pres", "Fut")
_OF_FINITE = frozenset({"Tense", "Mood", "Person", "Number"})
_IMPERSONAL = Agreement("Nom", "Neut", "Sing", "3")
_WOULD, _SO_THAT = frozenset({"бы", "б"}), frozenset({"чтобы", "чтоб"})


class Predicates:
    def __init__(self, draft: Draft, lexicon: Lexicon, resolver: Resolver) -> None:
        self._draft, self._lexicon, self._resolver = draft, lexicon, resolver
        self._links, self._values = resolver.links, resolver.grammar.table.values

    def choose_cells(self) -> None:
        draft = self._draft
        for index, tag in enumerate(draft.tags):
            key, degree = draft.keys[index], draft.feats[index].get("Degree")
            if tag in ("VERB", "AUX") and key.endswith(("ть", "ти", "чь", "ся", "сь")):
                draft.cells[index] = self._verb_cell(index)
            elif key and tag in ("ADJ", "ADV", "NUM") and degree == "Cmp" and not key.endswith("ший"):
                draft.cells[index] = f"{tag}|Degree=Cmp"
            elif key and tag == "ADJ":
                draft.cells[index] = self._adjective_cell(index) + "|Degree=Sup" * (degree == "Sup")

    def _agreeing(self, index: int, head: int, shows_gender: bool) -> Agreement:
        """Programmers state on a main verb what its auxiliary shows."""
        feats, agreement = self._draft.feats, self._resolver.own(index)
        if head != index and "Case" not in feats[head]:
            agreement = self._resolver.stating(index, self._resolver.stating(head, agreement))
        if shows_gender:
            warn_of_gender(self._draft, agreement)
        return _IMPERSONAL.updated(agreement)

    def _is_predicate(self, index: int) -> bool:
        is_argument = self._draft.relations[index] in ("nsubj", "obj", "iobj", "obl", "nmod")
        is_declined = "Case" in self._draft.feats[index] or self._links.kind(index) in MODIFIERS
        return not (is_declined or (is_argument and self._draft.tags[index] == "ADJ"))

    def _adjective_cell(self, index: int) -> str:
        draft, feats = self._draft, self._draft.feats[index]
        agreement = self._agreeing(index, index, draft.keys[index][-1].isalpha())
        is_predicate = self._is_predicate(index)
        if is_predicate and draft.relations[index] == "xcomp" and draft.child(index, "cop") < 0:
            return cell_of("ADJ", agreement._replace(case="Ins"))
        if feats.get("Variant") == "Short" or (
            is_predicate and "Variant" not in feats and self._is_short(index)
        ):
            return cell_of("ADJ", agreement) + "|Variant=Short"
        return cell_of("ADJ", agreement) + "|Animacy=Anim" * agreement.animate

    def _is_short(self, index: int) -> bool:
        draft, subject = self._draft, self._links.subjects[index]
        if subject >= 0 and (draft.relations[subject] == "csubj" or draft.keys[subject] in ("это", "всё")):
            adjective = self._lexicon.find(draft.keys[index], "ADJ")
            return bool(adjective and adjective.form(SHORT + column(self._agreeing(index, index, False))))
        return subject >= 0 and fold(draft.keys[index]) in USUALLY_SHORT

    def _verb_cell(self, index: int) -> str:
        head = self._draft.served_by(index)
        feats = self._features(index, head)
        kind = feats["VerbForm"] if feats.get("VerbForm") in _KINDS else self._kind(index, head, feats)
        if kind == "Part":
            return self._participle_cell(index, feats)
        if kind != "Fin":
            return INFINITIVE if kind == "Inf" else CONVERB + "|Tense=Past" * (feats.get("Tense") == "Past")
        mood = "Imp" if feats.get("Mood") == "Imp" else "Ind"
        tense = "Fut" if mood == "Imp" else self._shown_tense(index, head, feats)
        agreement = self._agreeing(index, head, tense == "Past").stating(feats, self._values)
        person = "2" if mood == "Imp" and "Person" not in feats else agreement.person
        cell = f"{cell_of('VERB', agreement)}|Mood={mood}|Person={person}|Tense={tense}|VerbForm=Fin"
        return cell + "|Voice=Pass" * (head == index and self._is_passive(index))

    def _features(self, index: int, head: int) -> Mapping[str, str]:
        """A bare conjunct has all that the first verb has."""
        draft = self._draft
        feats = draft.verb_features(index)
        first = features_of(draft.cells.get(draft.heads[head], "")) if draft.relations[head] == "conj" else {}
        if head == index and "VerbForm" in first and not feats and draft.child(head, "nsubj") < 0:
            return {name: value for name, value in first.items() if name != "Tense" or value == "Past"}
        return feats

    def _shown_tense(self, index: int, head: int, feats: Mapping[str, str]) -> str:
        draft = self._draft
        tense = feats["Tense"] if feats.get("Tense") in _TENSES else self._tense(index, head)
        if feats.get("Mood") == "Cnd":
            return "Past"
        if tense == "Fut" and draft.keys[index] != "быть" and not self._is_perfective(index):
            return "Pres"  # Its future needs "быть", so the cell must not claim to show it.
        # Treebanks call "будет" a present. Only a copula that states no tense, or has a noun, is "есть".
        is_linking = draft.relations[index] == "aux" or ("Tense" in feats and draft.tags[head] == "ADJ")
        return "Fut" if tense == "Pres" and head != index and is_linking else tense

    def _kind(self, index: int, head: int, feats: Mapping[str, str]) -> str:
        draft = self._draft
        if self._links.kind(index) == ADJECTIVE or "Case" in feats or "Variant" in feats:
            return "Part"
        if draft.relations[index] == "case":  # "включая"
            return "Conv"
        if index == head:
            has_auxiliary = any(
                draft.keys[child] == "быть" for child in draft.dependents(index, "aux", "cop")
            )
            if self._is_passive(index) and (has_auxiliary or self._is_perfective(index, prefer=True)):
                return "Part" if not draft.keys[index].endswith(("ся", "сь")) else "Fin"
            if has_auxiliary:
                return "Inf"
        if draft.relations[head] in ("xcomp", "csubj") and draft.child(head, "nsubj") < 0:
            return "Inf"
        return (
            "Fin" if index != head or not _OF_FINITE.isdisjoint(feats) or self._has_subject(head) else "Inf"
        )

    def _has_subject(self, verb: int) -> bool:
        draft, subject = self._draft, self._links.subjects[verb]
        return subject >= 0 and (
            draft.heads[subject] == verb or draft.cells.get(draft.heads[verb]) != INFINITIVE
        )

    def _tense(self, index: int, head: int) -> str:
        draft = self._draft
        if draft.has_child(head, "aux", _WOULD) or draft.has_child(head, "mark", _SO_THAT):
            return "Past"
        if index != head and draft.tags[head] == "VERB" and draft.relations[index] == "aux":
            return "Past" if self._is_passive(head) else "Fut"
        return "Fut" if self._is_perfective(index) else "Pres"

    def _participle_cell(self, index: int, feats: Mapping[str, str]) -> str:
        draft = self._draft
        agreement = self._agreeing(index, index, True)
        is_reflexive = draft.keys[index].endswith(("ся", "сь"))
        voice = "Act" if is_reflexive or feats.get("Voice") in ("Act", "Mid") else "Pass"
        is_predicate = self._is_predicate(index) and "Case" not in feats
        is_perfective = self._is_perfective(index, prefer=voice == "Pass")
        tense = feats.get("Tense") if "VerbForm" in feats or not is_predicate else None
        tense = "Past" if tense == "Past" or is_perfective else "Pres"
        is_short = feats.get("Variant") == "Short" or (is_predicate and voice == "Pass")
        cell = cell_of("VERB", agreement) + "|Animacy=Anim" * agreement.animate + "|Variant=Short" * is_short
        return f"{cell}|Tense={tense}|VerbForm=Part|Voice={voice}"

    def _is_passive(self, index: int) -> bool:
        voice, clause = self._draft.feats[index].get("Voice"), self._links.clauses.get(index)
        return voice == "Pass" if voice else bool(clause and clause.passive)

    def _is_perfective(self, index: int, prefer: bool = False) -> bool:
        """`prefer` decides for a verb that has both aspects."""
        key, feats = self._draft.keys[index], self._draft.feats[index]
        if "Aspect" in feats:
            return feats["Aspect"] == "Perf"
        wanted = "Perf" if prefer or feats.get("Tense") == "Fut" else "Imp"
        verb = self._lexicon.find(key, "VERB", wanted) or self._lexicon.guess(key, "VERB")
        return verb is not None and "Perf" in verb.tags

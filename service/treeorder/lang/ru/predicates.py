"""Gives Russian verbs, participles and predicative adjectives their cells."""

from collections.abc import Mapping

from treeorder.lang.fusional.agreement import Agreement, features_of, stated, warn_of_gender
from treeorder.lang.fusional.lexicon import Lexicon, fold
from treeorder.lang.ru.forms import CASES, SHORT
from treeorder.lang.ru.nominals import Nominals
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

INFINITIVE, CONVERB = "VERB|VerbForm=Inf", "VERB|VerbForm=Conv"
USUALLY_SHORT = word_lists(__file__)["predicates"].words("short")
_KINDS, _TENSES = ("Fin", "Inf", "Part", "Conv"), ("Past", "Pres", "Fut")
_WOULD, _SO_THAT = frozenset({"бы", "б"}), frozenset({"чтобы", "чтоб"})


class Predicates:
    def __init__(self, draft: Draft, lexicon: Lexicon, nominals: Nominals) -> None:
        self._draft, self._lexicon, self._nominals = draft, lexicon, nominals

    def choose_cells(self) -> None:
        draft = self._draft
        for index, tag in enumerate(draft.tags):
            key, degree = draft.keys[index], draft.tokens[index].feats.get("Degree")
            if tag in ("VERB", "AUX") and key.endswith(("ть", "ти", "чь", "ся", "сь")):
                draft.cells[index] = self._verb_cell(index)
            elif key and tag in ("ADJ", "ADV", "NUM") and degree == "Cmp" and not key.endswith("ший"):
                draft.cells[index] = f"{tag}|Degree=Cmp"
            elif key and tag == "ADJ":
                draft.cells[index] = self._adjective_cell(index) + "|Degree=Sup" * (degree == "Sup")

    def _agreeing(self, index: int, head: int, shows_gender: bool) -> Agreement:
        """The features of a word that agrees with its noun, or else with the subject of `head`."""
        draft, nominals = self._draft, self._nominals
        feats = draft.tokens[index].feats
        agreement = nominals.own.get(index)
        if agreement is None:
            lent = draft.tokens[head].feats if "Case" not in draft.tokens[head].feats else {}
            agreement = (nominals.subject(head) or Agreement())._replace(case="Nom").restated(lent, CASES)
            agreement = agreement.restated(feats, CASES)
        if shows_gender:
            warn_of_gender(draft, agreement, nominals.warned)
        return agreement

    def _adjective_cell(self, index: int) -> str:
        draft = self._draft
        feats, head = draft.tokens[index].feats, draft.heads[index]
        agreement = self._agreeing(index, index, draft.keys[index][-1].isalpha())
        is_predicate = index not in self._nominals.own and "Case" not in feats
        if is_predicate and draft.relations[index] == "xcomp" and draft.child(index, "cop") < 0:
            owner = self._nominals.phrases.get(draft.child(head, "obj"), agreement)
            return owner._replace(case="Ins").restated(feats, CASES).cell("ADJ")
        subject = draft.child(index, "nsubj")
        is_impersonal = draft.child(index, "csubj") >= 0 or (
            subject >= 0 and draft.keys[subject] in ("это", "всё")
        )
        is_short = is_predicate and (
            is_impersonal or (self._nominals.subject(index) and fold(draft.keys[index]) in USUALLY_SHORT)
        )
        if is_short and is_impersonal:
            adjective = self._lexicon.find(draft.keys[index], "ADJ")
            is_short = bool(adjective and adjective.form(SHORT + agreement.column))
        if feats.get("Variant") == "Short" or (is_short and "Variant" not in feats):
            return agreement.cell("ADJ") + "|Variant=Short"
        return agreement.cell("ADJ") + "|Animacy=Anim" * agreement.animate

    def _verb_cell(self, index: int) -> str:
        draft = self._draft
        feats: Mapping[str, str] = draft.tokens[index].feats
        is_auxiliary = draft.relations[index] in ("aux", "cop")
        head = draft.heads[index] if is_auxiliary else index
        if is_auxiliary and "VerbForm" not in draft.tokens[head].feats:
            lent = draft.tokens[head].feats
            feats = {name: lent[name] for name in ("Tense", "Mood") if name in lent} | dict(feats)
        first = features_of(draft.cells.get(draft.heads[head], "")) if draft.relations[head] == "conj" else {}
        if "VerbForm" in first and not feats and draft.child(head, "nsubj") < 0 and not is_auxiliary:
            feats = {name: value for name, value in first.items() if name != "Tense" or value == "Past"}
        kind = stated(feats, "VerbForm", _KINDS) or self._kind(index, head, feats)
        if kind == "Part":
            return self._participle_cell(index, feats)
        if kind != "Fin":
            return INFINITIVE if kind == "Inf" else CONVERB + "|Tense=Past" * (feats.get("Tense") == "Past")
        tense = stated(feats, "Tense", _TENSES) or self._tense(index, head)
        mood = "Imp" if feats.get("Mood") == "Imp" else "Ind"
        tense = "Past" if feats.get("Mood") == "Cnd" else "Fut" if mood == "Imp" else tense
        agreement = self._agreeing(index, head, tense == "Past").restated(feats, CASES)
        if mood == "Imp" and "Person" not in feats:
            agreement = agreement._replace(person="2")
        if (
            tense == "Fut"
            and mood == "Ind"
            and draft.keys[index] != "быть"
            and not self._is_perfective(index)
        ):
            tense = "Pres"  # Its future needs "быть", so the cell must not claim to show it.
        # Treebanks call "будет" a present. Only a copula that states no tense, or has a noun, is "есть".
        is_linking = "Tense" in feats and draft.tags[head] == "ADJ"
        if tense == "Pres" and is_auxiliary and (draft.relations[index] == "aux" or is_linking):
            tense = "Fut"
        cell = f"{agreement.cell('VERB')}|Mood={mood}|Person={agreement.person}|Tense={tense}|VerbForm=Fin"
        return cell + "|Voice=Pass" * (not is_auxiliary and self._is_passive(index))

    def _kind(self, index: int, head: int, feats: Mapping[str, str]) -> str:
        draft = self._draft
        if index in self._nominals.nouns or "Case" in feats or "Variant" in feats:
            return "Part"
        if draft.relations[index] == "case":  # "включая"
            return "Conv"
        if index == head:
            has_auxiliary = any(
                draft.keys[child] == "быть" and draft.relations[child] in ("aux", "cop")
                for child in draft.children[index]
            )
            if self._is_passive(index) and (has_auxiliary or self._is_perfective(index, prefer=True)):
                return "Part" if not draft.keys[index].endswith(("ся", "сь")) else "Fin"
            if has_auxiliary:
                return "Inf"
        if draft.relations[head] in ("xcomp", "csubj") and draft.child(head, "nsubj") < 0:
            return "Inf"
        is_tensed = any(name in feats for name in ("Tense", "Mood", "Person", "Number"))
        is_shared = draft.relations[head] == "conj" and draft.cells.get(draft.heads[head]) == INFINITIVE
        has_subject = draft.child(head, "nsubj") >= 0 or (
            self._nominals.subject(head) is not None and not is_shared
        )
        is_impersonal = draft.child(head, "csubj") >= 0 or index != head
        return "Fin" if is_tensed or has_subject or is_impersonal else "Inf"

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
        is_predicate = index not in self._nominals.own and "Case" not in feats
        is_perfective = self._is_perfective(index, prefer=voice == "Pass")
        tense = feats.get("Tense") if "VerbForm" in feats or not is_predicate else None
        tense = "Past" if tense == "Past" or is_perfective else "Pres"
        is_short = feats.get("Variant") == "Short" or (is_predicate and voice == "Pass")
        cell = agreement.cell("VERB") + "|Animacy=Anim" * agreement.animate + "|Variant=Short" * is_short
        return f"{cell}|Tense={tense}|VerbForm=Part|Voice={voice}"

    def _is_passive(self, index: int) -> bool:
        draft = self._draft
        voice = draft.tokens[index].feats.get("Voice")
        if voice:
            return voice == "Pass"
        return any(
            draft.tokens[child].deprel in ("nsubj:pass", "aux:pass") for child in draft.children[index]
        )

    def _is_perfective(self, index: int, prefer: bool = False) -> bool:
        """`prefer` decides for a verb that has both aspects."""
        key, feats = self._draft.keys[index], self._draft.tokens[index].feats
        if "Aspect" in feats:
            return feats["Aspect"] == "Perf"
        wanted = "Perf" if prefer or feats.get("Tense") == "Fut" else "Imp"
        verb = self._lexicon.find(key, "VERB", wanted) or self._lexicon.guess(key, "VERB")
        return verb is not None and "Perf" in verb.tags

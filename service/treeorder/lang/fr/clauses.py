"""The fixed order of a French clause: subject, "ne", clitics, verb, inverted subject, "pas"."""

from itertools import chain

from treeorder.lang.fr.pronouns import TRAITS
from treeorder.lang.fr.questions import find_frames, find_tag
from treeorder.lang.romance.clause import CliticHost
from treeorder.lang.romance.roles import is_dummy_subject
from treeorder.tree.model import Tree
from treeorder.words.placing import Placing
from treeorder.words.sentence import word_set
from treeorder.words.word_lists import word_lists

_WORDS = word_lists(__file__, "order")["clauses"]
_MAIN_CLAUSES = word_set("root conj parataxis appos discourse")


def settle(tree: Tree, order: list[int]) -> list[int]:
    draft = Placing(tree, order)
    asks = draft.asks()
    tag, frames = (find_tag(draft), find_frames(draft)) if asks else ([], {})
    for clause in FrenchClause.find_all(draft, [*tag, *chain(*frames.values())]):
        clause.settle(asks and not (tag and clause.head == 0), frames.get(clause.head, []))
        clause.front_question()
    if marks := tag and [word for word in draft.order if "?" in draft.keys[word]]:
        commas = [word for head in tag for word in draft.children[head] if draft.keys[word] == ","]
        draft.bind(commas[:1] + tag, marks[-1])
    return list(draft.order)


class FrenchClause(CliticHost):
    traits, words = TRAITS, _WORDS

    def settle(self, asks: bool, frame: list[int]) -> None:
        """`frame` has the words of its "est-ce que"."""
        draft, verb, (pronoun, noun) = self.draft, self.verbs[0], self._pronoun_and_noun()
        if pronoun >= 0 and self.form == "Imp":
            self._mend_command(pronoun, asks)
        before, after, denials = self._cluster()
        is_impersonal = self._is_impersonal(pronoun, noun)
        is_resumed = min(pronoun, noun) >= 0 and asks and not (frame or is_impersonal)
        if pronoun >= 0 and self.form == "Fin":
            inverts = is_resumed or (not frame and self._inverts(pronoun, asks))
            (after if inverts else before).insert(0, pronoun)
        draft.bind(before, verb, after)
        start, end = [*before, verb][0], [verb, *after][-1]
        self._place_denials(denials, start, end)
        if is_impersonal and self.places[noun] < self.places[verb]:
            draft.put_after(noun, end, *denials, *self.verbs)
        elif noun >= 0 and self.form == "Fin" and (pronoun < 0 or is_resumed):
            self._place_subject(noun, start, asks, must_lead=is_resumed or bool(frame))
        if asks:
            self._open_question(frame, start, noun)

    def _mend_command(self, pronoun: int, asks: bool) -> None:
        """A command has no subject, so one of the two labels is wrong."""
        if asks:
            self.form = "Fin"
        else:
            self.clitics.append(pronoun)

    def _open_question(self, frame: list[int], start: int, noun: int) -> None:
        """ "Est-ce que" comes before the subject, and "que" leans on that or on the verb."""
        if frame and noun >= 0:
            start = min(start, self.draft.phrase(noun)[0], key=self.places.__getitem__)
        self.draft.bind(self._asking_que() + frame, start)

    def _pronoun_and_noun(self) -> tuple[int, int]:
        """Returns the weak subject and the full one; -1 for one that the clause lacks."""
        draft, pronoun, noun = self.draft, -1, -1
        for subject in self.subjects:
            token, is_subject = draft.tokens[subject], draft.relations[subject] == "nsubj"
            is_weak = token.key in _WORDS.weak_subjects and token.upos in ("", "PRON")
            is_stressed = draft.children[subject] or token.feats.get("Emph") == "Yes"
            if is_weak and not is_stressed and (is_subject or is_dummy_subject(draft, subject)):
                pronoun = subject
            elif is_subject:
                noun = subject
        return pronoun, noun

    def _is_impersonal(self, pronoun: int, noun: int) -> bool:
        """ "Il reste des places", as against "les places restent-elles ?" and "un chien peut-il entrer ?"."""
        draft, stated = self.draft, self.draft.tokens[pronoun].feats.values()
        if min(pronoun, noun) < 0 or self.keys[pronoun] not in ("il", "lui") or {"Fem", "Plur"} & {*stated}:
            return False
        is_counted = draft.child(noun, "nummod") >= 0 and draft.child(noun, "det") < 0
        is_new = is_counted or draft.has_child(noun, "det", _WORDS.indefinite_determiners)
        return is_new and not draft.dependents(self.head, "obj", "xcomp", "cop")

    def _cluster(self) -> tuple[list[int], list[int], list[int]]:
        """Returns the words that lean on the first verb, before and after it, and the denials that follow."""
        draft, places, verb = self.draft, self.places, self.verbs[0]
        ne = [word for word in self.adverbs if self.keys[word] == "ne" and not draft.children[word]][:1]
        denials = self._denials(bool(ne))
        self.sort_clitics()
        if self.form == "Imp" and not (ne or denials):
            self.sort_clitics("clitics_after_command")
            return [], self.clitics, []
        # Both "ne pas avoir" and "n'avoir pas" are right.
        may_follow = self.keys[verb] in TRAITS.after_auxiliary
        if self.form == "Inf" and not (may_follow and all(places[at] > places[verb] for at in denials)):
            return [*ne, *chain(*map(draft.phrase, denials)), *self.clitics], [], []
        return ne + self.clitics, [], denials

    def _denials(self, has_ne: bool) -> list[int]:
        """Returns "pas" or its like, then a bare "rien". Beside "pas", or with no "ne", "plus" means more."""
        draft, keys, adverbs = self.draft, self.keys, self.adverbs
        found = [word for word in adverbs if keys[word] == "pas" and draft.child(word, "mark") < 0][:1]
        if has_ne and not found and all(keys[adverb] != "que" for adverb in adverbs):
            found = [word for word in adverbs if keys[word] in TRAITS.negations]
            found.sort(key=lambda word: keys[word] != "plus")
        objects = draft.dependents(self.head, "obj")[:1]
        return found[:2] + [word for word in objects if keys[word] == "rien" and not draft.children[word]]

    def _place_denials(self, denials: list[int], start: int, last: int) -> None:
        """Only adverbs come between the verb and "pas": "n'est même pas". "Jamais" may open the clause."""
        draft, places = self.draft, self.places
        for denial in denials:
            opening = min((places[subject] for subject in self.subjects), default=0)
            if self.keys[denial] != "jamais" or places[denial] >= min(opening, places[start]):
                words = draft.phrase(denial)
                between = draft.order[places[last] + 1 : places[words[0]]]
                if places[words[0]] < places[last] or not all(map(self._may_precede_pas, between)):
                    draft.put_after(denial, last)
                last = words[-1]

    def _may_precede_pas(self, word: int) -> bool:
        """True of most adverbs, and of the words of a phrase such as "en effet" or "sans doute"."""
        draft, relation, tag = self.draft, self.draft.relations[word], self.draft.tags[word]
        head = draft.heads[word] if relation in ("case", "det") else word
        is_aside = draft.tokens[head].deprel == "obl:mod" and len(draft.children[head]) == 1
        is_adverb = relation in ("advmod", "fixed", "discourse") or tag == "ADV"
        is_short = is_adverb or is_aside or (relation == "obl" and tag == "PRON")
        return is_short and self.keys[word] not in _WORDS.after_pas

    def _place_subject(self, noun: int, start: int, asks: bool, *, must_lead: bool) -> None:
        """A noun follows its verbs only where another phrase opens the clause, and there is no object."""
        draft, head, places, verbs = self.draft, self.head, self.places, self.verbs
        if places[noun] < places[verbs[0]]:
            if asks and not must_lead and self._asking_que():
                draft.put_after(noun, verbs[-1])
            return
        is_wish = head == 0 and draft.tokens[verbs[0]].feats.get("Mood") == "Sub"
        if not must_lead and (is_wish or self._reports_speech()):
            return
        objects = (word for word in draft.dependents(head, "obj") if draft.children[word])
        has_object = any(places[word] > places[verbs[0]] for word in objects)
        if must_lead or has_object or self.asking_part() == noun or draft.opens_clause(head, start):
            draft.put_before(noun, start)
        elif places[noun] < places[verbs[-1]]:
            draft.put_after(noun, verbs[-1])

    def _inverts(self, pronoun: int, asks: bool) -> bool:
        """Whether a pronoun follows its verb. That is the scorer's choice, where grammar leaves one."""
        draft, head, verb, places = self.draft, self.head, self.verbs[0], self.places
        if draft.child(head, "mark") >= 0 or draft.tokens[head].deprel == "acl:relcl":
            return False
        if asks and self._asking_que():
            return True
        if places[pronoun] < places[verb] or self._refuses_je(pronoun, verb):
            return False
        is_wish = draft.tokens[verb].feats.get("Mood") == "Sub"  # "puisse-t-il"
        if is_wish or self._reports_speech() or (asks and draft.relations[head] != "ccomp"):
            return True
        if draft.relations[head] in _MAIN_CLAUSES and "." not in self.keys and self.asking_part() >= 0:
            return True
        earlier = (self.keys[word] for word in draft.children[head] if places[word] < places[verb])
        return not _WORDS.inverting.isdisjoint(earlier)

    def _refuses_je(self, pronoun: int, verb: int) -> bool:
        """In the present, few verbs take "je" after them: "puis-je", but never "cours-je"."""
        tokens, feats = self.draft.tokens, self.draft.tokens[verb].feats
        is_je = self.keys[pronoun] in ("je", "moi") and tokens[pronoun].feats.get("Number") != "Plur"
        is_present = feats.get("Tense", "Pres") == "Pres" and feats.get("Mood", "Ind") == "Ind"
        return is_je and is_present and self.keys[verb] not in _WORDS.verbs_before_je

    def _reports_speech(self) -> bool:
        """Whether the verb comes after the words that it reports: "oui, dit-il"."""
        if self.draft.relations[self.head] == "parataxis":
            return not self.draft.dependents(self.head, "obj", "cop")
        speech = self.draft.child(self.head, "ccomp")
        return speech >= 0 and self.places[speech] < self.places[self.head]

    def _asking_que(self) -> list[int]:
        """Returns the "que" that asks "what", if it is the head or the object of a main clause."""
        draft, head = self.draft, self.head
        word = head if self.keys[head] == "que" else draft.child(head, "obj")
        is_que = word >= 0 and self.keys[word] == "que" and draft.tags[word] in ("", "PRON")
        asks = draft.relations[head] in _MAIN_CLAUSES and draft.tokens[word].feats.get("PronType") != "Rel"
        return [word] if is_que and asks else []

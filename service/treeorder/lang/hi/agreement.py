"""What each word agrees with. A stated feature wins, and the rest come from the tree and the lexicon."""

from collections.abc import Callable

from treeorder.lang.hi.endings import Agreement
from treeorder.words.sentence import GUESSED_GENDER, Draft, word_set
from treeorder.words.word_lists import word_lists

_PERSONS = word_lists(__file__).mapping("persons")
_MODIFIERS = word_set("det amod nmod acl nummod")
_ONES = word_set("एक 1 १")


class Agreements:
    """`gender_of` gives a noun's gender in the lexicon, or ""."""

    def __init__(self, draft: Draft, gender_of: Callable[[str], str]) -> None:
        self._draft = draft
        self._gender_of = gender_of

    def of_noun(self, index: int, needs_gender: bool = True) -> Agreement:
        is_feminine = needs_gender and self._is_feminine(index)
        return Agreement(is_feminine, self.person(index), self.is_oblique(index))

    def of_modifier(self, index: int) -> Agreement:
        """An adjective, a possessive or its "का" follows the noun; a predicate follows its subject."""
        draft = self._draft
        feats = draft.tokens[index].feats
        phrase = draft.heads[index] if draft.relations[index] in ("case", "mark") else index
        phrase = index if phrase < 0 else phrase
        if draft.relations[phrase] == "conj" and draft.child(phrase, "nsubj") < 0:
            phrase = draft.heads[phrase]
        is_genitive = draft.keys[index] == "का" and draft.child(phrase, "cop") < 0
        is_modifier = draft.heads[phrase] >= 0 and (is_genitive or draft.relations[phrase] in _MODIFIERS)
        noun = draft.heads[phrase] if is_modifier else draft.child(phrase, "nsubj")
        # A possessive pronoun's own features are its owner's.
        own = feats.get("Gender") if draft.tags[index] != "PRON" else None
        found = self.of_noun(noun, needs_gender=not own) if noun >= 0 else Agreement()
        if is_modifier and not found.is_oblique:
            found = found._replace(is_oblique=self.is_phrase_oblique(noun))
        if draft.tags[index] == "PRON":
            is_oblique = found.is_oblique or (feats.get("Case") == "Acc" and "Gender" in feats)
            return found._replace(is_oblique=is_oblique)
        return Agreement(
            own == "Fem" if own else found.is_feminine,
            "plural" if feats.get("Number") == "Plur" else found.person,
            (is_modifier and found.is_oblique) or feats.get("Case") == "Acc",
        )

    def of_verb(self, index: int, needs_gender: bool = True) -> Agreement:
        draft = self._draft
        predicate = draft.heads[index] if draft.relations[index] in ("aux", "cop") else index
        feats = draft.tokens[index].feats
        gender, number = feats.get("Gender"), feats.get("Number")
        controller = self._controller(predicate)
        found = self.of_noun(controller, needs_gender and not gender) if controller >= 0 else Agreement()
        person = found.person
        if number == "Plur" or feats.get("Polite") == "Form":
            person = "familiar" if person == "familiar" else "plural"
        elif feats.get("Person") == "1":
            person = "plural" if found.is_plural and not number else "first"
        elif number == "Sing" and (controller < 0 or draft.keys[controller] not in _PERSONS):
            person = "singular"
        # A participle that describes a noun takes its case: "किए गए काम में".
        describes = draft.tokens[predicate].deprel == "acl" and draft.child(predicate, "nsubj") < 0
        is_oblique = describes and self.is_oblique(draft.heads[predicate])
        return Agreement(gender == "Fem" if gender else found.is_feminine, person, is_oblique)

    def person(self, index: int) -> str:
        draft = self._draft
        if draft.keys[index] in _PERSONS:
            return _PERSONS[draft.keys[index]]
        number, count = draft.tokens[index].feats.get("Number"), draft.child(index, "nummod")
        if not number and count >= 0 and draft.places[count] < draft.places[index]:
            return "singular" if draft.tokens[count].lemma in _ONES else "plural"
        return "plural" if number == "Plur" else "singular"

    def is_oblique(self, index: int) -> bool:
        """A word is oblique before a postposition, spoken or not."""
        draft = self._draft
        case = draft.tokens[index].feats.get("Case")
        marker = draft.child(index, "case")
        if marker >= 0 and (not case or draft.places[marker] == draft.places[index] + 1):
            return True
        if case:
            return case != "Nom"
        is_shared = draft.relations[index] == "conj" and draft.child(draft.heads[index], "case") >= 0
        return is_shared or draft.relations[index] == "obl"

    def is_phrase_oblique(self, noun: int) -> bool:
        """For its modifiers, which show the case where the noun itself may not."""
        draft = self._draft
        if draft.relations[noun] in ("compound", "flat"):
            noun = draft.heads[noun]
        marker = draft.child(noun, "mark")
        is_marked = draft.child(noun, "case") >= 0 or (marker >= 0 and draft.tags[marker] == "ADP")
        return is_marked or draft.relations[noun] == "obl" or self.is_oblique(noun)

    def _controller(self, predicate: int) -> int:
        """The subject; or the object, if a postposition blocks the subject; or -1, if one blocks both."""
        draft = self._draft
        for relation in ("nsubj", "obj"):
            noun = draft.child(predicate, relation)
            if noun >= 0 and not self.is_oblique(noun):
                return noun
            if noun < 0:
                break
        return -1

    def _is_feminine(self, index: int) -> bool:
        draft = self._draft
        gender, lemma = draft.tokens[index].feats.get("Gender"), draft.keys[index] or draft.words[index]
        if draft.tags[index] == "PRON" or lemma in _PERSONS:
            return gender == "Fem"
        gender = gender or self._gender_of(lemma)
        # The treebank gives no gender to a noun for either sex, which is masculine in grammar.
        if not gender and "Case" not in draft.tokens[index].feats:
            gender = "Fem" if lemma.endswith(("ी", "ि", "ई", "ता")) else "Masc"
            token = draft.tokens[index].id
            if not any(w.token == token and w.code == GUESSED_GENDER for w in draft.warnings[-8:]):
                draft.warn_guessed_gender(index, gender)
        return gender == "Fem"

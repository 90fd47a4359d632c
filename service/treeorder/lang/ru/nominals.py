"""Gives each Russian noun phrase its case, gender, number and animacy, and its words their cells."""

from treeorder.lang.fusional.agreement import (
    GENDERS,
    NUMBERS,
    SURE,
    Agreement,
    as_subject,
    count_of,
    stated,
    stated_by_modifier,
    subjects_of,
    warn_of_gender,
)
from treeorder.lang.fusional.government import Government
from treeorder.lang.fusional.lexicon import Lexicon, fold
from treeorder.lang.ru import counts
from treeorder.lang.ru.cases import OF_BEING, case_of
from treeorder.lang.ru.forms import CASES, PLURAL
from treeorder.lang.ru.phrases import read_phrase
from treeorder.words.sentence import Draft
from treeorder.words.word_lists import word_lists

COUNTED, AFTER_PREPOSITION, IN_PLACE = "|Counted=Yes", "|PrepCase=Pre", "|Variant=Place"
_LISTS = word_lists(__file__)
_PERSONAL = {lemma: traits.split() for lemma, traits in _LISTS["pronouns"].mapping("personal").items()}
_THIRD, _WITHOUT_N = _LISTS["pronouns"].words("third"), _LISTS["pronouns"].words("without_n")
_POSSESSIVE = _LISTS["pronouns"].words("possessive")
_VAGUE, _MONTHS = _LISTS["counts"].words("vague"), _LISTS["counts"].words("months")
_SECOND_LOCATIVE = _LISTS.word_sets("second_locative")
_MASSES = _LISTS["counts"].words("masses")
_JOINERS = frozenset({"и", "да"})
_HEADS = ("NOUN", "PROPN", "PRON", "NUM", "DET", "SYM", "X")


class Nominals:
    """`phrases` has each phrase's features as a whole; `own` has each word's, which a count may change."""

    def __init__(self, draft: Draft, lexicon: Lexicon, government: Government) -> None:
        self._draft, self._lexicon, self._government = draft, lexicon, government
        self._subjects = subjects_of(draft)
        self._as_subjects: dict[int, Agreement] = {}
        # By a counted noun: its count, and the features of an adjective after that count.
        self._counts: dict[int, tuple[int, Agreement]] = {}
        # By a modifier: the head of its phrase.
        self.nouns: dict[int, int] = {}
        self.phrases: dict[int, Agreement] = {}
        self.own: dict[int, Agreement] = {}
        self.warned: set[int] = set()
        for index, tag in enumerate(draft.tags):
            noun = self._modified(index)
            if noun >= 0:
                self.nouns[index] = noun
                self.own[index] = self._read_modifier(index, noun)
            elif tag in _HEADS or (
                tag == "ADJ" and draft.relations[index] in ("nsubj", "obj", "iobj", "obl", "nmod")
            ):
                self._read_head(index)

    def subject(self, head: int) -> Agreement | None:
        """A count that only says how many there are leaves its verb neuter: "найдено 5 товаров"."""
        draft, subject = self._draft, self._subjects[head]
        if subject < 0:
            return None
        if subject not in self._as_subjects:
            self._as_subjects[subject] = as_subject(draft, subject, self.phrases, _JOINERS)
        agreement = self._as_subjects[subject]
        if draft.keys[subject] == "это" and draft.tags[head] == "NOUN":
            return self.phrases.get(head, agreement)
        is_counted = (
            subject in self._counts and agreement.number == "Plur" and draft.child(subject, "det") < 0
        )
        follows = draft.places[subject] > draft.places[head]
        acts = (
            agreement.animate and draft.tokens[subject].deprel == "nsubj" and draft.keys[head] not in OF_BEING
        )
        return Agreement() if agreement.case == "Gen" or (is_counted and follows and not acts) else agreement

    def choose_cells(self) -> None:
        draft = self._draft
        for index, agreement in self.own.items():
            tag, key = draft.tags[index], fold(draft.keys[index])
            if (
                not key
                or tag in ("VERB", "SYM", "X")
                or (key in _POSSESSIVE and "Case" not in draft.tokens[index].feats)
            ):
                continue
            shows_gender = tag != "NUM" or counts.kind_of(key) == counts.ONE or key in ("два", "оба")
            if index in self.nouns and shows_gender and key[-1].isalpha():
                warn_of_gender(draft, agreement, self.warned)
            cell = agreement.cell(tag) + "|Animacy=Anim" * agreement.animate
            link = self._government.link(draft, index)
            is_locative = (agreement.case, agreement.number) == ("Loc", "Sing")
            if is_locative and key in _SECOND_LOCATIVE.get(link, ()):
                cell += IN_PLACE
            elif self._is_counted(index):
                cell += COUNTED
            elif key in _THIRD and draft.child(index, "case") >= 0 and link not in _WITHOUT_N:
                cell += AFTER_PREPOSITION
            draft.cells[index] = cell

    def _is_counted(self, noun: int) -> bool:
        """For "5 человек", but "много людей"; and for "последних лет", but "1950-х годов"."""
        draft = self._draft
        if draft.keys[noun] == "год" and noun not in self._counts:
            return not any(draft.words[child][:1].isdigit() for child in draft.children[noun])
        return noun in self._counts and (
            draft.keys[noun] != "человек" or draft.keys[self._counts[noun][0]] not in ("много", "мало")
        )

    def _modified(self, index: int) -> int:
        draft = self._draft
        head, relation, tag = draft.heads[index], draft.relations[index], draft.tags[index]
        if (
            head not in self.own
            or tag in ("NOUN", "PROPN")
            or counts.kind_of(draft.keys[index]) == counts.NOUN
        ):
            return -1
        if relation in ("det", "amod", "nummod") or (relation == "acl" and self._is_participle(index)):
            return head if head in self.phrases else self.nouns[head]
        shares = relation in ("conj", "flat", "compound") and tag in ("ADJ", "DET", "NUM", "VERB")
        return self.nouns.get(head, -1) if shares and draft.child(index, "nsubj") < 0 else -1

    def _is_participle(self, index: int) -> bool:
        draft = self._draft
        token = draft.tokens[index]
        if token.deprel == "acl:relcl" or draft.child(index, "nsubj") >= 0 or draft.child(index, "mark") >= 0:
            return False
        kind = token.feats.get("VerbForm", "Part" if "Voice" in token.feats or "Tense" in token.feats else "")
        return draft.tags[index] == "ADJ" or (draft.tags[index] == "VERB" and kind == "Part")

    def _read_modifier(self, index: int, noun: int) -> Agreement:
        draft = self._draft
        agreement = self.phrases[noun]
        if draft.tags[index] == "NUM":
            kind = counts.kind_of(draft.keys[index])
            own = self.own[noun]
            shows_animacy = kind == counts.ONE or (kind == counts.FEW and own.number == "Plur")
            number = own.number if kind == counts.ONE else "Sing"
            agreement = agreement.restated(draft.tokens[index].feats, CASES)._replace(number=number)
            if agreement.case == "Acc" and agreement.animate and shows_animacy and kind == counts.FEW:
                return agreement._replace(case="Gen")
            return agreement._replace(animate=agreement.animate and shows_animacy)
        if noun in self._counts:
            count, between = self._counts[noun]
            agreement = (
                between if draft.places[count] < draft.places[index] < draft.places[noun] else agreement
            )
        return agreement.restated(draft.tokens[index].feats, CASES)._replace(animate=agreement.animate)

    def _read_head(self, index: int) -> None:
        draft = self._draft
        feats = draft.tokens[index].feats
        phrase = self._read_pronoun(index) if draft.tags[index] in ("PRON", "DET") else self._read_noun(index)
        count = count_of(draft, index)
        kind = counts.kind_of(draft.tokens[count].lemma) if count >= 0 else ""
        case = "Gen" if feats.get("Case") == "Par" else stated(feats, "Case", CASES)
        if not (case or kind):
            case = stated_by_modifier(draft, index, "Case", CASES)
        self.phrases[index] = self.own[index] = phrase._replace(case=case or self._case(index, kind))
        if not kind:
            return
        number = stated(feats, "Number", NUMBERS)
        if fold(draft.keys[index]) in _MONTHS:
            self.own[index] = phrase._replace(case=case or "Gen")
        elif case and number and not (number == "Plur" and case in counts.DIRECT):
            self._keep_stated_form(index, count, kind)
        elif number != "Sing" or draft.keys[count].isalpha():  # Not the ordinal of "5 этаж".
            self._apply_count(index, count, kind, number)

    def _keep_stated_form(self, noun: int, count: int, kind: str) -> None:
        """A treebank states the form that a count gives, so the case of the whole phrase is the count's."""
        own = self.own[noun]
        if own.case == "Gen" and kind != counts.ONE:
            whole = stated(self._draft.tokens[count].feats, "Case", CASES) or self._case(noun, kind)
            self.phrases[noun] = own._replace(case=whole, number="Plur")
        self._counts[noun] = count, own if kind == counts.ONE else own._replace(number="Plur")

    def _apply_count(self, noun: int, count: int, kind: str, stated_number: str) -> None:
        draft, phrase = self._draft, self.phrases[noun]
        numerals = [
            word for word in (*draft.children[noun], *draft.children[count]) if draft.tags[word] == "NUM"
        ]
        is_one_word = numerals == [count] and draft.tokens[count].lemma.isalpha()
        own, between = counts.counted(
            phrase, kind, is_one_word or draft.tokens[count].lemma in ("2", "3", "4")
        )
        if draft.keys[count] in _VAGUE and (stated_number or self._usual_number(noun)) == "Sing":
            own = between = own._replace(number="Sing")
        elif phrase.number == "Plur" and not stated_number:  # "1 сутки", "2 суток"
            own = between = own._replace(number="Plur")
        self.phrases[noun] = phrase._replace(number=own.number if kind == counts.ONE else "Plur")
        self.own[noun], self._counts[noun] = own, (count, between)

    def _usual_number(self, index: int) -> str:
        """After "много": "книг", but "времени"."""
        noun = read_phrase(self._lexicon, self._draft.words[index]).noun
        return "Sing" if noun and (noun.lemma in _MASSES or noun.form(PLURAL) is None) else "Plur"

    def _read_pronoun(self, index: int) -> Agreement:
        draft = self._draft
        key, feats = fold(draft.keys[index]), draft.tokens[index].feats
        if key in _PERSONAL:
            person, number = _PERSONAL[key]
            agreement = Agreement("Nom", "Masc", number, person, True, index)
        elif key == "который":
            clause = index
            for _ in range(4):
                clause = draft.heads[clause] if clause > 0 and draft.relations[clause] != "acl" else clause
            agreement = self.phrases.get(draft.heads[clause], Agreement(gender="Masc"))._replace(person="3")
        else:
            lexeme = self._lexicon.find(key, "PRON")
            is_everyone = draft.keys[index] == "все" and "Gender" not in feats
            number = "Plur" if is_everyone or (lexeme and "Plur" in lexeme.tags) else "Sing"
            gender = (lexeme.tag_among(GENDERS) or "Neut") if lexeme and "кто" not in key else "Masc"
            agreement = Agreement("Nom", gender, number, animate=is_everyone or "кто" in key)
        return agreement.restated(feats, CASES)

    def _read_noun(self, index: int) -> Agreement:
        draft = self._draft
        feats = draft.tokens[index].feats
        gender = stated(feats, "Gender", GENDERS) or stated_by_modifier(draft, index, "Gender", GENDERS)
        number = stated(feats, "Number", NUMBERS) or stated_by_modifier(draft, index, "Number", NUMBERS)
        if gender and number and "Animacy" in feats:
            return Agreement("Nom", gender, number, "3", feats["Animacy"] == "Anim")
        if draft.tags[index] == "NUM" and counts.kind_of(draft.keys[index]) != counts.NOUN:
            return Agreement("Nom", gender or "Masc", number or "Sing")
        is_name = draft.words[index][:1].isupper()
        phrase = read_phrase(self._lexicon, draft.words[index], is_name, gender, feats.get("Animacy", ""))
        animate = feats["Animacy"] == "Anim" if "Animacy" in feats else phrase.animate
        doubted = SURE if gender or phrase.known else index
        return Agreement(
            "Nom", gender or phrase.gender or "Masc", number or phrase.number or "Sing", "3", animate, doubted
        )

    def _case(self, index: int, count: str) -> str:
        shared = self.phrases.get(self._draft.heads[index], Agreement()).case
        return case_of(self._draft, index, self._government, count, shared)

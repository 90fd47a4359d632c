"""Russian sentence templates. Endings say more than a small parser's tags and arcs do."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from treeorder.grammar.features import Agreement
from treeorder.grammar.links import MODIFIERS, PREDICATE, PRONOUN, RELATIVE, VERB
from treeorder.grammar.sentences.nodes import REACH, Node, first_of
from treeorder.grammar.sentences.rules import Reading
from treeorder.lang.fusional.cells import GENDERS, column
from treeorder.lang.fusional.lexicon import Lexeme, fold
from treeorder.lang.ru import forms
from treeorder.lang.ru.prepositions import fit_preposition, has_longer_form
from treeorder.lang.ru.sentences.clauses import RussianClauses
from treeorder.lang.ru.sentences.written import LISTS, NEUTER

_Inflect = Callable[[Agreement], str | None]


class RussianRules(RussianClauses):
    second_form = re.compile(r"(?<=\w)/(?:а|ы|и|о|ов|ей)\b")
    silent_marks = '«"„'

    def is_anaphor(self, word: Node) -> bool:
        return fold(word.key) in LISTS.pronouns

    def may_mean(self, pronoun: Node, noun: Node) -> bool | None:
        """ "21 файл" is spoken of in the plural, so only a possessive in its own sentence follows a count."""
        is_near = pronoun.relation in ("det", "nmod") and noun in pronoun.leftwards(REACH // 2)
        return False if noun.dependents("nummod") and not is_near else None

    def analyse(self, word: Node, kind: str) -> Sequence[Reading]:
        """ "Ё" is the author's choice, word by word."""
        sentence = "".join(other.key for other in word.sentence)

        def spelt(inflect: _Inflect, wanted: Agreement) -> str | None:
            form = inflect(wanted)
            return form and (word.key if fold(form) == fold(word.key) else forms.spell_like(form, sentence))

        return [Reading(partial(spelt, inflect)) for inflect in self._readings(word, kind)]

    def _readings(self, word: Node, kind: str) -> Sequence[_Inflect]:
        adjectives = self.written.adjectives(word)[:1]
        if kind in (VERB, PREDICATE) and (predicate := self.written.predicate(word)):
            return [self._predicate_reading(word, predicate.forms)] if predicate.forms else []
        if word.key == "все" and word.after.relation == "nummod":
            return [lambda wanted: "" if wanted.count == "one" else word.key]
        if kind == PREDICATE and self.written.follows_copula(word):
            return [partial(_in_case, each, "Ins") for each in adjectives]
        if kind in (VERB, PREDICATE, *MODIFIERS):
            head = word if kind not in MODIFIERS else word.follows[0] if word.follows else word.head
            return [partial(_adjective_form, each, word, head) for each in adjectives]
        if kind == RELATIVE:
            own = self.written.adjective_cases(word)
            cases = [case for case in self.cases_of(word) if case in own]
            cases = cases[:1] if word.before.tag != "ADP" else cases
            return [partial(_in_case, each, case) for each in adjectives for case in cases or sorted(own)]
        if kind == PRONOUN:
            cases = [case for case in forms.CASES if case != "Loc" or word.dependents("case")]
            return [partial(self._pronoun_form, word, case) for case in cases]
        return [partial(_noun_form, noun, word) for noun in self.written.counted(word)]

    def _predicate_reading(self, verb: Node, row: Sequence[str | None]) -> _Inflect:
        """A count takes a neuter verb ("найдено 5 книг") or a plural one. The author's choice holds."""
        clause = verb.head if verb.relation in ("aux", "conj") else verb
        subject = first_of(clause.dependents("nsubj"))
        nouns = [subject] * (subject.tag == "NOUN" and subject.place < verb.place)
        is_for_one = any(fold(noun.lemma) == fold(noun.key) and not self.is_plural(noun) for noun in nouns)
        is_chosen = not is_for_one and fold(verb.key) in (fold(form or "") for form in row[NEUTER:])
        has_no_singular = (noun := self.written.noun(subject)) is not None and "Plur" in noun.tags

        def inflect(wanted: Agreement) -> str | None:
            is_several = wanted.count not in ("", "one") or (subject.is_number and wanted.number == "Plur")
            return verb.key if is_chosen and is_several else row[-1 if has_no_singular else column(wanted)]

        return inflect

    def _pronoun_form(self, word: Node, case: str, wanted: Agreement) -> str | None:
        pronoun = self.written.pronouns[column(wanted)]
        form = pronoun and pronoun.form(forms.CASES.index(case))
        return form and "н" * word.key.startswith("н") + form.removeprefix("н")

    def depends_on_sound(self, key: str, word: Node) -> bool:
        return has_longer_form(key)

    def fit(self, key: str, following: str) -> tuple[str, str]:
        """Digits may be read as a count or as an ordinal, so the author's choice before them stays."""
        is_read = following[:1].isalpha() or key in ("о", "об")
        return fit_preposition(key, following) if is_read else key, following


def _noun_form(noun: Lexeme, word: Node, wanted: Agreement) -> str | None:
    is_animate = "Anim" in noun.tags and not noun.guessed
    if (wanted.gender, wanted.animate) != (
        noun.tag_among(GENDERS) or "Masc",
        is_animate and "Neut" not in noun.tags,
    ):
        return None
    # "На 2 человека" is as right as "на 2 человек".
    is_seated = wanted.animate and any(each.lemma in ("на", "за") for each in word.dependents("case"))
    if is_seated and wanted.case == "Loc" and word.key.endswith(("ых", "их")):
        return None  # "На 2 взрослых" is an accusative.
    if is_seated and wanted.count == "two" and fold(noun.form(1) or "") == fold(word.key):
        return word.key
    if (wanted.case, wanted.number) != ("Gen", "Plur"):
        return forms.noun_form(noun, wanted._replace(animate=is_animate))
    if noun.lemma in LISTS.two_genitives and word.key in (noun.lemma, f"{noun.lemma}ов"):
        return word.key
    return forms.COUNTED_FORMS.get(noun.lemma) or forms.noun_form(noun, wanted)


def _adjective_form(adjective: Lexeme, word: Node, noun: Node, wanted: Agreement) -> str | None:
    """Both "2 новые книги" and "2 новых книги" are right, and so are both after the noun."""
    if noun.is_as_sent and wanted.case != "Nom" and (wanted.case != "Acc" or wanted.animate):
        return None
    is_free = wanted.count in ("two", "few") or (wanted.count == "many" and word.place > noun.place)
    plurals = (fold(_in_case(adjective, case, Agreement(number="Plur")) or "") for case in ("Nom", "Gen"))
    is_kept = is_free and wanted.case in ("Nom", "Gen") and fold(word.key) in plurals
    return word.key if is_kept else _in_case(adjective, wanted.case or "Nom", wanted)


def _in_case(adjective: Lexeme, case: str, wanted: Agreement) -> str | None:
    return forms.adjective_form(adjective, wanted._replace(case=case))


RULES = RussianRules

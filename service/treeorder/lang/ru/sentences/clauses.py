"""Whether a Russian phrase is the subject of its clause's predicates, and if not, what governs it."""

from collections.abc import Sequence

from treeorder.grammar.links import ADJECTIVE, PREDICATE
from treeorder.grammar.sentences.by_case import IN_PHRASES, Clause
from treeorder.grammar.sentences.nodes import NO_WORD, NOMINALS, NOUNS, Node, detach, first_of
from treeorder.grammar.sentences.repair import words_after, words_before
from treeorder.grammar.sentences.rules import Group
from treeorder.lang.fusional.lexicon import fold
from treeorder.lang.ru.agreement import TELLING
from treeorder.lang.ru.sentences.phrases import RussianPhrases
from treeorder.lang.ru.sentences.written import LISTS, Predicate


class RussianClauses(RussianPhrases):
    def repair(self, words: Sequence[Node]) -> list[Group]:
        groups = super().repair(words)
        for word in self._about_the_speaker(words):
            word.retag("VERB", Person="1", Number="Sing")
            detach([word, *word.dependents("nsubj", "aux", "cop")])
        for group in groups:
            if group.noun.is_lemma and group.first is group.noun:
                self._allow_adjective(group.noun)
        return groups

    def role(self, clause: Clause) -> str:
        group, noun, verb = clause.group, clause.group.noun, clause.governor
        if group.first.key.startswith("кажд") and self.is_measure(noun):
            return "obl:tmod"
        if role := self._role_of_series(clause):
            return role
        if (acts := self._counts_who_acts(clause)) is None:
            group.counts = []
        is_subject = acts or (self._may_be_subject(clause) and not self._is_extent(clause))
        if self.opener(group).key in LISTS.before_genitive or self._is_attribute(group, is_subject):
            is_given = (
                verb.lemma in LISTS.giving and verb.place < group.first.before.place and not group.counts
            )
            return "nmod:recipient" if is_given else "nmod"
        group.is_animate = not is_subject and self._follows_its_object(clause)
        if is_subject or group.is_animate:
            return "nsubj"
        is_linked = all(each.lemma == "быть" or each.is_adjective for each in self._predicates(clause))
        return "dislocated" if is_linked else self._object_role(clause)

    def earlier_in_series(self, clause: Clause) -> Node:
        """Not a noun in another case: "в чате {name} и ещё {n} участников"."""
        earlier = super().earlier_in_series(clause)
        first, own = self.written.cases(earlier), self.written.cases(clause.group.noun)
        return NO_WORD if first and own and first.isdisjoint({*own, "Nom", "Acc"}) else earlier

    def _role_of_series(self, clause: Clause) -> str:
        """The first word tells "вы и ещё {n} человек оценили" from "вас и ещё {n} человек пригласили"."""
        verb, joiner = first_of(clause.verbs), self.opener(clause.group)
        first, is_joined = joiner.before, clause.is_shared and joiner.tag == "CCONJ"
        if not is_joined or verb.place < clause.group.noun.place or verb.key == verb.lemma:
            return ""
        is_object = first.key in LISTS.direct_objects or first.feats.get("Case") == "Acc"
        return "obj" if is_object and self._predicate(verb).takes_object else "dislocated"

    def _counts_who_acts(self, clause: Clause) -> bool | None:
        """Whether people after a verb are its subject: "запись оценили {n} человек". None is for a doubt."""
        noun, verb = clause.group.noun, self.opener(clause.group)
        forms, lexeme = [fold(form or "") for form in self._predicate(verb).forms], self.written.noun(noun)
        if not (clause.group.counts and forms and lexeme and "Anim" in lexeme.tags):
            return False
        before = [word for word in words_before(verb) if self.opening(word).before.tag != "ADP"]
        nouns = [
            (word, found) for word in before if word.tag == "NOUN" and (found := self.written.features(word))
        ]
        has_rival = any(word.tag in ("", "PROPN") or word.key in LISTS.subjects for word in before)
        if has_rival or any(found.animate and found.case == "Nom" for _, found in nouns):
            return False
        cases = self.written.cases(noun) | ({"Gen"} if self.is_plural(noun) else set())
        has_object = any(word.key in LISTS.direct_objects for word in before) or any(
            found.number == "Sing" and "Acc" in self.written.cases(word) for word, found in nouns[-1:]
        )
        is_past, is_plural = forms[0] != forms[1], fold(verb.key) == forms[-1]
        if cases == {"Nom"} or (is_plural and "Gen" in cases and (has_object or not (is_past or nouns))):
            return True
        return None if is_past and {"Nom", "Gen"} <= cases and self._predicate(verb).takes_object else False

    def _predicates(self, clause: Clause) -> list[Predicate]:
        return [*map(self._predicate, clause.verbs)]

    def _predicate(self, word: Node) -> Predicate:
        return self.written.predicate(word) or Predicate(word.lemma, ())

    def _may_be_subject(self, clause: Clause) -> bool:
        first = clause.group.first
        for verb, predicate in zip(clause.verbs, self._predicates(clause), strict=True):
            if predicate.takes_object and verb.place < first.place:
                if not (verb.before.key in LISTS.objects and self._may_name_subject(verb, first)):
                    return False
            elif verb.key == verb.lemma and any(word.key in LISTS.impersonal for word in clause.words):
                return False
        has_rival = any(self._is_rival(word, first) for word in clause.words if not word.is_finite)
        return not has_rival and any(each.forms for each in self._predicates(clause))

    def _is_extent(self, clause: Clause) -> bool:
        """Whether a measure tells how long or how often: "работал 1 час", but "остался 1 час"."""
        noun, predicate = clause.group.noun, self._predicate(clause.governor)
        is_lasting = noun.lemma in LISTS.measures and (predicate.is_lasting or predicate.is_adjective)
        is_after = clause.governor.place < noun.place and predicate.lemma not in LISTS.of_amounts
        return is_after and (is_lasting or noun.lemma == "раз")

    def _is_rival(self, word: Node, first: Node) -> bool:
        """Whether another word is likelier to be the subject than the phrase at `first` is."""
        if word.key in LISTS.subjects:
            return word.before.tag != "ADP"
        # It may belong to a preposition, or to the noun before it.
        opener = first_of(
            each for each in words_before(word) if each.tag not in ("DET", "ADJ", "NUM", "PUNCT")
        )
        if opener.tag in ("ADP", *NOUNS, ""):
            return False
        if word.tag in ("", "PROPN"):
            return word.place < first.place and (word.relation == "nsubj" or not word.before)
        cases = self.written.cases(word)
        return word.tag == "NOUN" and ("Nom" in cases if word.place < first.place else cases == {"Nom"})

    def _may_name_subject(self, verb: Node, first: Node) -> bool:
        """True of "вас добавил {name}", where a value as it is sent follows a singular past."""
        forms = [fold(form or "") for form in self._predicate(verb).forms]
        return (
            first.is_as_sent and not first.is_number and fold(verb.key) in forms[:2] and len(set(forms)) > 2
        )

    def _follows_its_object(self, clause: Clause) -> bool:
        """True of "файл изменил {name}". A person as sent is in the nominative, so must be the subject."""
        slot = clause.group.noun
        if clause.group.first is not slot or not self._may_name_subject(slot.before, slot):
            return False
        before = words_before(slot.before)
        nouns = [self.written.cases(word) for word in before if word.tag == "NOUN"]
        has_rival = any(word.tag in ("", "PROPN") or word.key in LISTS.subjects for word in before)
        is_object = all("Acc" in each or "Nom" not in each for each in nouns)
        return bool(nouns) and is_object and not has_rival and self._predicate(slot.before).takes_object

    def _is_attribute(self, group: Group, is_subject: bool) -> bool:
        """Whether a phrase belongs to the noun before it. After "в корзине", a count begins the subject."""
        before, is_parsed_so = group.first.before, group.noun.head is group.first.before
        if before.tag != "NOUN" or (group.counts and self.is_measure(group.noun)):
            return False
        link = self.opening(before).skip_left(lambda word: word.tag in ("", "NUM"))
        first = before.skip_left(lambda word: word.tag in IN_PHRASES)
        if group.counts and first.tag == "ADP" and not first.before:  # "В списке покупок {n} товаров"
            link = first
        if link.tag != "ADP":
            return not is_subject or not group.counts or is_parsed_so
        if link.lemma not in LISTS.of_place or before.key.endswith(("ния", "нии", "ки")):
            return is_parsed_so and not is_subject
        return is_parsed_so and link.before.tag in ("NOUN", "ADJ")

    def _object_role(self, clause: Clause) -> str:
        group, noun, verb = clause.group, clause.group.noun, clause.governor
        is_passive, is_measure = self._predicate(verb).is_passive, self.is_measure(noun)
        detach(verb.dependents("xcomp"))
        if noun.is_lemma and is_passive and not group.counts:
            is_open = verb.lemma in LISTS.benefiting
            is_granted = is_open and any(word.key in LISTS.granted for word in clause.words)
            if verb.lemma in LISTS.giving | TELLING or is_granted:
                return "iobj"
            # Either may be meant in "счёт открыт Нине" and "открыт Ниной", so the value stays as sent.
            return "dislocated" if is_open else "obl:agent"
        cases = self.written.cases(noun.after) if noun.slot and not group.counts else set()
        if verb.lemma in LISTS.giving and "Acc" in cases and "Gen" not in cases:
            return "iobj"  # "Отправить {name:lemma} сообщение"
        if is_passive and is_measure and group.first.before.tag == "NOUN":
            return "dislocated"  # "Установлен срок 1 неделя."
        has_object = is_measure or any(each.takes_object for each in self._predicates(clause))
        if not has_object and "Gen" in self.written.cases(noun):
            group.counts = []  # Any count may give this form, so it does not show the case.
        return "obj"

    def attach_clause(self, group: Group) -> None:
        """An adjective that ends a label is said of it."""
        noun, rest, parsed = group.noun, words_after(group.last), group.noun.deprel
        super().attach_clause(group)
        if noun.deprel == "dislocated":
            noun.deprel = parsed if parsed == "nsubj" and noun.head.slot else noun.deprel
            last = first_of(word for word in rest if word.tag not in ("ADV", "PART"))
            if rest and last is rest[-1] and self.written.adjectives(last):
                last.follows = noun, PREDICATE

    def attach_subject(self, clause: Clause) -> None:
        """The first predicate but "быть" heads the clause. Beside a verb, an adjective may be an adverb."""
        noun, words = clause.group.noun, [word for word in clause.verbs if self._predicate(word).forms]
        if any(word.tag == "VERB" and not self._predicate(word).is_adjective for word in words):
            words = [word for word in words if not self._predicate(word).is_adjective]
        head = first_of(word for word in words if word.tag == "VERB") or words[0]
        detach([head])
        for word in words:
            word.attach(head, "aux" if word.tag == "AUX" and word.place < head.place else "dep")
        self.make_subject(noun, head)
        # A count before "быть" takes the plural: "5 вкладок будут закрыты", but "5 вкладок закрыто".
        is_plain = all(word.place < noun.place for word in head.dependents("aux"))
        noun.deprel = "nsubj:pass" if self._predicate(head).is_passive and is_plain else "nsubj"
        for word in words:
            word.attach(head, "aux" if word.relation == "aux" else "conj")
        for word in filter(self.written.follows_copula, clause.words):
            word.follows = noun, PREDICATE

    def shares_subject(self, first: Node, second: Node) -> bool:
        return not any(self._is_rival(word, word) for word in words_after(second))

    def attach_relative(self, group: Group) -> None:
        """A participle after a comma describes the phrase too."""
        super().attach_relative(group)
        word = group.last.after.after
        is_adjective = word.tag == "ADJ" and group.counts and not self.written.noun(word.after)
        if (
            group.last.after.key == ","
            and (word.tag == "VERB" or is_adjective)
            and self.written.adjectives(word)
        ):
            word.follows = group.noun, ADJECTIVE

    def _allow_adjective(self, slot: Node) -> None:
        """A `:lemma` may describe the noun after it, or be said of the one that opens its clause."""
        if slot.after.tag == "NOUN" and (wanted := self.written.features(slot.after)):
            slot.describes = ADJECTIVE, wanted
            if slot.relation == "nsubj" and self.written.cases(slot.after) == {"Nom"}:
                detach([slot])
            return
        before = words_before(slot)
        subject = first_of(word for word in reversed(before) if word.tag in ("", "NOUN"))
        if any(word.tag in ("ADP", "CCONJ") for word in before):
            return
        if subject.slot and not any(word.is_finite for word in before + words_after(slot)):
            slot.follows = subject, PREDICATE
        elif "Nom" in self.written.cases(subject) and (wanted := self.written.features(subject)):
            slot.describes = PREDICATE, wanted._replace(case="Nom")

    def _about_the_speaker(self, words: Sequence[Node]) -> list[Node]:
        """Returns the first predicates of a sentence, if they lack their "я": "Был рад помочь"."""
        found: list[Node] = []
        for word in words:
            if [fold(word.key)] == [fold(form or "") for form in self._predicate(word).forms[:1]]:
                found.append(word)
                if word.lemma != "быть":
                    return found if fold(word.lemma) in LISTS.speaking and self._lacks_subject(word) else []
            elif word.slot or (word.tag in NOMINALS and word.before.tag != "ADP"):
                break
        return []

    def _lacks_subject(self, word: Node) -> bool:
        rest, predicate = words_after(word), self._predicate(word)
        if predicate.is_passive or any(each.key in LISTS.subjects - {"это"} for each in rest):
            return False
        # It may be a label's, as in "Создал: {name}", or be about someone in the sentence before.
        is_label = word.after.key == ":" or (len(rest) == 1 and rest[0].slot is not None)
        if not predicate.is_adjective and (is_label or word.sentence[0].start > 0):
            return False
        if word.lemma == "готовый":  # Not "Готов к выдаче".
            return any(each.key.endswith(("ть", "чь")) and each.tag == "VERB" for each in rest[:2])
        return not any(self.written.cases(each) == {"Nom"} for each in rest)

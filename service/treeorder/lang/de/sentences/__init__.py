"""German sentence templates: where each phrase stands in its clause, and which pronouns stand for it."""

import re
from collections.abc import Sequence

from treeorder.grammar.features import Agreement
from treeorder.grammar.links import ADJECTIVE, DETERMINER, PRONOUN, RELATIVE, VERB
from treeorder.grammar.sentences.by_case import up_to_joiner
from treeorder.grammar.sentences.nodes import Node
from treeorder.grammar.sentences.repair import words_after, words_before
from treeorder.grammar.sentences.rules import NOUN, Reading, by_number
from treeorder.lang.de.forms import ENDING, adjective_ending, name_in_genitive, noun_form
from treeorder.lang.de.function_words import EIN, Determiner, find_determiner, pronoun_form
from treeorder.lang.de.joining import REQUIRED, SPOKEN
from treeorder.lang.de.nouns import MEASURES, numbers_of
from treeorder.lang.de.sentences.clauses import GermanClauses
from treeorder.lang.de.sentences.written import LISTS
from treeorder.lang.fusional.cells import GENDERS, column
from treeorder.lang.fusional.lexicon import Lexeme

_FUSING = frozenset(pair.split()[0] for pair in REQUIRED)
_POSSESSIVE = re.compile(r"(sein|ihr)(e[mnrs]?)?|dessen|deren")


class GermanRules(GermanClauses):
    second_form = re.compile(r"(?<=\w)/(?:e|en|n|s|er)\b")
    suffix = re.compile(r"(?P<suffix>s)\b")

    def is_anaphor(self, word: Node) -> bool:
        """Not polite "Sie" or "Ihr", nor the "es" of "es gibt", "es ist spät" and "es fehlt ein Name"."""
        if word.key != "es":
            is_possessive = word.tag == "DET" and _POSSESSIVE.fullmatch(word.key) is not None
            return (is_possessive or word.key in LISTS.pronouns) and (
                word.written.islower() or word.key == "er"
            )
        before, after = words_before(word), words_after(word)
        announces = [word, *after][-1].after.key == "," and not (before and before[-1].tag == "SCONJ")
        has_subject = any(each.tag in ("NOUN", "") and not each.dependents("case") for each in after)
        is_placeholder = not before and (has_subject or not any(map(self.written.is_participle, after)))
        is_impersonal = any(LISTS.impersonal & {each.lemma, each.key} for each in (*before, *after))
        return not (announces or is_placeholder or is_impersonal)

    def may_mean(self, pronoun: Node, noun: Node) -> bool | None:
        """In its own clause or its relative, a noun is taken up by a possessive or by "sich"."""
        is_personal = pronoun.tag != "DET" and pronoun.key not in ("dessen", "deren")
        near = [word.follows[0] if word.follows else word for word in up_to_joiner(words_before(pronoun))]
        is_near = is_personal and noun in near
        return False if is_near else super().may_mean(pronoun, noun)

    def analyse(self, word: Node, kind: str) -> Sequence[Reading]:
        if kind == NOUN:
            return [_noun_reading(noun, word.key) for noun in self.written.nouns(word)]
        if kind in (RELATIVE, PRONOUN):
            return [_pronoun_reading(word, case, kind) for case in self.cases_of(word)]
        if kind in (DETERMINER, ADJECTIVE) and (determiner := find_determiner(word.key)):
            return [self._determiner_reading(word, determiner)]
        if kind == VERB and (persons := self.written.third_persons(word)):
            return [by_number(persons["Sing"], persons["Plur"])]
        is_declined = kind == ADJECTIVE or (word.tag == "ADJ" and word.dependents("det"))
        return [_adjective_reading(word.key)] if is_declined and self.written.is_adjective(word) else ()

    def _determiner_reading(self, word: Node, determiner: Determiner) -> Reading:
        """An article changes with its preposition, unless the author wrote the two apart: "zum", "zur"."""
        before, is_fused = word.before, word.before.start == word.start
        may_fuse = before.key in _FUSING and f"{before.key} {word.key}" not in REQUIRED
        span = (before, word) if determiner.stem == "d" and (is_fused or may_fuse) else None

        def inflect(wanted: Agreement) -> str | None:
            if determiner == EIN and wanted.number == "Plur":
                return None if wanted.count else ""
            if wanted.count == "one" and determiner.stem in ("all", "beid"):
                return word.key if self.is_measure(word.head) else ""  # "Alle 1 Tag" says how often.
            if wanted.count == "one" and wanted.case == "Dat" and before.slot and word.key.endswith("en"):
                return word.key  # "von 1 anderen Gerät"
            pair = f"{before.key} " * bool(span) + determiner.form(wanted)
            return (SPOKEN if is_fused else REQUIRED).get(pair, pair)

        return Reading(inflect, span)

    def depends_on_sound(self, key: str, word: Node) -> bool:
        return key in _FUSING

    def fit(self, key: str, following: str) -> tuple[str, str]:
        """A value's own article fuses: "zu" and "dem Bahnhof" give "zum Bahnhof"."""
        article, _, rest = following.partition(" ")
        fused = REQUIRED.get(f"{key} {article}")
        return (fused, rest) if fused and rest else (key, following)

    def fit_suffix(self, written: str, preceding: str) -> str:
        return name_in_genitive(preceding)[-1]


def _noun_reading(noun: Lexeme, key: str) -> Reading:
    """The author's own variant stays: "Tags" or "Tages", "Worte" or "Wörter", "{n} Euro"."""
    gender, is_other_plural = noun.tag_among(GENDERS), not numbers_of(noun, key) or key == noun.lemma + "s"

    def inflect(wanted: Agreement) -> str | None:
        if (gender and wanted.gender != gender) or ("Plur" in noun.tags and wanted.number == "Sing"):
            return None
        form = noun_form(noun, wanted)
        if wanted.number == "Sing":
            is_genitive = wanted.case == "Gen" and form and form.endswith("s")
            return key if is_genitive and key in (noun.lemma + "s", noun.lemma + "es") else form
        return key if key in MEASURES or (is_other_plural and wanted.case != "Gen") else form

    return Reading(inflect)


def _adjective_reading(key: str) -> Reading:
    """A count of 1 may be read as "ein", or not: "von 1 neuen Quelle", "von 1 neuer Quelle"."""
    stem = ENDING.sub("", key)

    def inflect(wanted: Agreement) -> str:
        is_free = wanted.count == "one" and wanted.case in ("Dat", "Gen")
        is_strong = stem + adjective_ending(wanted._replace(variant="")) == key
        return key if is_free and is_strong else stem + adjective_ending(wanted)

    return Reading(inflect)


def _pronoun_reading(word: Node, case: str, kind: str) -> Reading:
    """A possessive keeps its ending."""
    if (word.tag == "DET" or word.key[0] == "d") and (possessive := _POSSESSIVE.fullmatch(word.key)):
        owners = ("sein", "ihr") if possessive[1] else ("dessen", "deren")
        return Reading(lambda wanted: owners[column(wanted) % 2] + (possessive[2] or ""))
    relative = find_determiner(word.key.replace("denen", "den")) if kind == RELATIVE else None

    def inflect(wanted: Agreement) -> str | None:
        own = Agreement(case, wanted.gender, wanted.number, "3")
        return relative.form(own, alone=True) if relative else pronoun_form("er", {"Gender": ""}, own)

    return Reading(inflect)


RULES = GermanRules

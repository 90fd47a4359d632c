"""English sentence templates: plurals, the verb's -s, this and these, it and they, and a or an."""

import re
from collections.abc import Sequence

from treeorder.grammar.features import Agreement
from treeorder.grammar.links import DETERMINER, PREDICATE, PRONOUN, VERB
from treeorder.grammar.sentences.nodes import REACH, Node, name_parts
from treeorder.grammar.sentences.rules import NOUN, Reading, by_number
from treeorder.lang.en.agreement import ONE_PERSON, gender_of
from treeorder.lang.en.forms import PAST, THIRD_SINGULAR
from treeorder.lang.en.sentences.clauses import PAIRS, EnglishClauses
from treeorder.lang.en.sentences.phrases import ARTICLES
from treeorder.lang.en.sentences.tags import LISTS

_PRONOUNS = {word: pair for pair in LISTS.table["pronouns"] for word in pair}
_SLASHED = (rf"(?<=\b{word})/(?:{'|'.join(pair)})\b" for word, pair in PAIRS.items())


class EnglishRules(EnglishClauses):
    second_form = re.compile("|".join(_SLASHED), re.IGNORECASE)
    silent_marks = "\"'“‘($€£¥"
    # Before these words it is a verb.
    suffix = re.compile(r"(?P<suffix>['’]s)\b(?!\s*(?:been|got|not|an?|the) )")

    def is_anaphor(self, word: Node) -> bool:
        """Not the "it" of "it takes a while" or "it is hard to say"."""
        head = word.head
        if word.key != "it":
            return word.key in _PRONOUNS
        idioms = LISTS.impersonal if word.relation == "nsubj" else LISTS.idiomatic
        if not head or word.relation == "expl" or head.lemma in idioms or word.written == "IT":
            return False
        is_named = head.tag in ("NOUN", "NUM", "PROPN", "") and not head.dependents("case")
        clauses = ("csubj", "ccomp", "xcomp", "advcl") if head.tag == "ADJ" else ("csubj", "ccomp")
        return word.relation != "nsubj" or not (is_named or head.dependents(*clauses))

    def may_mean(self, pronoun: Node, noun: Node) -> bool | None:
        if noun.slot is None:
            is_predicate = noun.dependents("cop") and not noun.dependents("det", "nmod", "nummod")
            return False if is_predicate or noun.lemma in LISTS.units else None
        is_common = noun.slot.noun or noun.dependents("det")
        is_person = not (
            is_common or (LISTS.people | LISTS.addressees).isdisjoint(name_parts(noun.slot)[-1:])
        )
        is_title = noun.is_quoted and pronoun.key[0] == "t"
        return False if is_title or (is_person and pronoun.key in ("it", "its", "them")) else None

    def analyse(self, word: Node, kind: str) -> Sequence[Reading]:
        if kind == VERB:
            return _contracted(word) if word.key.startswith("'") else self._verb_readings(word)
        if kind == PRONOUN:
            return [_pronoun_reading(word)]
        if kind == DETERMINER or (kind == PREDICATE and self.points(word)):
            return self._determiner_readings(word)
        genders = ("", gender_of(word.key))

        def inflect(wanted: Agreement) -> str | None:
            return self.forms.inflect_phrase(word.key, wanted.number) if wanted.gender in genders else None

        return [Reading(inflect)] if kind in (NOUN, PREDICATE) and word.tag == "NOUN" else ()

    def _determiner_readings(self, word: Node) -> list[Reading]:
        """Only two words are ever dropped: "all" before a count of 1, and "a" before a plural value."""
        key, quantities = word.key, self.grammar.table.quantities
        if key in PAIRS:
            return [by_number(*PAIRS[key])]
        if key == "all":
            return [Reading(lambda wanted: "" if wanted.count == "one" else key)]
        # Not that of "a dozen {x}".
        is_plain = all(
            each.tag == "ADJ" and each.key not in quantities for each in word.up_to(word.head)[1:-1]
        )
        plural = "" if key in ARTICLES and is_plain else None
        reading = Reading(lambda wanted: key if wanted.count or wanted.number == "Sing" else plural)
        return [reading] if key in LISTS.singular_determiners else []

    def _verb_readings(self, verb: Node) -> list[Reading]:
        """With and without its -s. "Found" and "cost" have neither where they may be past."""
        key, forms = verb.key, self.forms
        if key == "were" and any(word.key in LISTS.supposing for word in verb.leftwards(REACH // 2)):
            return []  # "If the {x} were free"
        if key in PAIRS:
            return [by_number(*PAIRS[key])]
        if verb.tag != "VERB" or forms.is_past_of_another(key):
            return []
        # With no word of the past near it, a state holds now.
        is_state = key in LISTS.states and LISTS.of_the_past.isdisjoint(word.key for word in verb.sentence)
        if forms.form(key, PAST) == key and not (is_state or key.endswith("s")):
            return []
        for lemma in (key.removesuffix("s"), verb.lemma, key.removesuffix("es"), key):
            third = forms.form(lemma, THIRD_SINGULAR)
            if third and third != lemma and key in (lemma, third):
                return [by_number(third, lemma)]
        return []

    def depends_on_sound(self, key: str, word: Node) -> bool:
        """Not the letter in "plan A"."""
        before = word.before
        if key != "a" or before.tag == "PUNCT":
            return key in ARTICLES
        is_capital = word.written == "A" and not before.written.isupper()
        return not (is_capital or (before.key in LISTS.labels and word.tag != "DET"))

    def fit(self, key: str, following: str) -> tuple[str, str]:
        is_vowel = self.articles.starts_with_vowel(following)
        return key if is_vowel is None else ARTICLES[is_vowel], following

    def fit_suffix(self, written: str, preceding: str) -> str:
        """A plural in -s takes only the apostrophe: "the kids' timer"."""
        is_plural = preceding.endswith("s") and self.grammar.read(preceding).number == "Plur"
        return written[0] if is_plural else written


def _pronoun_reading(word: Node) -> Reading:
    singular, plural = ("it", "they") if (word.key, word.relation) == ("it", "nsubj") else _PRONOUNS[word.key]

    def inflect(wanted: Agreement) -> str | None:
        """One person may be who "they" means, but it then neither changes nor shows what a value will be."""
        is_plural = wanted.number == "Plur" or wanted.gender == "Com"
        return None if wanted.variant == ONE_PERSON else plural if is_plural else singular

    return Reading(inflect)


def _contracted(clitic: Node) -> list[Reading]:
    """The plural of "there's" is written out, unless the author contracted it."""
    host = clitic.before
    if not host.key or clitic.key not in ("'s", "'re", "'ve"):
        return []
    is_perfect = clitic.key == "'ve" or clitic.lemma == "have" or clitic.after.key == "been"
    if host.key in _PRONOUNS:
        return [by_number("'s", "'ve" if is_perfect else "'re")]
    plural = f" {'have' if is_perfect else 'are'}" if clitic.key == "'s" else clitic.key
    return [by_number(f"{host.key}'s", host.key + plural, (host, clitic))]


RULES = EnglishRules

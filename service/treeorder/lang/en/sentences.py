"""English sentence templates: plurals, the verb's -s, this and these, and a or an."""

from collections.abc import Iterator, Sequence
from itertools import islice

from treeorder.lang.en import English
from treeorder.lang.en.forms import THIRD_SINGULAR, UNIT_SYMBOLS
from treeorder.templates.sentences.nodes import Node
from treeorder.templates.sentences.phrases import (
    LIKELY,
    REACH,
    PhraseRules,
    between,
    clause_head,
    is_determiner,
    is_finite,
)
from treeorder.templates.sentences.plan import Agreement
from treeorder.templates.sentences.rules import DETERMINER, NOUN, VERB, Follower, Group
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__, "sentences")
_MEASURES = _LISTS.words("measures") | UNIT_SYMBOLS
_PLURAL_MODIFIERS = _LISTS.words("plural_modifiers")
_ENDS = _LISTS.words("ends")
_STREETS = _LISTS.words("streets")
_SINGULAR_DETERMINERS = _LISTS.words("singular_determiners")
_PLACEHOLDERS = _LISTS.words("placeholders")
_POINTERS = _LISTS.words("pointers")
_QUESTIONS = _LISTS.words("questions")
_BEFORE_BARE_VERBS = _LISTS.words("before_bare_verbs")
_PAIRS = {word: pair for pair in _LISTS.table["pairs"] for word in pair}
_ARTICLES = ("a", "an")
_CLITICS = {"'s": "is", "'re": "are", "'ve": "have"}
_NOUNS = ("NOUN", "PROPN")


class EnglishRules(PhraseRules):
    language: English
    lists = _LISTS
    silent_marks = "\"'“‘($€£¥"

    def counted(self, count: Node) -> Node | None:
        """The last of the nouns after a number, unless the number is the size of that noun."""
        run = self._run(count)
        nouns = [word for word in run if word.slot or word.tag in _NOUNS or self._is_plural_noun(word)]
        if not nouns:
            return None
        noun, is_measure = nouns[-1], run[0].key in _MEASURES and not self.is_plural(run[0])
        if (is_measure and len(run) > 1) or noun.key in self.uncounted or noun.key in UNIT_SYMBOLS:
            return None
        if noun.after and noun.after.is_joined and noun.after.key in ("-", "/", "'s", "'"):
            return None
        if noun.slot:
            return None if count.before and count.before.key in _ARTICLES else noun
        if noun.endings:
            return noun
        if self.is_plural(noun):
            return None if _is_address(count, noun) else noun
        return noun if self._is_countable(count, noun) else None

    def _run(self, count: Node) -> list[Node]:
        """The words after a number, up to its noun: "new, unread text messages"."""
        run: list[Node] = []
        for word in islice(count.rightwards(), REACH):
            last = run[-1] if run else count
            if self._ends_phrase(last) and not self._is_compound(last, word):
                break
            if word.key in _ENDS or not self._is_modifier(word, last, count):
                break
            run.append(word)
        return run

    def _ends_phrase(self, word: Node) -> bool:
        if word.slot:
            return word.slot.lemma
        return bool(word.endings) or (word.key not in _PLURAL_MODIFIERS and self._is_plural_noun(word))

    def _is_compound(self, first: Node, second: Node) -> bool:
        """True of "Airlines flights", and not of "flights match"."""
        is_named = first.tag == "PROPN" and second.tag == "NOUN"
        return self._is_plural_noun(second) and (is_named or first.head is second)

    def _is_plural_noun(self, word: Node) -> bool:
        return word.tag in _NOUNS and self.is_plural(word)

    def _is_modifier(self, word: Node, last: Node, count: Node) -> bool:
        after_noun = last.tag == "NOUN" and last.key not in _MEASURES
        if word.key == "-" or last.key == "-":
            return (last is not count and word.is_joined) or (word.key == "-" and last.tag == "NUM")
        if word.slot:
            return not after_noun or word.slot.lemma
        if word.tag == "NOUN":
            return True
        if word.tag == "PROPN":
            return not (after_noun and last.written.islower())
        if word.tag == "CCONJ" or word.key == ",":
            return (
                last.tag in ("ADJ", "VERB") and word.after is not None and word.after.tag in ("ADJ", "VERB")
            )
        if word.tag == "VERB":
            return not after_noun and not is_finite(word) and _stands_before_noun(word)
        if word.tag == "NUM":
            return word.after is not None and (word.after.key in _MEASURES or word.after.key == "-")
        return word.tag in ("ADJ", "ADV") and not after_noun and _stands_before_noun(word)

    def _is_countable(self, count: Node, noun: Node) -> bool:
        """Whether a noun that is written in the singular may be made plural."""
        if count.before and count.before.key in _ARTICLES:
            return False
        after = noun.after
        if (after and after.key in _STREETS) or (noun.key in _STREETS and noun.before is not count):
            return False
        is_shouted = noun.written.isupper() and all(
            word.written.isupper() for word in noun.leftwards() if word.key
        )
        is_common = noun.written.islower() and noun.tag == "NOUN"
        return (is_common or is_shouted) and (
            noun.confidence >= LIKELY or self.language.read_phrase(noun.key).known
        )

    def opening(self, word: Node) -> Node:
        """Nouns may stand before the head too: "the kitchen {device}"."""
        while (
            word.before
            and word.before.tag in (*_NOUNS, "VERB")
            and word.before.relation in ("compound", "amod")
        ):
            word = word.before
        return super().opening(word)

    def _may_head(self, word: Node) -> bool:
        after = word.after
        return super()._may_head(word) and not (after and after.tag in _NOUNS and after.key not in _ENDS)

    def modifiers(self, group: Group) -> Iterator[Follower]:
        for word in between(group.first, group.noun):
            if word.key in _POINTERS and word.tag == "DET":
                yield Follower(word, DETERMINER)
        # "{n} files or folders"
        link = group.noun.after
        other = link.after if group.counts and link and link.key == "or" else None
        if other and other.tag == "NOUN" and not (other.after and other.after.tag in _NOUNS):
            yield Follower(other, NOUN)

    def followers(self, group: Group) -> Iterator[Follower]:
        # "There is a {item}" gets no better with "are".
        if group.counts or group.first.key not in _SINGULAR_DETERMINERS:
            yield from super().followers(group)

    def verb_of(self, group: Group) -> Node | None:
        verb, opener = super().verb_of(group), self.opener(group)
        if (
            verb
            and verb.key not in _PAIRS
            and opener
            and (opener.key in _BEFORE_BARE_VERBS or opener.tag == "AUX")
        ):
            return None
        return verb

    def earlier_verb(self, group: Group) -> Node | None:
        """The verb of "there are", "here is" or a question."""
        before = self.opener(group)
        words = (
            [word for word in [before, *islice(before.leftwards(), REACH)] if not _is_adverb(word)]
            if before
            else []
        )
        if len(words) > 1 and words[0].key == "there":
            return words[1] if words[1].key in _PAIRS else None
        # "There have been", "there seem to be".
        if words and words[0].key in ("be", "been"):
            at = next((at for at, word in enumerate(words[:5]) if word.key == "there"), 0)
            verbs = [word for word in words[max(at - 1, 0) : at + 2] if is_finite(word)]
            return verbs[0] if at and verbs else None
        if (
            not words
            or not (words[0].key in _PAIRS or words[0].key in _CLITICS)
            or words[0].tag not in ("AUX", "VERB")
        ):
            return None
        verb, host = words[0], words[1] if len(words) > 1 else None
        if host and verb.lemma == "be" and (host.key in _PLACEHOLDERS or _points_at(host, group)):
            return verb
        return verb if _is_question(verb, host, group) else None

    def as_verb(self, verb: Node) -> Follower:
        is_clitic = verb.key in _CLITICS and verb.before is not None and not verb.before.slot
        return Follower(verb, VERB, (verb.before, verb) if is_clitic and verb.before else None)

    def predicates(self, verb: Node, group: Group) -> Iterator[Follower]:
        host, head = verb.before, clause_head(verb)
        if host and verb.place < group.first.place and host.key in _POINTERS and verb.key in _PAIRS:
            yield Follower(host, DETERMINER)
        elif head.tag == "NOUN" and verb.relation == "cop" and head.place > verb.place > group.last.place:
            # "{names} are your guests". The other way is no rule: "the lights are the problem".
            words = between(verb, head)
            is_definite = any(map(is_determiner, words)) and not any(
                word.slot or word.tag == "NUM" for word in words
            )
            if is_definite and self.is_plural(head):
                yield Follower(head, NOUN)

    def shares_subject(self, first: Node, second: Node) -> bool:
        """A bare verb may be a command: "{n} files are missing, so upload them"."""
        return (second.key in _PAIRS and second.key != "do") or (first.tag == "VERB" and first.lemma != "be")

    def precedes_verb(self, word: Node) -> bool:
        return word.tag == "ADV" and word.key not in _PLACEHOLDERS and word.key != "please"

    def form(self, follower: Follower, group: Group, agreement: Agreement) -> str | None:
        word, is_plural = follower.word, agreement.number == "Plur"
        if follower.role == NOUN:
            return self.language.inflect_phrase(word.key, agreement.number)
        if follower.span:
            return _contracted(follower.span[0].key, word, is_plural)
        if word.key in _PAIRS:
            return str(_PAIRS[word.key][is_plural])
        if word.tag != "VERB" or word.feats.get("Tense") == "Past" or word.feats.get("Mood") == "Imp":
            return None
        for lemma in (word.lemma, word.key.removesuffix("s"), word.key.removesuffix("es")):
            third = self.language.forms.form(lemma, THIRD_SINGULAR)
            if third and third != lemma and word.key in (lemma, third):
                return lemma if is_plural else third
        return None

    def read_alternatives(self, items: Sequence[Agreement]) -> Agreement:
        return Agreement(items[-1].number or "Sing")

    def leans(self, key: str, word: Node) -> bool:
        """Not the letter in "plan A"."""
        is_letter = word.written == "A" and word.before is not None and word.before.tag in _NOUNS
        return key in _ARTICLES and not is_letter

    def fit(self, key: str, following: str) -> tuple[str, str]:
        is_vowel = self.language.articles.starts_with_vowel(following)
        return key if is_vowel is None else _ARTICLES[is_vowel], following


def _stands_before_noun(word: Node) -> bool:
    for other in islice(word.rightwards(), REACH):
        if other.slot or other.tag in _NOUNS:
            return other.key not in _ENDS
        if other.tag not in ("ADJ", "ADV", "VERB", "CCONJ", "NUM") and other.key not in (",", "-"):
            break
    return False


def _is_address(count: Node, noun: Node) -> bool:
    """True of "151 Hills Road" and "at 7 Oaks"."""
    after = noun.after
    if after and after.key in _STREETS and (after.key != "drive" or not after.written.islower()):
        return True
    is_name = noun.written.istitle() and count.before is not None and count.before.key == "at"
    return is_name or (noun.key in _STREETS and noun.written.istitle())


def _is_adverb(word: Node) -> bool:
    return word.key in ("not", "n't") or (word.tag == "ADV" and word.key not in _PLACEHOLDERS | _QUESTIONS)


def _points_at(host: Node, group: Group) -> bool:
    """True of "these are your {n} tickets", and not of "that is {n} dollars"."""
    return (
        host.key in _POINTERS
        and host.relation != "mark"
        and is_determiner(group.first)
        and bool(group.counts)
    )


def _is_question(verb: Node, host: Node | None, group: Group) -> bool:
    rest = list(islice(group.last.rightwards(), 4 * REACH))
    if not any(word.key == "?" for word in rest) or rest[0].tag == "CCONJ":
        return False
    if host is None or host.tag in ("PUNCT", "CCONJ", "INTJ"):
        return True
    if host.key in ("who", "what", "which"):
        # "Who has the {item}?" asks about its subject.
        return verb.lemma == "be" or verb.tag == "AUX"
    # "What time does", "how long is".
    asks = any(word.key in _QUESTIONS for word in [host, *islice(host.leftwards(), 2)])
    return asks and verb.tag == "AUX" and (verb.lemma == "do" or host.tag not in _NOUNS)


def _contracted(host: str, clitic: Node, is_plural: bool) -> str:
    """ "There's" and "there are"; the plural is written out unless the author contracted it."""
    if not is_plural:
        return f"{host}'s"
    if clitic.key != "'s":
        return host + clitic.key
    is_perfect = clitic.lemma == "have" or (clitic.after is not None and clitic.after.key == "been")
    return f"{host} {'have' if is_perfect else 'are'}"


RULES = EnglishRules

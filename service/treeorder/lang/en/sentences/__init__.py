"""English sentence templates: plurals, the verb's -s, this and these, and a or an."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from treeorder.lang.en import English
from treeorder.lang.en.forms import PAST, THIRD_SINGULAR
from treeorder.lang.en.sentences.commands import is_addressed
from treeorder.lang.en.sentences.inversion import PLACEHOLDERS, POINTERS, inverted_verb
from treeorder.lang.en.sentences.nouns import ARTICLES, ENDS, NOUN_TAGS, Nouns, names_a_product
from treeorder.templates.sentences.nodes import REACH, Node, between, clause_head, is_determiner
from treeorder.templates.sentences.phrases import PhraseRules
from treeorder.templates.sentences.plan import Agreement
from treeorder.templates.sentences.rules import DETERMINER, NOUN, VERB, Follower, Group
from treeorder.words.word_lists import word_lists

_LISTS = word_lists(__file__)
_SINGULAR_DETERMINERS = _LISTS.words("singular_determiners")
_BEFORE_BARE_VERBS = _LISTS.words("before_bare_verbs")
_SUBJECTS = _LISTS.words("subjects")
_STATES, _OF_THE_PAST = _LISTS.words("states"), _LISTS.words("of_the_past")
_NUMBERED = _LISTS.words("numbered") | _LISTS.words("measures")
_PAIRS = {word: pair for pair in _LISTS.table["pairs"] for word in pair}
_SLASHED = (rf"(?<=\b{word})/(?:{'|'.join(pair)})\b" for word, pair in _PAIRS.items())


class EnglishRules(PhraseRules):
    language: English
    lists = _LISTS
    second_form = re.compile("|".join(_SLASHED), re.IGNORECASE)
    silent_marks = "\"'“‘($€£¥"

    def __init__(self, language: English) -> None:
        super().__init__(language)
        self._nouns = Nouns(language.forms)

    def groups(self, words: Sequence[Node]) -> Iterator[Group]:
        for word in words:
            if word.key in POINTERS and word.before and word.after and word.after.slot:
                word.upos = self._pointer_tag(word, word.before, word.after)
        return super().groups(words)

    def _pointer_tag(self, pointer: Node, before: Node, slot: Node) -> str:
        """Before a slot the tagger can only guess: "note that {x} is", "is this {x} yours?"."""
        if pointer.key == "that" and before.tag in ("VERB", "PRON", "ADJ", "NOUN") and self.next_verb(slot):
            return "SCONJ"
        has_predicate = slot.after is not None and slot.after.tag in ("ADJ", "PRON", "VERB", "ADV")
        return "DET" if before.lemma == "be" and before.before is None and has_predicate else pointer.upos

    def counted(self, count: Node) -> Node | None:
        return self._nouns.counted(count)

    def is_label(self, slot: Node) -> bool:
        if slot.before and slot.after and names_a_product(slot.before, self.language.forms):
            return slot.after.tag == "NOUN" or super().is_label(slot)
        return super().is_label(slot) and not self._nouns.is_amount(slot)

    def takes_a_name(self, noun: Node) -> bool:
        return noun.key in _NUMBERED

    def opening(self, word: Node) -> Node:
        """Nouns and participles may stand before the head too: "the kitchen {device}"."""
        for other in word.leftwards():
            if other.tag not in (*NOUN_TAGS, "VERB", "") or other.relation not in ("compound", "amod"):
                break
            word = other
        return super().opening(word)

    def may_head(self, word: Node) -> bool:
        """Not before a noun, unless that is the verb that "does" calls for: "what does the {x} cost?"."""
        after, opener = word.after, self.opening(word).before
        is_modifier = after is not None and after.tag in NOUN_TAGS and after.key not in ENDS
        if after and is_modifier and opener and opener.key in ("do", "does") and opener.tag == "AUX":
            is_modifier = after.after is None or after.after.key != "?"
        return super().may_head(word) and not is_modifier

    def followers(self, group: Group) -> Iterator[Follower]:
        # "There is a {item}" gets no better with "are".
        if group.counts or group.first.key not in _SINGULAR_DETERMINERS:
            yield from super().followers(group)

    def modifiers(self, group: Group) -> Iterator[Follower]:
        for word in between(group.first, group.noun):
            if word.key in POINTERS and word.tag == "DET":
                yield Follower(word, DETERMINER)
        # "{n} files or folders"
        link = group.noun.after
        other = link.after if group.counts and link and link.key == "or" else None
        if other and other.tag == "NOUN" and not (other.after and other.after.tag in NOUN_TAGS):
            yield Follower(other, NOUN)

    def verb_of(self, group: Group) -> Node | None:
        verb, opener = super().verb_of(group), self.opener(group)
        if verb and verb.place > group.last.place and is_addressed(group, verb):
            return None
        if verb is None or opener is None or verb.key in _PAIRS or verb.place < group.first.place:
            return verb
        return None if opener.key in _BEFORE_BARE_VERBS or opener.tag == "AUX" else verb

    def earlier_verb(self, group: Group) -> Node | None:
        opener = self.opener(group)
        return opener and inverted_verb(opener, group)

    def is_inverted(self, verb: Node) -> bool:
        after = next((word for word in verb.rightwards() if word.key not in ("not", "n't")), None)
        is_pronoun = after is not None and after.key in _SUBJECTS and verb.tag == "AUX"
        return is_pronoun or super().is_inverted(verb)

    def relative_clause(self, pronoun: Node, group: Group) -> Iterator[Follower]:
        """After a comma, "which is" may be about all that went before."""
        verb = self.next_verb(pronoun)
        is_remark = pronoun.key == "which" and pronoun.before is not None and pronoun.before.key == ","
        if verb and not (is_remark and verb.feats.get("Number") == "Sing") and not self.is_inverted(verb):
            yield from self.clause(verb, group)

    def as_verb(self, verb: Node) -> Follower:
        host = verb.before
        return Follower(verb, VERB, (host, verb) if verb.key[0] == "'" and host and not host.slot else None)

    def predicates(self, verb: Node, group: Group) -> Iterator[Follower]:
        host, head = verb.before, clause_head(verb)
        if host and host.key in POINTERS and verb.key in _PAIRS and verb.place < group.first.place:
            yield Follower(host, DETERMINER)
        elif head.tag == "NOUN" and verb.relation == "cop" and head.place > verb.place > group.last.place:
            # "{names} are your guests". The other way is no rule: "the lights are the problem".
            words = between(verb, head)
            is_counted = any(word.slot or word.tag == "NUM" for word in words)
            if any(map(is_determiner, words)) and not is_counted and self.is_plural(head):
                yield Follower(head, NOUN)

    def shares_subject(self, first: Node, second: Node) -> bool:
        """A bare verb may be a command: "{n} files are missing, so upload them"."""
        return (second.key in _PAIRS and second.key != "do") or (first.tag == "VERB" and first.lemma != "be")

    def precedes_verb(self, word: Node) -> bool:
        return word.tag == "ADV" and word.key not in PLACEHOLDERS and word.key != "please"

    def form(self, follower: Follower, group: Group, agreement: Agreement) -> str | None:
        word, is_plural = follower.word, agreement.number == "Plur"
        if follower.role == NOUN:
            return self.language.inflect_phrase(word.key, agreement.number)
        if follower.span:
            return _contracted(follower.span[0].key, word, is_plural)
        pair = _PAIRS.get(word.key) or self._present(word)
        return pair[is_plural] if pair else None

    def _present(self, verb: Node) -> tuple[str, str] | None:
        """With and without its -s. Where "cost" is a past tense, it has neither."""
        forms, key = self.language.forms, verb.key
        if verb.tag != "VERB" or (forms.form(key, PAST) == key and _is_past(verb)):
            return None
        for lemma in (key.removesuffix("s"), verb.lemma, key.removesuffix("es"), key):
            third = forms.form(lemma, THIRD_SINGULAR)
            if third and third != lemma and key in (lemma, third):
                return third, lemma
        return None

    def read_alternatives(self, items: Sequence[Agreement]) -> Agreement:
        return Agreement(items[-1].number or "Sing")

    def leans(self, key: str, word: Node) -> bool:
        """Not the letter in "plan A"."""
        before = word.before
        if key != "a" or before is None or before.tag == "PUNCT":
            return key in ARTICLES
        is_capital = word.written == "A" and not before.written.isupper()
        return not (is_capital or (before.key in self.labels and word.tag != "DET"))

    def fit(self, key: str, following: str) -> tuple[str, str]:
        is_vowel = self.language.articles.starts_with_vowel(following)
        return key if is_vowel is None else ARTICLES[is_vowel], following


def _is_past(verb: Node) -> bool:
    """For a verb that is spelt alike in both tenses. With no word of the past near it, a state holds now."""
    near = (*islice(verb.leftwards(), REACH), *islice(verb.rightwards(), REACH))
    if any(word.key in _OF_THE_PAST for word in near):
        return True
    return verb.key not in _STATES and verb.feats.get("Tense") == "Past"


def _contracted(host: str, clitic: Node, is_plural: bool) -> str:
    """The plural of "there's" is written out, unless the author contracted it."""
    if not is_plural:
        return f"{host}'s"
    if clitic.key != "'s":
        return host + clitic.key
    is_perfect = clitic.lemma == "have" or (clitic.after is not None and clitic.after.key == "been")
    return f"{host} {'have' if is_perfect else 'are'}"


RULES = EnglishRules

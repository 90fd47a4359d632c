"""Finds an English phrase's verb, which stands before it in "there are", "here is" and questions."""

from collections.abc import Sequence
from itertools import takewhile

from treeorder.grammar.links import PREDICATE
from treeorder.grammar.sentences.nodes import (
    NO_WORD,
    NOMINALS,
    NUMBER_NAMES,
    VERBS,
    Node,
    first_of,
    name_parts,
)
from treeorder.grammar.sentences.repair import words_before
from treeorder.grammar.sentences.rules import Group
from treeorder.lang.en.sentences.phrases import MEASURES, EnglishPhrases
from treeorder.lang.en.sentences.tags import LISTS

PAIRS = {word: pair for pair in LISTS.table["pairs"] for word in pair}


class EnglishClauses(EnglishPhrases):
    def precedes_verb(self, word: Node) -> bool:
        return word.tag == "ADV" and word.key not in LISTS.placeholders and word.key != "please"

    def shares_subject(self, first: Node, second: Node) -> bool:
        """A bare verb may be a command: "{n} files are missing, so upload them"."""
        return (second.key in PAIRS and second.key != "do") or (first.tag == "VERB" and first.lemma != "be")

    def is_inverted(self, verb: Node) -> bool:
        is_pronoun = verb.skip_right(_is_not).key in LISTS.subjects and verb.tag == "AUX"
        return is_pronoun or super().is_inverted(verb)

    def make_subject(self, noun: Node, verb: Node) -> None:
        """ "{names} are your guests". The other way is no rule: "the lights are the problem"."""
        head, words = verb.clause_head, verb.up_to(verb.clause_head)
        if head.tag == "NOUN" and verb.relation == "cop" and verb.place > noun.place and self.is_plural(head):
            is_counted = any(word.tag in ("", "NUM") for word in words)
            if any(word.is_determiner for word in words) and not is_counted:
                head.follows = noun, PREDICATE
        super().make_subject(noun, verb)

    def relative_of(self, group: Group) -> Node:
        """After a comma, "which is" may be about all that went before."""
        pronoun = super().relative_of(group)
        verb = self.next_verb(pronoun)
        is_remark = (pronoun.before.key, pronoun.key) == (",", "which") and verb.feats.get("Number") == "Sing"
        return pronoun if verb and not (is_remark or self.is_inverted(verb)) else NO_WORD

    def later_verb(self, group: Group) -> Node:
        verb, opener = super().later_verb(group), self.opener(group)
        is_bare = verb.key not in PAIRS and (opener.key in LISTS.before_bare_verbs or opener.tag == "AUX")
        # It may be the noun that is counted: "{n} commit behind".
        is_next = group.noun.is_number and verb is group.noun.after and verb.tag == "VERB"
        is_noun = is_next and verb.key not in PAIRS and verb.lemma not in LISTS.of_being
        return NO_WORD if is_bare or is_noun or _is_addressed(group, verb) else verb

    def earlier_verb(self, group: Group) -> Node:
        opener = self.opener(group)
        if opener.endings and opener.key in LISTS.auxiliaries:
            return opener  # The author left "is/are" open for what follows.
        words = [word for word in (opener, *opener.leftwards()) if not _is_adverb(word)]
        verb, host, earlier, *_ = *words, NO_WORD, NO_WORD, NO_WORD
        if verb.key == "there":  # "Are there", but not "they were there 2 times".
            return host if host.key in LISTS.auxiliaries and not _is_subject(earlier) else NO_WORD
        if verb.key in ("be", "been") and (there := first_of(w for w in words[:5] if w.key == "there")):
            # "There have been", "there seem to be", "have there been".
            return self.next_verb(there) or (there.before if there.before.is_finite else NO_WORD)
        if host.key == "there" and verb.key.removesuffix("s") in LISTS.of_being and not _is_subject(earlier):
            verb.retag("VERB")
            return verb
        if verb.key not in LISTS.auxiliaries or verb.tag not in VERBS:
            return NO_WORD
        is_placed = _holds_the_place(host, earlier, group) or _is_a_place(words[1:], group)
        return verb if (is_placed and verb.lemma == "be") or _is_question(verb, host, group) else NO_WORD


def _is_not(word: Node) -> bool:
    return word.key in ("not", "n't")


def _is_adverb(word: Node) -> bool:
    return _is_not(word) or (word.tag == "ADV" and word.key not in LISTS.placeholders | LISTS.questions)


def _is_subject(word: Node) -> bool:
    return word.key not in LISTS.questions and word.tag in (*NOMINALS, "PART")


def _holds_the_place(host: Node, earlier: Node, group: Group) -> bool:
    """True of "these are your 2 tickets"; not of "that is 2 dollars" or "the shops here are 2 miles away"."""
    if host.key in LISTS.placeholders:
        return host.relation == "expl" or not _is_subject(earlier)
    is_pointer = host.key in LISTS.pointers and not _is_subject(earlier)
    return is_pointer and bool(group.counts) and group.first.is_determiner


def _is_a_place(before: Sequence[Node], group: Group) -> bool:
    """True of "in your cart are 2 items"; not of "in the morning traffic is 5 minutes slower"."""
    match list(takewhile(lambda word: word.tag != "PUNCT", before)):
        case [noun, *modifiers, determiner, first] if first.tag == "ADP" and determiner.is_determiner:
            describe = (
                w.tag == "ADJ" or (w.key.endswith("ing") and w.key not in MEASURES) for w in modifiers
            )
            return noun.tag == "NOUN" and all(describe) and group.noun.lemma not in MEASURES
    return False


def _is_question(verb: Node, host: Node, group: Group) -> bool:
    """`host` is the word before the verb."""
    if group.last.after.tag == "CCONJ" or not any(word.key == "?" for word in verb.sentence[verb.place :]):
        return False
    if host.tag in ("PUNCT", "INTJ") or (host.tag == "CCONJ" and not host.before):
        return True
    if host.key in LISTS.questions:  # "Who has the {item}?" asks about its subject.
        return verb.lemma == "be" or verb.tag == "AUX"
    # "What time does" and "how long is", but not "how many are" or "which rooms are".
    asks = any(word.key in LISTS.questions for word in host.leftwards(2)) and verb.tag == "AUX"
    return asks and (verb.lemma == "do" or (host.tag not in NOMINALS and host.key != "many"))


def _is_addressed(group: Group, verb: Node) -> bool:
    """Whether a bare slot before a command is a person, or follows a greeting: "thanks {who} have fun"."""
    word, slot = group.noun, group.noun.slot
    is_bare = verb.key == verb.lemma and verb.key not in LISTS.auxiliaries
    may_command = is_bare or verb.key == "do" or (verb.key, verb.tag) == ("have", "VERB")
    if slot is None or group.first is not word or group.counts or group.is_sure or not may_command:
        return False
    name, before = "".join(name_parts(slot)[-1:]), words_before(word)
    if name.endswith("s") or name in NUMBER_NAMES:
        return False
    if not before or before[0].tag in ("SCONJ", "CCONJ", "ADV"):
        return name in LISTS.addressees
    return name in LISTS.addressees or before[-1].lemma == "thank" or not any(w.is_finite for w in before)

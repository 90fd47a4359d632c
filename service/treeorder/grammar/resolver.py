"""Spreads features along the links."""

from collections.abc import Mapping, Sequence

from treeorder.grammar.features import SURE, UNKNOWN, Agreement
from treeorder.grammar.links import ADJECTIVE, PREDICATE, PRONOUN, RELATIVE, VERB, Link, LinkRules, Links
from treeorder.grammar.syntax import Syntax

_NOMINAL_TAGS = frozenset({"NOUN", "PROPN", "PRON", "NUM", "DET", "SYM", "X", ""})
_ARGUMENTS = frozenset({"nsubj", "obj", "iobj", "obl", "nmod"})
_STANDING_FOR = (RELATIVE, PRONOUN)
NUMBER_PARTS = ("compound", "flat", "conj", "nummod", "nmod")
_CLAUSE = Agreement(number="Sing", person="3")
# A longer chain of links is a cycle, or no sentence.
_MOST_STEPS = 32


def number_text(syntax: Syntax, numeral: int) -> str:
    """Returns a number as it is to be read. One in words may come with its digits as its lemma."""
    lemma = syntax.tokens[numeral].lemma
    return lemma if lemma[:1].isdigit() else syntax.words[numeral]


class FeatureRules(LinkRules):
    """A language's hooks for resolving."""

    def inherent(self, resolver: "Resolver", index: int) -> Agreement:
        """Returns what the lexicon says of a word that has no link, before its count and stated features."""
        return UNKNOWN

    def category(self, syntax: Syntax, numeral: int) -> str:
        """Returns a count's plural category, or "" if it asks for nothing. Its last word decides."""
        places, noun, counts = syntax.places, syntax.heads[numeral], self.table.counts
        parts = [part for part in syntax.dependents(numeral, *NUMBER_PARTS) if places[part] < places[noun]]
        last = max([numeral, *(p for p in parts if syntax.tags[p] == "NUM")], key=places.__getitem__)
        text = number_text(syntax, last)
        category = counts.of_text(text)
        is_compound = parts or " " in text.strip() or len(syntax.dependents(noun, "nummod")) > 1
        return counts.categories[category].in_compound if is_compound else category

    def cases(self, resolver: "Resolver", index: int) -> Sequence[str]:
        """Returns the cases that a phrase's place allows, the likeliest first.

        A tree takes the first, and a sentence template the first that its written words fit.
        """
        return self.table.cases or ("",)

    def refine(self, resolver: "Resolver", index: int, found: Agreement) -> Agreement:
        """Has the last word on any word's features, for what no table can say."""
        return found

    def deciding_member(self, links: Links, members: Sequence[int], *, precedes: bool) -> int:
        """Returns the conjunct that a word agrees with, or -1 for all together. It `precedes` them or not."""
        syntax, table = links.syntax, self.table
        if table.alternative == "all" or not any(
            syntax.has_child(m, "cc", table.disjunctions) for m in members
        ):
            return -1
        return links.measured(members[0 if precedes or table.alternative == "first" else -1])

    def conjoin(self, members: Sequence[Agreement]) -> Agreement:
        """Returns the features of phrases that "and" joins: a plural, in the lowest of their persons."""
        gender, person, guessed, mixed = members[0].gender, "3", SURE, self.table.mixed_gender
        for member in members:
            if member.gender != gender:
                gender = mixed if mixed in (gender, member.gender) or (gender and member.gender) else ""
            person, guessed = min(person, member.person or "3"), max(guessed, member.guessed)
        if guessed != SURE and any(member.gender == mixed and member.guessed == SURE for member in members):
            guessed = SURE
        return Agreement(members[0].case, gender, "Plur", person, members[0].animate, "", "", guessed)


class Resolver:
    """Works out a word's features when they are first asked for. Asking heads first keeps each step short.

    `genders` has the speaker's under "1" and the listener's under "2".

    A tree's stated features outrank all others. For a parsed text, `given` has the features that values give
    to phrases, and the parser's features count only for what nothing else settles.
    """

    def __init__(
        self,
        links: Links,
        grammar: FeatureRules,
        genders: Mapping[str, str] | None = None,
        given: Mapping[int, Agreement] | None = None,
    ) -> None:
        self.links, self.syntax, self.grammar, self.given = links, links.syntax, grammar, given
        self._table, self._genders = grammar.table, genders
        self._phrases: dict[int, Agreement] = {}
        self._lists: dict[tuple[int, bool], Agreement] = {}
        self._depth = 0

    def own(self, index: int) -> Agreement:
        """Returns the features that a word shows."""
        phrase = self._phrases.get(index) or self.phrase(index)
        if not phrase.count or self.links.of[index]:
            return phrase
        own = self._table.counts.of_noun(phrase)
        return own if own is phrase else self.stating(index, own)

    def phrase(self, index: int) -> Agreement:
        """Returns the features of the phrase that a word heads, which others agree with."""
        found = self._phrases.get(index)
        if found is None:
            if self._depth > _MOST_STEPS:
                return UNKNOWN
            self._depth += 1
            self._phrases[index] = UNKNOWN
            link = self.links.of[index]
            found = self._of_follower(index, link) if link else self._of_head(index)
            found = self._phrases[index] = self.grammar.refine(self, index, found)
            self._depth -= 1
        return found

    def with_conjuncts(self, first: int, follower: int) -> Agreement:
        """Returns what a phrase and its conjuncts together ask of a verb or a predicate."""
        syntax = self.syntax
        if syntax.relations[first] == "csubj":
            return _CLAUSE
        if syntax.child(first, "conj") < 0:
            return self.phrase(first)
        key = first, syntax.places[follower] < syntax.places[first]
        if key not in self._lists:
            members = sorted([first, *syntax.dependents(first, "conj")], key=syntax.places.__getitem__)
            deciding = self.grammar.deciding_member(self.links, members, precedes=key[1])
            self._lists[key] = (
                self.phrase(deciding) if deciding >= 0 else self.grammar.conjoin([*map(self.phrase, members)])
            )
        return self._lists[key]

    def category(self, noun: int) -> str:
        """Returns the plural category of the number that counts a noun, or ""."""
        given, numeral = self.given, self.links.counts.get(noun, -1)
        if given and noun in given and given[noun].count:
            return given[noun].count
        if numeral < 0 or (given and numeral in given):
            return ""
        return self.grammar.category(self.syntax, numeral)

    def is_idle_article(self, index: int) -> bool:
        """Returns whether a word is an article with no form in its noun's number: the "a" of "a tickets".

        That of "a few days" or "a good 20 miles" goes with the quantity.
        """
        syntax, table, noun = self.syntax, self._table, self.syntax.heads[index]
        if syntax.relations[index] != "det" or syntax.keys[index] not in table.singular_articles:
            return False
        is_common = syntax.tags[noun] == "NOUN" or (
            "Number" in syntax.feats[noun] and not syntax.tokens[noun].upos
        )
        if not is_common or syntax.feats[index].get("Number") == "Sing" or syntax.child(noun, "nummod") >= 0:
            return False
        is_quantified = any(syntax.keys[each] in table.quantities for each in (noun, *syntax.children[noun]))
        return not (is_quantified or self.links.of[noun]) and self.phrase(noun).number == "Plur"

    def stating(self, index: int, found: Agreement) -> Agreement:
        """Returns the features, with those that a word of a tree states in their place."""
        feats = self.syntax.feats[index]
        return found.stating(feats, self._table.values) if feats and self.given is None else found

    def _of_head(self, index: int) -> Agreement:
        syntax, given = self.syntax, self.given
        if given is None:
            found = self.grammar.inherent(self, index)
            if syntax.relations[index] == "nmod" or syntax.keys[index] in self._table.selectors:
                found = self._in_partitive(index, found)
        elif index in given:
            found = given[index].but(person=given[index].person or "3")
        else:
            found = self._as_parsed(index)
        if given or syntax.children[index]:
            found = self._quantified(index, found)
        found = self.stating(index, found)
        if self._genders:
            found = self._with_speaker(index, found)
        if found.case or not self._table.cases:
            return found
        is_nominal = syntax.tags[index] in _NOMINAL_TAGS or syntax.relations[index] in _ARGUMENTS
        return found.but(case=self.grammar.cases(self, index)[0]) if is_nominal else found

    def _in_partitive(self, index: int, found: Agreement) -> Agreement:
        """The "une" of "une des chambres" has the gender of its whole. That of "2 millions de" is plural."""
        syntax, table = self.syntax, self._table
        if syntax.keys[index] in table.selectors and (whole := self.links.whole(index)) >= 0:
            among = self.phrase(whole)
            if among.gender and among.number == "Plur" and syntax.tags[whole] != "ADJ":
                return found.but(gender=among.gender, animate=among.animate, guessed=among.guessed)
        head = syntax.heads[index]
        if head >= 0 and syntax.keys[head] in table.collectives and self.links.whole(head) == index:
            is_bare = syntax.tags[index] == "NOUN" and syntax.keys[index] and syntax.child(index, "det") < 0
            return found.but(number="Plur") if is_bare else found
        return found

    def _as_parsed(self, index: int) -> Agreement:
        """The lexicon knows a noun's gender better than the parser does."""
        own = self.grammar.inherent(self, index)
        parsed = own.stating(self.syntax.feats[index], self._table.values).but(case=own.case)
        is_known = own.gender and own.guessed == SURE and self.syntax.tags[index] == "NOUN"
        return parsed.but(gender=own.gender, animate=own.animate) if is_known else parsed

    def _quantified(self, index: int, found: Agreement) -> Agreement:
        """Adds what a noun's count and modifiers say of it."""
        syntax, table, relations = self.syntax, self._table, self.syntax.relations
        for child in syntax.children[index]:
            if relations[child] == "det" or relations[child] == "amod":
                stated = self.stating(child, found)
                found = stated if stated.person == found.person else stated.but(person=found.person)
                if syntax.keys[child] in table.plural_modifiers:
                    found = table.counts.counted(found, table.counts.several)
        category = self.category(index) if self.given or index in self.links.counts else ""
        return table.counts.counted(found, category) if category else found

    def _with_speaker(self, index: int, found: Agreement) -> Agreement:
        syntax = self.syntax
        is_addressed = syntax.relations[index] == "vocative" and syntax.tags[index] in ("PROPN", "")
        person = "2" if is_addressed or syntax.keys[index] in self._table.listeners else found.person
        gender = self._genders and self._genders.get(person)
        is_stated = self.given is None and "Gender" in syntax.feats[index]
        is_one = found.number != "Plur" or person == "2"
        return found.but(gender=gender, guessed=SURE) if gender and is_one and not is_stated else found

    def _of_follower(self, index: int, link: Link) -> Agreement:
        (source, kind), table, places = link, self._table, self.syntax.places
        if kind in (VERB, PREDICATE):
            whole = self.with_conjuncts(source, index)
        else:
            whole = self._phrases.get(source) or self.phrase(source)
        is_counted = whole.count and kind == ADJECTIVE
        if is_counted and places[self.links.counts.get(source, source)] < places[index] < places[source]:
            whole = table.counts.of_between(whole)
        found = self.stating(index, table.passed(whole, kind))
        if kind not in _STANDING_FOR:
            return found
        # A pronoun has a place of its own, and nothing counts it.
        return found.but(case=found.case or self.grammar.cases(self, index)[0], count="")

"""What the sentence templates of French, Spanish and Portuguese share: pronouns, forms and fusion."""

from collections.abc import Sequence

from treeorder.grammar.links import DETERMINER, PREDICATE, PRONOUN, RELATIVE
from treeorder.grammar.sentences.nodes import NO_WORD, VERBS, Node, fold
from treeorder.grammar.sentences.rules import NOUN, Group, Reading
from treeorder.lang.romance.phrases import Row
from treeorder.lang.romance.sentences.clauses import RomanceClauses
from treeorder.lang.romance.sentences.phrases import takes_object
from treeorder.lang.romance.sentences.written import by_row


class RomanceRules(RomanceClauses):
    def is_anaphor(self, word: Node) -> bool:
        """Not a dummy, nor a part of "uno de ellos" or "supprimez-les tous"."""
        before, near = word.before, (word.before, *word.rightwards(3))
        if word.tag != "PRON" or not self.pronoun_row(word):
            return False
        if any(each.key in self.lists.wholes and not each.after.is_determiner for each in near):
            return False
        if before.tag == "ADP" and word.key not in self.lists.clitics:
            return before.before.tag not in ("PRON", "NUM", "DET", "ADP", "") and before.key != "entre"
        if word.key in self.lists.subjects:
            return not _is_enclitic(word)
        verb = self.host(word)
        return bool(verb) and self.lists.no_antecedent.isdisjoint((verb.lemma, verb.clause_head.lemma))

    def host(self, pronoun: Node) -> Node:
        """Returns the verb that an object pronoun leans on."""
        verb = pronoun.skip_right(self.precedes_verb)
        return pronoun.before if _is_enclitic(pronoun) else verb if verb.tag in VERBS else NO_WORD

    def attach_clause(self, group: Group) -> None:
        word = group.noun
        verb = NO_WORD if word.dependents("case") or _is_enclitic(word) else self.next_verb(word)
        if word.slot or group.counts:
            super().attach_clause(group)
        elif verb and word.key in self.lists.subjects:
            self.make_subject(word, verb)
        elif verb and word.key in self.lists.clitics:
            word.attach(verb.clause_head, "obj")
        elif word.relation == "nsubj":
            word.deprel = "dep"

    def pronoun_row(self, word: Node) -> Row | None:
        return self.written.pronouns.get(fold(word.written))

    def may_mean(self, pronoun: Node, noun: Node) -> bool | None:
        """A pronoun stands for no bare complement such as the "passe" of "mot de passe".

        Nor is it the object in its noun's own relative clause: "{n} formularios que lo configuran".
        """
        is_vague = fold(pronoun.written).endswith("s") if noun.slot else not self.is_plural(noun)
        is_bare = is_vague and noun.before.tag == "ADP" and noun.tag != "PROPN"
        opener = pronoun.skip_left(self.precedes_verb)
        is_relative = opener.key in self.lists.relatives and opener.before in (
            noun,
            *self.adjectives_after(noun),
        )
        return False if is_bare or is_relative else super().may_mean(pronoun, noun)

    def analyse(self, word: Node, kind: str) -> Sequence[Reading]:
        if kind == DETERMINER or word.key in self.lists.which or (kind == PREDICATE and self.points(word)):
            return self.written.determiner(word)
        if word.is_finite:
            return self.verb_readings(word)
        if kind in (PRONOUN, RELATIVE):
            row = self.pronoun_row(word)
        else:
            row = self.written.counted(word) if kind == NOUN else self.phrases.adjective(word.key)
        if row and word.relation == "amod" and word.place < word.head.place:
            row = [self.language.shorten(form, "ADJ", "") for form in row]
        return [by_row(row)] if row and (kind == NOUN or word.key not in self.lists.never_agreeing) else []

    def verb_readings(self, verb: Node) -> list[Reading]:
        """Right after its noun and with no object, it may be an adjective: "{n} fichier joint"."""
        found, before = (
            self.written.conjugated(verb),
            verb.skip_left(lambda word: word.tag == "ADV" and word.key not in ("ne", "n'")),
        )
        may_describe = before.tag in ("NOUN", "ADJ", "") and not (
            takes_object(verb) or verb.relation == "aux"
        )
        rows = found and found.row, self.phrases.adjective(verb.key) if may_describe else None
        return [by_row(row) for row in rows if row]

    def has_article(self, text: str) -> bool:
        return fold(text[:8]).replace("'", "' ").partition(" ")[0] in self.written.determiners

    def fit(self, key: str, following: str) -> tuple[str, str]:
        """A preposition fuses with the article that a value starts with."""
        language = self.language
        article, _, rest = following.partition(" ")
        fused = language.contractions.get(f"{key} {language.fusing_article(article, rest)}")
        word = fold(rest.partition(" ")[0])
        # Before a verb it is a pronoun: "merci de le confirmer".
        is_verb = (
            rest[:1].islower() and language.tag_of(word) == "VERB" and not language.lexicon.is_noun(word)
        )
        return (fused, rest) if fused and word and not is_verb else (key, following)


def _is_enclitic(pronoun: Node) -> bool:
    return pronoun.is_joined and not pronoun.before.key.endswith("'")

"""Cuts sentences down to what interfaces say and treebanks lack: "3 files deleted", "Delete file?"."""

from collections.abc import Iterator, Sequence
from random import Random

from treeorder_export.parse.examples import Example, Word
from treeorder_export.parse.trees import attached, children_of, picked, root_of, subtree, without

_LONGEST = 12
_ENDINGS = {"": 60, ".": 22, "?": 8, "…": 3, "...": 3, ":": 2, "!": 2}
_OF_A_PHRASE = ("det", "amod", "nummod", "nmod", "compound", "flat", "case", "acl", "conj")
_OF_A_PREDICATE = ("obl", "iobj", "xcomp", "compound")
_AGREEING = ("det", "amod")
_SMALL_WORDS = ("ADP", "DET", "CCONJ", "PART")
_CAPITAL_NOUNS = ("de",)
_TITLE_CASE = ("en", "pt", "es")
_NOUN_HEADS_A_REPORT = ("fr", "es", "pt")  # "3 fichiers supprimés" is a noun phrase
_PREDICATE_MAY_LEAD = ("ru",)  # "Удалено 3 файла"
_NUMBER_GOVERNS = ("ru",)  # "5 файлов" is in the genitive
_COMMAND_TAGS = {"en": "VERB Mood=Imp VerbForm=Fin"}  # elsewhere it stays an infinitive


class Fragments:
    def __init__(self, examples: Sequence[Example], language: str, number_tag: str, random: Random) -> None:
        """`number_tag` is the tag of a count that a sentence did not have."""
        self._language, self._number_tag, self._random = language, number_tag, random
        self._nominatives = {w.form.lower() for words in examples for w in words if "Case=Nom" in w.tag}
        plurals = {w.form.lower() for words in examples for w in words if _is_plural_noun(w)}
        self._countable_stems = {form[: len(form) - ending] for form in plurals for ending in range(3)}
        self._phrases: list[Example] = []
        self._adverbials: list[Example] = []
        self._genitives: list[Example] = []
        self._commands: list[tuple[Example, Example, bool]] = []
        self._reports: list[tuple[Example, Example]] = []
        for example in examples:
            self._collect(self._uncapitalised(example))

    def make(self, count: int) -> Iterator[Example]:
        """A kind that the sentences give nothing for is left out."""
        kinds = [
            (self._phrase, 22 * bool(self._phrases)),
            (self._adverbial, 8 * bool(self._adverbials)),
            (self._label, 12 * bool(self._phrases)),
            (self._command, 30 * bool(self._commands)),
            (self._report, 28 * bool(self._reports)),
        ]
        makers, weights = zip(*kinds, strict=True)
        for make in self._random.choices(makers, weights, k=count) if any(weights) else ():
            yield self._dressed(make())

    def _uncapitalised(self, example: Example) -> Example:
        first = example[0]
        own = first.upos == "PROPN" or (first.upos == "NOUN" and self._language in _CAPITAL_NOUNS)
        return example if own else [first._replace(form=first.form.lower()), *example[1:]]

    def _collect(self, example: Example) -> None:
        children = children_of(example)
        nouns = {
            place: phrase
            for place, word in enumerate(example, 1)
            if word.upos == "NOUN" and (phrase := _noun_phrase(example, children, place))
        }
        for place, phrase in nouns.items():
            word = example[place - 1]
            if _has_adposition(phrase):
                self._adverbials.append(phrase)
                continue
            if nominative := self._as_nominative(phrase):
                self._phrases.append(nominative)
            elif self._language in _NUMBER_GOVERNS and _is_countable_genitive(phrase):
                self._genitives.append(phrase)
            if word.head and word.relation.startswith(("obj", "nsubj")):
                self._collect_clause(example, children, place, phrase)

    def _collect_clause(
        self, example: Example, children: list[list[int]], noun: int, phrase: Example
    ) -> None:
        head = example[noun - 1].head
        verb, relation = example[head - 1], example[noun - 1].relation
        predicate = self._predicate(example, children, head)
        if len(predicate) + len(phrase) > _LONGEST:
            return
        if relation == "obj" and verb.upos == "VERB" and "VerbForm=Inf" in verb.tag:
            self._commands.append((predicate, phrase, noun < head))
        # Where a participle agrees, that of "j'ai lu les pages" does not fit its object.
        fits = relation != "obj" or self._language not in _NOUN_HEADS_A_REPORT
        if fits and _is_state(example, children, noun) and (subject := self._as_nominative(phrase)):
            self._reports.append((predicate, subject))

    def _predicate(self, example: Example, children: list[list[int]], head: int) -> Example:
        """Without its subject, object, auxiliaries and pronouns."""
        places = [head]
        for child in children[head]:
            word = example[child - 1]
            adverb = word.relation == "advmod" and child == head - 1 and word.form.isalpha()
            wanted = adverb or (word.relation.startswith(_OF_A_PREDICATE) and word.upos != "PRON")
            if wanted and (word.relation.startswith("compound") or self._chance(0.6)):
                places += subtree(children, child)
        return picked(example, sorted(places))

    def _as_nominative(self, phrase: Example) -> Example | None:
        """The phrase as a subject, if it is written like one."""
        root = root_of(phrase)
        words = list(phrase)
        for at, word in enumerate(phrase):
            if at + 1 == root or (word.head == root and word.relation.startswith(_AGREEING)):
                words[at] = word._replace(tag=word.tag.replace("Case=Acc", "Case=Nom"))
                if "Case=" in word.tag and "Case=Nom" not in words[at].tag:
                    return None
                if words[at] != word and word.form.lower() not in self._nominatives:
                    return None
        return words

    def _phrase(self) -> Example:
        return self._counted(self._random.choice(self._phrases))

    def _adverbial(self) -> Example:
        return self._counted(self._random.choice(self._adverbials))

    def _label(self) -> Example:
        """As in "Files: 3", "Files (3)" and "Backup (3 files)"."""
        name = _without_article(self._random.choice(self._phrases))
        if self._reports and self._chance(0.25):
            name = self._report()
        value = self._phrase() if self._chance(0.5) else [self._number(5)]
        marks = self._random.choice([":", "()"])
        value = attached(value, _mark(marks[0]), "punct", 0)
        if marks[1:]:
            value = attached(value, _mark(marks[1]), "punct", len(value))
        return attached(name, value, "appos", len(name))

    def _command(self) -> Example:
        predicate, thing, verb_last = self._random.choice(self._commands)
        if tag := _COMMAND_TAGS.get(self._language):
            predicate = [word if word.head else word._replace(tag=tag) for word in predicate]
        return attached(predicate, self._counted(thing), "obj", 0 if verb_last else root_of(predicate))

    def _report(self) -> Example:
        predicate, subject = self._random.choice(self._reports)
        state = predicate[root_of(predicate) - 1]
        if self._chance(0.06):
            subject = [self._number(1 if "Number=Sing" in state.tag else 5)]
        else:
            # A governing number leaves its predicate neuter or plural.
            subject = self._counted(subject, "Gender=Neut" in state.tag or "Number=Plur" in state.tag)
        if self._language in _NOUN_HEADS_A_REPORT:
            return attached(subject, predicate, "acl" if state.upos == "VERB" else "amod", len(subject))
        leads = self._language in _PREDICATE_MAY_LEAD and self._chance(0.6)
        relation = "nsubj:pass" if state.upos == "VERB" else "nsubj"
        return attached(predicate, subject, relation, root_of(predicate) if leads else 0)

    def _counted(self, phrase: Example, may_govern: bool = True) -> Example:
        """Mostly with a count in place of its article; else with no article, or as it was."""
        if self._chance(0.15):
            return phrase
        bare = _without_article(phrase)
        root = root_of(bare)
        fixed = any(w.head == root and w.relation.startswith(("det", "nummod", "nmod:poss")) for w in bare)
        if fixed or self._chance(0.25):
            return bare
        noun = bare[root - 1]
        direct = "Case=Nom" in noun.tag or "Case=Acc" in noun.tag
        if self._genitives and direct and (_is_plural_noun(noun) or self._chance(0.3)):
            return self._governed() if may_govern and not _has_adposition(bare) else bare
        return self._with_number(bare)

    def _governed(self) -> Example:
        phrase = self._random.choice(self._genitives)
        number = self._number(5 if _is_plural_noun(phrase[root_of(phrase) - 1]) else 2)
        return attached(phrase, [number], "nummod:gov", 0)

    def _with_number(self, phrase: Example) -> Example:
        """Only if the sentences seem to have its noun in the plural."""
        root = root_of(phrase)
        noun = phrase[root - 1]
        if self._countable_stems.isdisjoint((noun.form.lower(), noun.form.lower()[:-1])):
            return phrase
        adpositions = [at for at, word in enumerate(phrase[:root], 1) if word.relation in ("case", "fixed")]
        number = self._number(5 if _is_plural_noun(noun) else 1)
        return attached(phrase, [number], "nummod", max(adpositions, default=0))

    def _number(self, least: int) -> Word:
        """1, 2 to 4, or 5 to 20, as languages' plural rules part them."""
        most = {1: 1, 2: 4, 5: 20}[least]
        return Word(str(self._random.randint(least, most)), self._number_tag, 0, "root")

    def _dressed(self, words: Example) -> Example:
        """With capitals, and perhaps a final mark."""
        title = self._language in _TITLE_CASE and self._chance(0.08)
        words = [
            word._replace(form=word.form[:1].upper() + word.form[1:])
            if (title and word.upos not in _SMALL_WORDS) or (at == 0 and self._chance(0.88))
            else word
            for at, word in enumerate(words)
        ]
        [ending] = self._random.choices(list(_ENDINGS), list(_ENDINGS.values()))
        if ending == "?" and self._language == "es":
            words = attached(words, _mark("¿"), "punct", 0)
        return attached(words, _mark(ending), "punct", len(words)) if ending else words

    def _chance(self, share: float) -> bool:
        return self._random.random() < share


def _noun_phrase(example: Example, children: list[list[int]], noun: int) -> Example | None:
    """None for one that is long, scattered or a question's, or is only a part of a phrase."""
    word = example[noun - 1]
    if word.relation.startswith(("compound", "flat", "fixed", "nmod:poss")):
        return None
    own = [child for child in children[noun] if example[child - 1].relation.startswith(_OF_A_PHRASE)]
    places = sorted([noun, *(place for child in own for place in subtree(children, child))])
    if len(places) > _LONGEST or places[-1] - places[0] >= len(places):
        return None
    phrase = picked(example, places)
    return None if any("PronType=Int" in w.tag and "Rel" not in w.tag for w in phrase) else phrase


def _is_state(example: Example, children: list[list[int]], noun: int) -> bool:
    """Whether the noun's head, alone, says what became of it or what it is like."""
    word = example[noun - 1]
    head = example[word.head - 1]
    if any(example[child - 1].relation == "xcomp" for child in children[word.head]):
        return False
    if head.upos == "ADJ":
        # One that is declined, as in "ситуация неустойчивая", would read as a phrase.
        return word.relation != "obj" and "Degree=Cmp" not in head.tag and "Case=" not in head.tag
    if head.upos != "VERB" or "VerbForm=Part" not in head.tag or "Tense=Pres" in head.tag:
        return False
    helped = any(example[child - 1].upos == "AUX" for child in children[word.head])
    return word.relation == "nsubj:pass" or (word.relation == "obj" and helped)


def _is_countable_genitive(phrase: Example) -> bool:
    root = root_of(phrase)
    own = [word.relation for word in phrase if word.head == root]
    noun = phrase[root - 1].tag
    # After 2 to 4 the noun is singular, but its adjectives are not.
    barred = ("det", "nummod") if "Number=Plur" in noun else ("det", "nummod", "amod", "acl")
    return "Case=Gen" in noun and not any(relation.startswith(barred) for relation in own)


def _is_plural_noun(word: Word) -> bool:
    return word.upos == "NOUN" and "Number=Plur" in word.tag


def _has_adposition(phrase: Example) -> bool:
    root = root_of(phrase)
    return any(word.head == root and word.relation == "case" for word in phrase)


def _without_article(phrase: Example) -> Example:
    root, children = root_of(phrase), children_of(phrase)
    articles = {child for child in children[root] if "PronType=Art" in phrase[child - 1].tag}
    return without(phrase, {place for article in articles for place in subtree(children, article)})


def _mark(form: str) -> Example:
    return [Word(form, "PUNCT", 0, "root")]

"""Learns how Korean morphemes fuse: a list of junctions, from broad contexts to their narrow exceptions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from treeorder.lang.ko import ANY_ONSET, Korean, contexts, double_l
from treeorder.lang.ko.hangul import is_syllable, join_plainly, with_onset_of
from treeorder.words.tables import Tables
from treeorder.words.user_lexicon import UserLexicon
from treeorder_export.treebank import Reference
from treeorder_export.words.evidence import Lessons, commonest, is_standard
from treeorder_export.words.recipe import WordsRecipe

_MOST_MORPHEMES = 8
_LONGEST_OUTCOME = 3
_LEVELS = 4
# Endings that start so often change their stem, so one sighting is no slip.
_CHANGING = "아어았었ㄴㄹㅁㅂ"


class Junction(NamedTuple):
    """`word` is fused so far; its last syllable and the morpheme's first become `outcome`."""

    word: str
    morpheme: str
    outcome: str


def learn(references: Sequence[Reference], language: type[Korean], recipe: WordsRecipe) -> Lessons:
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for reference in references:
        for token, form in zip(reference.tree.tokens, reference.forms, strict=True):
            if is_standard(token) and "+" in token.lemma.strip("+"):
                seen[token.lemma][form] += 1
    forms = {lemma: commonest(counts) for lemma, counts in sorted(seen.items())}
    aligned = {lemma: align(lemma, form) for lemma, form in forms.items()}
    rules = _learn_junctions([junction for found in aligned.values() for junction in found or ()], language)
    fuser = language(Tables(maps={"junctions": rules}), UserLexicon())
    # One sighting that no sound change explains is more likely a slip than a word.
    exceptions = {
        lemma: form
        for lemma, form in forms.items()
        if fuser.fuse(lemma) != form and (aligned[lemma] is not None or seen[lemma][form] > 1)
    }
    return Lessons(Tables(forms={"": exceptions}, maps={"junctions": rules}), [])


def align(lemma: str, form: str) -> list[Junction] | None:
    """The junctions that turn the morphemes into the form with the fewest changes, made as late as can be."""
    first, *morphemes = lemma.split("+")
    if not first or "" in morphemes or len(morphemes) > _MOST_MORPHEMES:
        return None
    paths: dict[str, tuple[int, list[Junction]]] = {first: (0, [])}
    for morpheme in morphemes:
        longer: dict[str, tuple[int, list[Junction]]] = {}
        for fused, (changes, path) in paths.items():
            word = double_l(fused, morpheme)
            start, plain = len(word) - 1, join_plainly(word[-1], morpheme[0])
            written = [form[start : start + size] for size in range(1, _LONGEST_OUTCOME + 1)]
            for outcome in filter(None, (plain, *written)):
                grown, cost = word[:-1] + outcome + morpheme[1:], changes + (outcome != plain)
                if form.startswith(grown[:-1]) and (grown not in longer or cost < longer[grown][0]):
                    longer[grown] = cost, [*path, Junction(word, morpheme, outcome)]
        paths = longer
    return paths[form][1] if form in paths else None


def _learn_junctions(junctions: Sequence[Junction], language: type[Korean]) -> dict[str, str]:
    """Keeps a context only where its commonest outcome is right more often than the broader rules are."""
    rules: dict[str, str] = {}
    described = [(junction, contexts(junction.word, junction.morpheme)) for junction in junctions]
    for level in reversed(range(_LEVELS)):
        broader = language(Tables(maps={"junctions": dict(rules)}), UserLexicon())
        outcomes: dict[str, Counter[str]] = defaultdict(Counter)
        already_right: Counter[str] = Counter()
        for (word, morpheme, outcome), known in described:
            if level < len(known):
                context = known[level]
                already_right[context] += broader.junction(known, word[-1], morpheme[0]) == outcome
                if context[0] == ANY_ONSET and level == _LEVELS - 1:
                    if not is_syllable(outcome[0]) or with_onset_of(word[-1], outcome[0]) != outcome[0]:
                        continue
                    outcome = ANY_ONSET + with_onset_of("아", outcome[0]) + outcome[1:]
                outcomes[context][outcome] += 1
        for context, counts in sorted(outcomes.items()):
            best = commonest(counts)
            is_attested = counts[best] > 1 or (context.partition("+")[2][:1] in _CHANGING and len(best) < 3)
            if counts[best] > already_right[context] and is_attested:
                rules[context] = best
    return rules

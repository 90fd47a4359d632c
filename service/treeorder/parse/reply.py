"""What `Realizer.parse` answers."""

from collections.abc import Sequence
from typing import NamedTuple

from treeorder.errors import TreeOrderError
from treeorder.parse.brackets import root_node
from treeorder.parse.mending import MendedTree, Write
from treeorder.parse.model import ParsedSentence
from treeorder.parse.schema import MOST_SHORTENED_WORDS, ParseBody, ReplySentence
from treeorder.parse.sketch import Realize, Sketch
from treeorder.parse.written import as_conllu, with_emoji


class Replier(NamedTuple):
    language: str
    inflects: bool
    write: Write
    realize: Realize

    def sentences(self, parsed: Sequence[ParsedSentence], body: ParseBody) -> list[ReplySentence]:
        sentences = with_emoji(parsed, body.text)
        if body.short and (words := sum(len(each.words) for each in sentences)) > MOST_SHORTENED_WORDS:
            message = f"the text has {words:,} words; the limit for short brackets is {MOST_SHORTENED_WORDS}"
            raise TreeOrderError("text_too_long", message)
        return [self._sentence(sentence, body) for sentence in sentences]

    def sketch(self, tree: MendedTree) -> Sketch:
        wanted = tree.spell_out(self.write)
        return Sketch(tree.request()["tokens"], wanted, self.realize)

    def _sentence(self, sentence: ParsedSentence, body: ParseBody) -> ReplySentence:
        tree = MendedTree(sentence, body.text, self.language, body.pin)
        if self.inflects:
            tree.mend(self.write)
        request, words = tree.request(), tree.words()
        if body.short:
            free = MendedTree(sentence, body.text, self.language) if body.pin else tree
            brackets = self.sketch(free).brackets(0)
        else:
            brackets = root_node(request["tokens"], hints=body.pin).write()
        return ReplySentence(
            text=as_conllu(sentence, body.text).written(),
            start=sentence.start,
            end=sentence.end,
            confidence=round(sentence.confidence, 4),
            request=request,
            brackets=brackets,
            words=words,
        )

"""The pipeline: sentences of a corpus in, trusted trees out as CoNLL-U."""

import hashlib
import json
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from treeorder.parse.model import Text
from treeorder.parse.pipeline import Pipeline
from treeorder.parse.tokeniser import Token
from treeorder.parse.written import as_conllu
from treeorder.readers.conllu import write_sentence
from treeorder_export.parse.corpora import find_files, read_prose
from treeorder_export.parse.exclusion import normalise
from treeorder_export.parse.recipe import Corpus, Selection
from treeorder_export.parse.trust import Parse, Trust, confidence

SOURCES = "sources.json"
_CHUNK_SENTENCES = 4000
_TEXT_LINE = re.compile(r"^# text = (.*)", re.MULTILINE)
_WORD_LINE = re.compile(r"^\d+\t", re.MULTILINE)

log = logging.getLogger(__name__)


class _Candidate(NamedTuple):
    text: str
    tokens: list[Token]
    words: list[str]


@dataclass(frozen=True)
class Harvester:
    """`identity` names the parser, so that trees from another are known to be stale."""

    pipeline: Pipeline
    identity: str
    trust: Trust
    selection: Selection
    excluded: frozenset[str]

    def harvest(self, corpora: Sequence[Corpus], text: Path, out: Path) -> None:
        """Writes NAME.conllu for each corpus in turn, unless it is up to date, and `sources.json`."""
        seen = set(self.excluded)
        stamp = _digest(self.identity, self.selection.model_dump_json(), *sorted(self.excluded))
        sources = []
        for corpus in corpora:
            # Chained, since earlier corpora decide which sentences are duplicates.
            files = [f"{path.name} {path.stat().st_size}" for path in find_files(corpus, text)]
            stamp = _digest(stamp, corpus.model_dump_json(exclude={"licence", "credit"}), *files)
            path = out / f"{corpus.name}.conllu"
            header = f"# harvest = {stamp}\n"
            if not _starts_with(path, header):
                part = path.with_suffix(".part")
                with part.open("w", encoding="utf-8") as file:
                    file.write(header)
                    file.writelines(self._trees(corpus, self._candidates(corpus, text, set(seen))))
                part.replace(path)
            written = path.read_text(encoding="utf-8")
            texts, words = _TEXT_LINE.findall(written), len(_WORD_LINE.findall(written))
            seen.update(map(normalise, texts))
            credit = corpus.model_dump(include={"name", "licence", "credit"})
            sources.append(credit | {"sentences": len(texts), "words": words})
            (out / SOURCES).write_text(json.dumps(sources, indent=2) + "\n", encoding="utf-8")
            log.info("%s: %d sentences, %d words", corpus.name, len(texts), words)

    def _candidates(self, corpus: Corpus, text: Path, seen: set[str]) -> Iterator[_Candidate]:
        for sentence in read_prose(corpus, text, self.pipeline.tokeniser):
            key = normalise(sentence)
            if key not in seen:
                seen.add(key)
                tokens = self.pipeline.tokeniser.tokens(Text(sentence))
                words = [word.form for token in tokens for word in token.words]
                if self.selection.shortest <= len(words) <= self.selection.longest:
                    yield _Candidate(sentence, tokens, words)

    def _trees(self, corpus: Corpus, candidates: Iterator[_Candidate]) -> Iterator[str]:
        room, number = corpus.most_words, 0
        # Chunks shrink near the cap, so that little is parsed in vain.
        while chunk := list(islice(candidates, min(_CHUNK_SENTENCES, 100 + room // 20))):
            parses = self.pipeline.annotator.annotate([candidate.words for candidate in chunk])
            for candidate, parse in zip(chunk, parses, strict=True):
                if self.trust.keeps(parse):
                    room, number = room - len(candidate.words), number + 1
                    if room < 0:
                        return
                    yield self._conllu(f"{corpus.name}-{number}", candidate, parse)

    def _conllu(self, name: str, candidate: _Candidate, parse: Parse) -> str:
        rows, multiwords, *_ = as_conllu(self.pipeline.sentence(candidate.tokens, parse), candidate.text)
        return write_sentence(
            rows, multiwords, sent_id=name, text=candidate.text, confidence=f"{confidence(parse):.3f}"
        )


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]


def _starts_with(path: Path, header: str) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.readline().rstrip() == header.encode().rstrip()

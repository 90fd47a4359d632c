"""Trains the small parser, and adds it to a bundle."""

import json
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from treeorder.bundle import Bundle
from treeorder.errors import TreeOrderError
from treeorder.parse.parser import ARRAYS, GRAPH, PARSER, TABLES, Parser
from treeorder_export.corpus import describe_data
from treeorder_export.packing import seal
from treeorder_export.parse.examples import example_of
from treeorder_export.parse.graph import parser_graph
from treeorder_export.parse.lemmas import learn_lemmatiser
from treeorder_export.parse.network import Network
from treeorder_export.parse.scoring import annotate, score_trees
from treeorder_export.parse.small_encoder import SmallEncoder, small_network
from treeorder_export.parse.sources import Treebank, files_of, read_part, read_training
from treeorder_export.parse.tokens import learn_tokeniser
from treeorder_export.parse.trainer import Course, Portion, Trainer
from treeorder_export.privacy import without_folders
from treeorder_export.recipe import ParserSettings, Recipe

log = logging.getLogger(__name__)


def add_parser(recipe: Recipe, data: Path, run: Path, folder: Path) -> Bundle:
    """Trains the recipe's parser in `run`, and adds it to the bundle in `folder`."""
    if (language := Bundle.open(folder).language) != recipe.language:
        message = f"{folder} is a bundle for {language}, and the recipe is for {recipe.language}"
        raise TreeOrderError("bad_recipe", message)
    settings = recipe.parser or ParserSettings()
    treebanks = read_training(recipe, settings, data)
    dev = read_part(recipe.dev, data, "dev")
    portions = [Portion([example_of(s, language) for s in each.sentences], each.share) for each in treebanks]
    network = small_network(
        [example for each in portions for example in each.examples], settings, recipe.seed
    )
    course = Course(
        recipe.seed,
        settings.epochs,
        settings.batch_words,
        settings.learning_rate,
        settings.slots,
        settings.restart,
        fragments=settings.fragments,
        language=language,
    )
    Trainer(network, portions, course).train(run, settings.model_dump_json())

    write_parser(network, treebanks, settings, folder)
    bundle = Bundle.open(folder)
    described = bundle.manifest[PARSER]
    if dev:
        pipeline = Parser(bundle).pipeline
        names = [Path(file).name for file in files_of(recipe.dev)]
        scores = score_trees(pipeline, annotate(pipeline, dev), language)
        log.info("dev LAS %s", scores["las"])
        described["scores"] = {"data": describe_data(names, "dev" if recipe.dev.pooled else None), **scores}
    seal(folder, **{PARSER: described})
    return Bundle.open(folder)


def write_parser(
    network: Network, treebanks: Sequence[Treebank], settings: ParserSettings, folder: Path
) -> None:
    encoder = network.encoder
    assert isinstance(encoder, SmallEncoder)
    tokeniser = learn_tokeniser([treebank.sentences for treebank in treebanks])
    lemmatiser = learn_lemmatiser(
        (s for source, sentences, _ in treebanks if source.words and source.checked for s in sentences),
        (s for source, sentences, _ in treebanks if not (source.words and source.checked) for s in sentences),
    )
    tables = {
        **network.labels._asdict(),
        "fusions": tokeniser.fusions,
        "openers": sorted(tokeniser.openers),
        **lemmatiser._asdict(),
    }
    graph = parser_graph(network, encoder)
    credited = Bundle.open(folder).manifest.get("sources", [])

    (folder / GRAPH).write_bytes(graph)
    (folder / TABLES).write_text(json.dumps(tables, ensure_ascii=False, separators=(",", ":")), "utf-8")
    np.savez_compressed(folder / ARRAYS, cues=tokeniser.weights, keys=np.sort(encoder.keys).astype(np.uint32))
    sources = _sources(treebanks, settings)
    credited += [source for source in sources if all(source["name"] != old["name"] for old in credited)]
    described = {"settings": settings.model_dump(mode="json", exclude_none=True), "sources": sources}
    seal(folder, sources=credited, **{PARSER: without_folders(described)})


def _sources(treebanks: Sequence[Treebank], settings: ParserSettings) -> list[dict[str, Any]]:
    terms = {"licence", "credit"}
    sources = [
        {
            "name": source.name or " + ".join(map(without_folders, files_of(source))),
            **source.model_dump(include=terms),
            "words": sum(len(sentence.rows) for sentence in sentences),
        }
        for source, sentences, _ in treebanks
    ]
    if settings.vectors:
        sources.append(
            {"name": without_folders(settings.vectors.model), **settings.vectors.model_dump(include=terms)}
        )
    return sources

"""Trains the parser that labels a harvest. It differs from the embedded one in its encoder alone."""

from collections.abc import Sequence
from pathlib import Path

import torch

from treeorder.errors import TreeOrderError
from treeorder.parse.annotator import Annotator
from treeorder.readers.conllu import Sentence
from treeorder_export.parse.examples import example_of, learn_labels
from treeorder_export.parse.network import Network
from treeorder_export.parse.recipe import HarvestRecipe, ParserRecipe
from treeorder_export.parse.small_encoder import small_network
from treeorder_export.parse.trainer import Course, Portion, Trainer
from treeorder_export.recipe import ParserSettings


def train_labeller(
    recipe: HarvestRecipe, sentences: Sequence[Sentence], run: Path, device: torch.device
) -> Annotator:
    settings = recipe.parser
    assert isinstance(settings, ParserRecipe)
    examples = [example_of(sentence, recipe.language) for sentence in sentences]
    pretrained = None
    if settings.encoder:
        from treeorder_export.parse.pretrained_encoder import (
            PretrainedEncoder,  # transformers is slow to import
        )

        torch.manual_seed(settings.seed)
        pretrained = PretrainedEncoder(settings.encoder)
        network = Network(pretrained, learn_labels(examples))
    else:
        network = small_network(examples, ParserSettings(vectors=settings.vectors), settings.seed)
    epochs = settings.epochs or (3 if pretrained else ParserSettings().epochs)
    course = Course(
        settings.seed, epochs, settings.batch_words, settings.head_rate, gentle_rate=settings.encoder_rate
    )
    Trainer(network.to(device), [Portion(examples)], course).train(run, settings.model_dump_json())
    if pretrained and recipe.keep.quantise and device.type == "cpu":
        pretrained.quantise()
    return Annotator(network.score, *network.labels)


def choose_device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise TreeOrderError(
            "bad_option", "--device cuda: PyTorch finds no GPU; is it a build for CPUs only?"
        )
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")

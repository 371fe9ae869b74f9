"""Flair's BiLSTM-CRF over frozen embeddings, as the tagger of slots."""

import logging
from collections.abc import Iterator
from pathlib import Path

import flair
import torch
from flair.data import Dictionary, Sentence
from flair.datasets import ColumnDataset
from flair.embeddings import FlairEmbeddings, StackedEmbeddings, TransformerWordEmbeddings, WordEmbeddings
from flair.models import SequenceTagger

from trainer.machine import fast_precision

from .fit import Recipe, Task, fit
from .folder import WEIGHTS, Question, Settings, read_lines, read_settings

LABEL = "slot"
SENTENCES_AT_ONCE = 64
RECIPES = {
    "thesis": Recipe("sgd", rate=0.1, batch_size=32, max_norm=5),
    "small": Recipe("adam", rate=4e-3, batch_size=64, max_norm=5),
}

logging.getLogger("flair").setLevel(logging.ERROR)


def embeddings_for(settings: Settings) -> StackedEmbeddings:
    if "encoder" in settings:
        return StackedEmbeddings([TransformerWordEmbeddings(settings["encoder"], fine_tune=False)])
    contextual = [FlairEmbeddings(f"news-{direction}") for direction in ("forward", "backward")]
    return StackedEmbeddings([WordEmbeddings("glove"), *contextual])


def new_tagger(folder: Path) -> SequenceTagger:
    lines = read_lines(folder / "train.conll") + read_lines(folder / "valid.conll")
    tags = {line.split("\t")[1] for line in lines if line}
    slots = Dictionary(add_unk=False)
    slots.span_labels = True
    for slot in sorted({tag[2:] for tag in tags - {"O"}}):
        slots.add_item(slot)
    embeddings = embeddings_for(read_settings(folder)).requires_grad_(False)
    return SequenceTagger(embeddings, slots, LABEL, tag_format="BIO", hidden_size=256, use_crf=True)


def embed(tagger: SequenceTagger, sentences: list[Sentence]) -> None:
    """Embeddings that are frozen stay on their sentences, so this is done once."""
    tagger.eval()
    ordered = sorted(filter(len, sentences), key=len)
    for at in range(0, len(ordered), SENTENCES_AT_ONCE):
        with torch.no_grad(), fast_precision(flair.device):
            tagger.embeddings.embed(ordered[at : at + SENTENCES_AT_ONCE])


def train(folder: Path) -> None:
    settings = read_settings(folder)
    torch.manual_seed(settings["seed"])
    tagger = new_tagger(folder)
    print("Reading and embedding the questions")
    columns = {0: "text", 1: LABEL}
    sentences, valid = (
        ColumnDataset(folder / f"{split}.conll", columns, column_delimiter="\t").sentences
        for split in ("train", "valid")
    )
    embed(tagger, sentences + valid)
    task = Task(sentences, valid, lambda sentence: (len(sentence),), tagger.forward_loss)
    fit(folder, tagger, RECIPES[settings["size"]], task)


def predict(folder: Path, questions: list[Question]) -> Iterator[object]:
    tagger = new_tagger(folder)
    tagger.load_state_dict(torch.load(folder / WEIGHTS, map_location="cpu"))
    for at in range(0, len(questions), SENTENCES_AT_ONCE):
        batch = [Sentence(question["source"].split()) for question in questions[at : at + SENTENCES_AT_ONCE]]
        embed(tagger, batch)
        tagger.predict(batch, force_token_predictions=True)
        for sentence in batch:
            yield {
                "tokens": [token.text for token in sentence],
                "tags": [token.get_label(LABEL, "O").value for token in sentence],
            }

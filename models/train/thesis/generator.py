"""Trains ConvS2S on queries or on templates, and predicts with it."""

from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.utils import parametrize

from trainer.machine import best_device, fast_precision

from .beam import search
from .convs2s import ConvS2S
from .fit import Task, fit
from .folder import WEIGHTS, Question, read_lines, read_settings
from .presets import PRESETS
from .vocabulary import PAD, Vocabulary, padded

Pair = tuple[Tensor, Tensor]

QUESTIONS_AT_ONCE = 32


def vocabularies(folder: Path) -> tuple[Vocabulary, Vocabulary]:
    return Vocabulary(read_lines(folder / "train.source")), Vocabulary(read_lines(folder / "train.target"))


def train(folder: Path) -> None:
    settings, device = read_settings(folder), best_device()
    preset, (source, target) = PRESETS[settings["size"]], vocabularies(folder)
    torch.manual_seed(settings["seed"])
    model = ConvS2S(len(source), len(target), preset).to(device)

    def pairs(split: str) -> list[Pair]:
        sources = map(source.encode, read_lines(folder / f"{split}.source"))
        return list(zip(sources, map(target.encode, read_lines(folder / f"{split}.target")), strict=True))

    def loss_of(batch: list[Pair]) -> tuple[Tensor, int]:
        sources, targets = (padded(side).to(device) for side in zip(*batch, strict=True))
        with fast_precision(device):
            return -model(sources, targets).sum(), int((targets != PAD).sum())

    task = Task(pairs("train"), pairs("valid"), lambda pair: (len(pair[1]), len(pair[0])), loss_of)
    fit(folder, model, preset.recipe, task)


def predict(folder: Path, questions: list[Question]) -> Iterator[object]:
    """Each question's five best lines, under the name that a prediction file has for them."""
    settings, device, (source, target) = read_settings(folder), best_device(), vocabularies(folder)
    field = "sparql" if settings["model"] == "query" else "template"
    model = ConvS2S(len(source), len(target), PRESETS[settings["size"]])
    model.load_state_dict(torch.load(folder / WEIGHTS, map_location="cpu"))
    model.to(device).eval()
    with torch.inference_mode(), parametrize.cached():
        for at in range(0, len(questions), QUESTIONS_AT_ONCE):
            batch = questions[at : at + QUESTIONS_AT_ONCE]
            sources = padded(source.encode(question["source"]) for question in batch).to(device)
            golds = [target.encode(question.get("target", "")) for question in batch]
            scores = model(sources, padded(golds).to(device)).tolist()
            for row, found in enumerate(search(model, sources)):
                gold = {"logProbability": scores[row], "tokens": len(golds[row])}
                yield {
                    "encoding": "fairseq",
                    field: [target.decode(words) for words, _ in found],
                    "logProbabilities": [value for _, value in found],
                    **({"gold": gold} if "target" in batch[row] else {}),
                }

"""Draws an epoch's examples, adds noise and pads them into tensors."""

import json
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor

from .examples import Example, Sizes

BATCH_SIZE = 48
IGNORED = -100

# Examples of one template and source count in full up to this many an epoch, and by their square root beyond.
# Otherwise SimpleQuestions and the patterns would take most of the time.
FULL_WEIGHT_GROUP, FULL_WEIGHT_SYNTHETIC = 25, 6
VARIANT_SHARE = 0.6
# A source with fewer examples than this is seen twice an epoch.
SMALL_SOURCE = 3000
# When continuing, a few reviewed examples are repeated, up to one for so many others.
OTHERS_PER_REVIEWED = 4
MAX_REPEATS = 10

Draw = Callable[[list[Example], random.Random], list[Example]]


@dataclass
class Batch:
    pieces: Tensor
    cases: Tensor
    hints: Tensor
    owners: Tensor
    fragments: Tensor
    holes: Tensor
    slots: Tensor
    overlap_properties: Tensor
    overlap_features: Tensor
    overlap_tokens: Tensor

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(getattr(self, field.name).to(device) for field in fields(self)))


def padded(rows: Sequence[Sequence[Any]], fill: float, dtype: type, *tail: int, width: int = 0) -> Tensor:
    array: npt.NDArray[Any] = np.full((len(rows), max(1, width, *map(len, rows)), *tail), fill, dtype=dtype)
    for at, row in enumerate(rows):
        if row:
            array[at, : len(row)] = row
    return torch.from_numpy(array)


def by_length(examples: list[Example], size: int) -> list[list[Example]]:
    ordered = sorted(examples, key=lambda example: len(example["pieces"]))
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def draw_balanced(examples: list[Example], rng: random.Random) -> list[Example]:
    sources: dict[str, dict[tuple[int, ...], list[Example]]] = defaultdict(lambda: defaultdict(list))
    for example in examples:
        template = (*example["fragments"], *(hole[2] for hole in example["holes"]))
        sources[example["source"]][template].append(example)
    drawn: list[Example] = []
    for source, groups in sources.items():
        full = {"synthetic": FULL_WEIGHT_SYNTHETIC, "unanswerable": SMALL_SOURCE // 10}.get(
            source, FULL_WEIGHT_GROUP
        )
        repeats = 2 if sum(map(len, groups.values())) < SMALL_SOURCE else 1
        for group in groups.values():
            count = min(len(group), round((len(group) * full) ** 0.5))
            drawn += rng.sample(group, count) * repeats
    return drawn


def draw_reviewed_often(examples: list[Example], _: random.Random) -> list[Example]:
    reviewed = [example for example in examples if example["reviewed"]]
    repeats = (len(examples) - len(reviewed)) // (OTHERS_PER_REVIEWED * max(1, len(reviewed)))
    return examples + reviewed * (min(repeats, MAX_REPEATS) - 1)


def epoch_batches(examples: list[Example], draw: Draw, rng: random.Random) -> list[list[Example]]:
    """Every epoch has the same number of batches, so a step number tells where to resume."""
    drawn: list[Example] = [
        json.loads(rng.choice(each["variants"]))
        if each["variants"] and rng.random() < VARIANT_SHARE
        else each
        for each in draw(examples, rng)
    ]
    rng.shuffle(drawn)
    batches = by_length(drawn, BATCH_SIZE)
    rng.shuffle(batches)
    return batches


def with_noise(example: Example, mask_piece: int, rng: random.Random) -> Example:
    noisy = example.copy()
    noisy["cases"] = rng.choices(
        [example["cases"], example["properCases"], [0] * len(example["cases"])], [0.4, 0.35, 0.25]
    )[0]
    # Hiding parts of names makes the model read the words around them instead of recalling the entity.
    named = {
        token + 1 for *_, first, last in example["slots"] if first >= 0 for token in range(first, last + 1)
    }
    noisy["pieces"] = [
        mask_piece if owner > 0 and rng.random() < (0.12 if owner in named else 0.02) else piece
        for piece, owner in zip(example["pieces"], example["owners"], strict=True)
    ]
    # A small lexicon names few properties, so the model must also do without word overlap.
    kept = rng.choices([1.0, 0.5, 0.0], [0.8, 0.1, 0.1])[0]
    noisy["overlaps"] = [overlap for overlap in example["overlaps"] if rng.random() < kept]
    noisy["hints"] = [hint if rng.random() < kept else 0 for hint in example["hints"]]
    return noisy


def collate(examples: list[Example], sizes: Sizes) -> Batch:
    owners = padded([example["owners"] for example in examples], -1, np.int64)
    overlaps = [example["overlaps"] for example in examples]
    properties = padded([[overlap[0] for overlap in row] for row in overlaps], 0, np.int64)
    features = [[overlap[1] for overlap in row] for row in overlaps]
    tokens = np.zeros((*properties.shape, int(owners.max())), dtype=np.float32)
    for at, row in enumerate(overlaps):
        for rank, overlap in enumerate(row):
            tokens[at, rank, overlap[2]] = 1
    return Batch(
        pieces=padded([example["pieces"] for example in examples], 0, np.int64),
        cases=padded([example["cases"] for example in examples], 0, np.int64),
        hints=padded([example["hints"] for example in examples], 0, np.int64),
        owners=owners,
        fragments=padded([example["fragments"] for example in examples], 0, np.int64),
        holes=padded([example["holes"] for example in examples], IGNORED, np.int64, 3),
        slots=padded([example["slots"] for example in examples], IGNORED, np.int64, 4),
        overlap_properties=properties,
        overlap_features=padded(features, 0, np.float32, sizes.overlap_features),
        overlap_tokens=torch.from_numpy(tokens),
    )

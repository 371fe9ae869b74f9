"""The prepared files. core/model/example.ts describes their fields."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

# The first fragments of every vocabulary.
PAD, START, END = 0, 1, 2


class Link(TypedDict):
    first: int
    last: int
    features: list[list[float]]
    descriptions: list[list[int]]
    gold: int


class Example(TypedDict):
    source: str
    pieces: list[int]
    cases: list[int]
    hints: list[int]
    properCases: list[int]
    owners: list[int]
    fragments: list[int]
    holes: list[list[int]]
    slots: list[list[int]]
    overlaps: list[tuple[int, list[float], list[int]]]
    links: list[Link]
    # Other examples that teach the same, as JSON: parsed, they would fill the memory.
    variants: list[str]
    reviewed: bool


@dataclass(frozen=True)
class Sizes:
    fragments: int
    max_fragments: int
    max_pieces: int
    max_overlaps: int
    overlap_features: int
    hints: int
    max_candidates: int
    link_features: int
    description_pieces: int


def read_sizes(work: Path) -> Sizes:
    return Sizes(**json.loads((work / "sizes.json").read_bytes()))


def read_examples(work: Path, split: str) -> list[Example]:
    return [json.loads(line) for line in (work / f"{split}.jsonl").read_bytes().splitlines()]

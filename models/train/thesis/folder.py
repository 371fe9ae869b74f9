"""A model's folder, as `quiddity baseline train` prepares it."""

import json
from pathlib import Path
from typing import Literal, NotRequired, TypedDict

WEIGHTS = "weights.pt"


class Settings(TypedDict):
    model: Literal["query", "template", "tagger"]
    size: str
    epochs: int
    seed: int
    encoder: NotRequired[str]
    """The small tagger's embeddings."""


class Question(TypedDict):
    source: str
    """Its normalized words."""
    target: NotRequired[str]
    """Its encoded gold query or template."""


def read_settings(folder: Path) -> Settings:
    return json.loads((folder / "settings.json").read_bytes())


def read_lines(path: Path) -> list[str]:
    return path.read_text("utf-8").removesuffix("\n").split("\n")

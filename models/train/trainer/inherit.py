"""Turns a bundle's int8 ONNX models back into PyTorch modules, to continue from."""

import difflib
import json
import re
from pathlib import Path

import onnx
import torch
from torch import Tensor
from torch.nn import functional

from .encoder import embed_properties
from .examples import Example, read_sizes
from .heads import PropertyTable
from .parser import Parser
from .reader import WIDTH

# A new fragment starts as a copy of the most similar one, this many nats less likely.
NEW_FRAGMENT_HANDICAP = 2.0
# How many known properties show where a name belongs in the table.
NAMED_PROPERTIES = 2000
RIDGE = 0.1


def read_weights(bundle: Path, model: str) -> dict[str, Tensor]:
    """Float weights by the names of their PyTorch parameters, among the graph's other constants."""
    stored = {
        re.sub("^(start|step)/", "", weight.name): torch.tensor(onnx.numpy_helper.to_array(weight))
        for weight in onnx.load(bundle / f"{model}.onnx").graph.initializer
    }
    weights = {}
    for name, values in stored.items():
        if name.endswith("_quantized"):
            name = name.removesuffix("_quantized")
            values = (values.float() - stored[f"{name}_zero_point"]) * stored[f"{name}_scale"]
        untransposed = re.sub(r"(\.T|_Transposed)$", "", name)
        weights[untransposed] = values if untransposed == name else values.T
    return weights


def vocabulary(folder: Path, kind: str) -> list[str]:
    return json.loads((folder / "vocabulary.json").read_bytes())[kind]


def with_new_properties(table: Tensor, work: Path, encoder: str) -> Tensor:
    """The bundle holds the table without its map from names, so that is fitted again, by ridge regression."""
    texts = json.loads((work / "property-texts.json").read_bytes())
    known, new = texts[: len(table)], texts[len(table) :]
    if not new:
        return table
    named = [at for at, (label, *_) in enumerate(known) if label][:NAMED_PROPERTIES]
    names = functional.normalize(embed_properties(encoder, [known[at] for at in named] + new, table.device))
    old, centre = names[: len(named)], table.mean(0)
    mapping = torch.linalg.solve(
        old.T @ old + RIDGE * torch.eye(old.shape[1]), old.T @ (table[named] - centre)
    )
    return torch.cat([table, centre + names[len(named) :] @ mapping])


def is_by_fragment(name: str) -> bool:
    """Whether the parameter has a row for each fragment."""
    return name.endswith("reader.fragments.weight") or name.startswith("decoder.next.")


def add_new_fragments(weights: dict[str, Tensor], old: list[str], fragments: list[str]) -> None:
    likes = [old.index(difflib.get_close_matches(new, old, 1, 0)[0]) for new in fragments[len(old) :]]
    for name, values in weights.items():
        if is_by_fragment(name):
            weights[name] = torch.cat([values, values[likes]])
    weights["decoder.next.bias"][len(old) :] -= NEW_FRAGMENT_HANDICAP


def inherited_parser(base: Path, work: Path, encoder: str, train: list[Example]) -> Parser:
    """The work folder's vocabularies are the bundle's with new entries at the end."""
    weights: dict[str, Tensor] = {}
    for model in ("encoder", "shapes", "properties", "tagger"):
        weights |= read_weights(base, model)
    add_new_fragments(weights, vocabulary(base, "fragments"), vocabulary(work, "fragments"))
    # The merged table stands in for the names, and each property in use learns its change as its id.
    places = weights["places"]
    table = with_new_properties(torch.cat([weights["common"].T, weights["rare"]])[places], work, encoder)
    is_common = functional.pad(places < len(weights["common_ids"]), (0, len(table) - len(places)), value=True)
    has_id = torch.zeros(len(table), dtype=torch.bool)
    has_id[[hole[2] for example in train for hole in example["holes"]]] = True
    parser = Parser(encoder, read_sizes(work), PropertyTable(table, has_id, is_common | has_id))
    weights["table.from_name.weight"] = torch.eye(WIDTH)
    made_here = {
        "table.names",
        "table.has_id",
        "table.is_common",
        "table.from_id",
        "decoder.reader.ordinals.weight",
    }
    parser.load_state_dict(
        {name: own if name in made_here else weights[name] for name, own in parser.state_dict().items()}
    )
    return parser

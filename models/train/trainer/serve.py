"""Runs the unquantized stages for the pipeline, so that the int8 bundle can be measured against them.

Each line in is {"model": name, "inputs": {name: tensor}}, and each line out is {name: tensor}.
"""

import json
import sys
from pathlib import Path

import torch

from .export import load_stages

TYPES = {"float32": torch.float32, "int32": torch.int32}


@torch.no_grad()
def serve_stages(work: Path, encoder: str) -> None:
    torch.set_num_threads(1)
    stages, _ = load_stages(work, encoder)
    for line in sys.stdin:
        request = json.loads(line)
        stage = stages[request["model"]]
        inputs = {
            name: torch.tensor(tensor["data"], dtype=TYPES[tensor["type"]]).reshape(tensor["dims"])
            for name, tensor in request["inputs"].items()
        }
        result = stage(**inputs)
        outputs = zip(stage.outputs, result if isinstance(result, tuple) else (result,), strict=True)
        reply = {
            name: {
                "type": str(value.dtype).removeprefix("torch."),
                "dims": value.shape,
                "data": value.flatten().tolist(),
            }
            for name, value in outputs
        }
        print(json.dumps(reply), flush=True)

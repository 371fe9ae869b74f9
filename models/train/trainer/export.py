"""Writes each stage as an int8 ONNX model, with its weights in a file beside it."""

import shutil
import tempfile
import warnings
from pathlib import Path

import onnx
import onnxruntime
import torch
from onnx.external_data_helper import set_external_data
from onnxruntime.quantization import QuantType, quantize_dynamic

from .beam import BeamSearch, looped
from .examples import Sizes, read_sizes
from .fit import load_parser
from .ranker import load_ranker
from .stages import EncoderStage, PropertyStage, RankerStage, Stage, TaggerStage

MIN_EXTERNAL_BYTES = 1024
# The axes that vary from question to question, by the name of the input.
VARYING_AXES = {
    **dict.fromkeys(["pieces", "cases", "hints", "owners", "states", "gaps", "overlapping", "spans"], [0]),
    **dict.fromkeys(["fragments", "features", "tokens", "descriptions", "next_fragments"], [0, 1]),
    **{"memory": [1], "keys": [3], "values": [2], "scores": [0], "next_scores": [0]},
}


def load_stages(work: Path, encoder: str) -> tuple[dict[str, Stage | BeamSearch], int]:
    """The stages by name, and the encoder's width."""
    parser = load_parser(work, encoder)
    stages: dict[str, Stage | BeamSearch] = {
        "encoder": EncoderStage(parser),
        "shapes": BeamSearch(parser.decoder, read_sizes(work)),
        "properties": PropertyStage(parser),
        "tagger": TaggerStage(parser),
        "ranker": RankerStage(load_ranker(work, parser)),
    }
    return {name: stage.eval() for name, stage in stages.items()}, parser.encoder.width


def name_weights(graph: onnx.GraphProto, stage: Stage) -> None:
    """The exporter numbers the matrices that it transposed. With their names, they can be read back."""
    matrices = {name: weight.T for name, weight in stage.state_dict().items() if weight.dim() == 2}
    for weight in graph.initializer:
        if not weight.name.startswith("onnx::MatMul"):
            continue
        values = torch.tensor(onnx.numpy_helper.to_array(weight))
        name = next(f"{name}.T" for name, matrix in matrices.items() if torch.equal(matrix, values))
        for node in graph.node:
            node.input[:] = [name if used == weight.name else used for used in node.input]
        weight.name = name


@torch.no_grad()
def quantized(stage: Stage, width: int, sizes: Sizes) -> onnx.ModelProto:
    inputs = stage.sample(width, sizes)
    axes = {name: VARYING_AXES[name] for name in [*inputs, *stage.outputs] if name in VARYING_AXES}
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        path = Path(folder) / "model.onnx"
        torch.onnx.export(
            stage,
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=list(stage.outputs),
            dynamic_axes=axes,
            opset_version=18,
            dynamo=False,
        )
        model = onnx.load(path)
        name_weights(model.graph, stage)
        large = {
            weight.name for weight in model.graph.initializer if torch.Size(weight.dims).numel() > 30_000
        }
        # Small weights cost little as floats, and lose more to rounding.
        nodes = [node.name for node in model.graph.node if large.intersection(node.input)]
        quantize_dynamic(
            model,
            path,
            op_types_to_quantize=["MatMul", "Gather"],
            nodes_to_exclude=[node.name for node in model.graph.node if node.name not in nodes],
            weight_type=QuantType.QInt8,
            per_channel=True,
        )
        return onnx.load(path)


def write_optimized(model: onnx.ModelProto, path: Path) -> None:
    """Fuses operators now, so that a Worker need not do so at every cold start."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    # In wasm, GELU through tanh takes half the time, and differs by far less than the rounding to int8.
    options.add_session_config_entry("optimization.enable_gelu_approximation", "1")
    options.optimized_model_filepath = str(path)
    onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    weights = path.with_suffix(".weights")
    # ONNX appends to an existing weights file.
    weights.unlink(missing_ok=True)
    optimized = onnx.load(path)
    # Only the outer graph's: onnxruntime-web cannot find external data for a constant inside a loop.
    for weight in optimized.graph.initializer:
        if len(weight.raw_data) >= MIN_EXTERNAL_BYTES:
            set_external_data(weight, weights.name)
    onnx.save(optimized, path)


def export_stages(work: Path, encoder: str, base: Path | None) -> None:
    print("Quantizing", flush=True)
    sizes, folder = read_sizes(work), work / "onnx"
    folder.mkdir(exist_ok=True)
    stages, width = load_stages(work, encoder)
    if base:
        for name in ("encoder", "ranker"):
            del stages[name]
            for file in (f"{name}.onnx", f"{name}.weights"):
                shutil.copyfile(base / file, folder / file)
    for name, stage in stages.items():
        if isinstance(stage, BeamSearch):
            model = looped(
                quantized(stage.start, width, sizes), quantized(stage.step, width, sizes), stage.limit
            )
        else:
            model = quantized(stage, width, sizes)
        write_optimized(model, folder / f"{name}.onnx")

"""Beam search over shapes. The loop is part of the ONNX model, so decoding is one call."""

import onnx
import torch
from onnx import TensorProto, compose, helper
from torch import Tensor

from .examples import END, PAD, START, Sizes
from .heads import ShapeDecoder
from .stages import Stage

BEAM = 5
# A shape leaves the beam once it is this far, in nats, below a finished one, or below one that may yet fall.
# Each row costs time at every step, and most questions need only one or two.
BELOW_FINISHED = 3.5
BELOW_UNFINISHED = 4.5


class BeamStart(Stage):
    outputs = ("memory", "keys", "values", "fragments", "scores")

    def __init__(self, decoder: ShapeDecoder) -> None:
        super().__init__()
        self.decoder = decoder

    def sample(self, width: int, sizes: Sizes) -> dict[str, Tensor]:
        return {"states": torch.randn(9, width)}

    def forward(self, states: Tensor) -> tuple[Tensor, ...]:
        return (
            *self.decoder.reader.remember(states[None]),
            torch.full((1, 1), START, dtype=torch.int32),
            torch.zeros(1),
        )


class BeamStep(Stage):
    outputs = ("go_on", "next_fragments", "next_scores")

    def __init__(self, decoder: ShapeDecoder) -> None:
        super().__init__()
        self.decoder = decoder

    def sample(self, width: int, sizes: Sizes) -> dict[str, Tensor]:
        start = dict(zip(BeamStart.outputs, BeamStart(self.decoder)(torch.randn(9, width)), strict=True))
        return start | {"fragments": start["fragments"].repeat(2, 3), "scores": torch.zeros(2)}

    def forward(
        self, memory: Tensor, keys: Tensor, values: Tensor, fragments: Tensor, scores: Tensor
    ) -> tuple[Tensor, ...]:
        reader, count = self.decoder.reader, self.decoder.next.out_features
        # Tables by fragment: a look-up is one operator, and the graph's time goes with their number.
        ids = torch.arange(count, dtype=torch.int32)
        is_end = (ids == END) | (ids == PAD)
        margins, only_padding = torch.where(is_end, BELOW_FINISHED, BELOW_UNFINISHED), (ids != PAD) * -1e4

        state = reader(reader.last_place(fragments)[None], memory, keys, values, None)
        choices = self.decoder.next(state)[0].log_softmax(-1)
        choices = torch.where(is_end[fragments[:, -1:]], only_padding, choices)
        scores, best = (scores[:, None] + choices).reshape(-1).topk(BEAM)
        written = best % count
        kept = (scores > (scores - margins[written]).max()).sum(0, keepdim=True)
        scores, best, written = scores[:kept], best[:kept], written[:kept]
        fragments = torch.cat([fragments[best // count], written[:, None].int()], 1)
        return margins[written].max() > BELOW_FINISHED, fragments, scores


class BeamSearch(torch.nn.Module):
    """What `looped` builds, in PyTorch."""

    outputs = ("fragments", "scores")

    def __init__(self, decoder: ShapeDecoder, sizes: Sizes) -> None:
        super().__init__()
        self.start, self.step, self.limit = BeamStart(decoder), BeamStep(decoder), sizes.max_fragments

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        *memory, fragments, scores = self.start(states)
        for _ in range(self.limit):
            go_on, fragments, scores = self.step(*memory, fragments, scores)
            if not go_on:
                break
        return fragments, scores


def looped(start: onnx.ModelProto, step: onnx.ModelProto, limit: int) -> onnx.ModelProto:
    """Runs `step` in a Loop after `start`. The step reads the memory and its weights from the outer graph."""
    outer, inner = compose.add_prefix(start, "start/", rename_inputs=False), compose.add_prefix(step, "step/")
    shared = [
        helper.make_node("Identity", [f"start/{name}"], [f"step/{name}"]) for name in BeamStart.outputs[:3]
    ]
    counters = [
        helper.make_tensor_value_info("step_number", TensorProto.INT64, []),
        helper.make_tensor_value_info("going", TensorProto.BOOL, []),
    ]
    body = helper.make_graph(
        inner.graph.node, "step", [*counters, *inner.graph.input[3:]], inner.graph.output
    )
    carried = ["limit", "always", "start/fragments", "start/scores"]
    graph = helper.make_graph(
        [*outer.graph.node, *shared, helper.make_node("Loop", carried, BeamSearch.outputs, body=body)],
        "beam_search",
        outer.graph.input,
        [
            helper.make_tensor_value_info("fragments", TensorProto.INT32, ["beam", "length"]),
            helper.make_tensor_value_info("scores", TensorProto.FLOAT, ["beam"]),
        ],
        [
            *outer.graph.initializer,
            *inner.graph.initializer,
            helper.make_tensor("limit", TensorProto.INT64, [], [limit]),
            helper.make_tensor("always", TensorProto.BOOL, [], [True]),
        ],
    )
    return helper.make_model(graph, opset_imports=start.opset_import, ir_version=start.ir_version)

"""Beam search over shapes. The loop is part of the ONNX model, so decoding is one call."""

import onnx
import torch
from onnx import TensorProto, compose, helper
from torch import Tensor
from torch.nn import functional

from .examples import END, PAD, START, Sizes
from .heads import ShapeDecoder
from .stages import Stage

BEAM = 5
# The search ends once every unfinished shape is this far, in nats, below the best finished one.
HOPELESS = 4.5


def is_finished(fragments: Tensor) -> Tensor:
    return (fragments[:, -1:] == END) | (fragments[:, -1:] == PAD)


class BeamStart(Stage):
    outputs = ("memory", "keys", "values", "fragments", "scores")

    def __init__(self, decoder: ShapeDecoder) -> None:
        super().__init__()
        self.decoder = decoder

    def sample(self, width: int, sizes: Sizes) -> dict[str, Tensor]:
        return {"states": torch.randn(9, width)}

    def forward(self, states: Tensor) -> tuple[Tensor, ...]:
        scores = torch.tensor([0.0] + [-1e4] * (BEAM - 1))
        return (
            *self.decoder.reader.remember(states[None]),
            torch.full((BEAM, 1), START, dtype=torch.int32),
            scores,
        )


class BeamStep(Stage):
    outputs = ("go_on", "next_fragments", "next_scores")

    def __init__(self, decoder: ShapeDecoder) -> None:
        super().__init__()
        self.decoder = decoder

    def sample(self, width: int, sizes: Sizes) -> dict[str, Tensor]:
        start = dict(zip(BeamStart.outputs, BeamStart(self.decoder)(torch.randn(9, width)), strict=True))
        return start | {"fragments": start["fragments"].repeat(1, 3)}

    def forward(
        self, memory: Tensor, keys: Tensor, values: Tensor, fragments: Tensor, scores: Tensor
    ) -> tuple[Tensor, ...]:
        reader, count = self.decoder.reader, self.decoder.next.out_features
        last = torch.arange(fragments.shape[1])[None, -1:]
        state = reader(reader.place(fragments[None], last), memory, keys, values, None)
        choices = self.decoder.next(state[0]).log_softmax(-1)
        only_padding = (functional.one_hot(torch.tensor(PAD), count) - 1) * 1e4
        choices = torch.where(is_finished(fragments), only_padding, choices)
        scores, best = (scores[:, None] + choices).flatten().topk(BEAM)
        fragments = torch.cat([fragments[best // count], (best % count)[:, None].int()], 1)
        finished = is_finished(fragments)[:, 0].float()
        go_on = (scores - 1e5 * finished).max() > (scores - 1e4 * (1 - finished)).max() - HOPELESS
        return go_on, fragments, scores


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
            helper.make_tensor_value_info("fragments", TensorProto.INT32, [BEAM, "length"]),
            helper.make_tensor_value_info("scores", TensorProto.FLOAT, [BEAM]),
        ],
        [
            *outer.graph.initializer,
            *inner.graph.initializer,
            helper.make_tensor("limit", TensorProto.INT64, [], [limit]),
            helper.make_tensor("always", TensorProto.BOOL, [], [True]),
        ],
    )
    return helper.make_model(graph, opset_imports=start.opset_import, ir_version=start.ir_version)

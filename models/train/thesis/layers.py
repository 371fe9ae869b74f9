"""The parts of ConvS2S, with the scaling and the initial weights of Gehring et al. (2017)."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.parametrizations import weight_norm

# Keeps the variance of a sum of two.
HALF = math.sqrt(0.5)
POSITIONS = 256


def linear(inputs: int, outputs: int, gain: float = 1) -> nn.Module:
    layer = nn.Linear(inputs, outputs)
    nn.init.normal_(layer.weight, std=math.sqrt(gain / inputs))
    nn.init.zeros_(layer.bias)
    return weight_norm(layer)


class Dropout(nn.Dropout):
    """Takes four choices from each random number, as drawing one apiece is slow on a CPU."""

    def forward(self, states: Tensor) -> Tensor:
        if not self.training:
            return states
        draws = states.new_empty(*states.shape[:-1], states.size(-1) // 4, dtype=torch.int64)
        is_kept = draws.random_(-(2**63), None).view(torch.int16) >= round((self.p - 0.5) * 2**16)
        return states * (is_kept.to(states.dtype) / (1 - self.p))


class Embedding(nn.Module):
    """A word's vector plus its position's. Positions past the last share its vector."""

    def __init__(self, words: int, width: int, dropout: float):
        super().__init__()
        self.words, self.positions = nn.Embedding(words, width), nn.Embedding(POSITIONS, width)
        self.dropout = Dropout(dropout)
        for weight in self.parameters():
            nn.init.normal_(weight, std=0.1)

    def forward(self, ids: Tensor, start: int = 0) -> Tensor:
        places = torch.arange(start, start + ids.size(1), device=ids.device).clamp(max=POSITIONS - 1)
        return self.dropout(self.words(ids) + self.positions(places))


class GatedConvolution(nn.Module):
    """Takes an input that is already padded, and so gives `kernel - 1` positions fewer."""

    def __init__(self, inputs: int, channels: int, kernel: int, dropout: float):
        super().__init__()
        self.inputs, self.kernel = inputs, kernel
        self.weights = linear(kernel * inputs, 2 * channels, gain=4 * (1 - dropout))
        self.residual = nn.Identity() if inputs == channels else linear(inputs, channels)

    def forward(self, states: Tensor) -> Tensor:
        length = states.size(1) - self.kernel + 1
        windows = torch.cat([states[:, at : at + length] for at in range(self.kernel)], dim=-1)
        return functional.glu(self.weights(windows))


@dataclass
class Memory:
    """What the decoder attends to, with a row for each question."""

    keys: Tensor
    values: Tensor
    is_padding: Tensor

    def select(self, rows: Tensor) -> "Memory":
        return Memory(self.keys[rows], self.values[rows], self.is_padding[rows])


class Attention(nn.Module):
    def __init__(self, channels: int, embedding: int):
        super().__init__()
        self.inward, self.outward = linear(channels, embedding), linear(embedding, channels)

    def forward(self, states: Tensor, embedded: Tensor, memory: Memory) -> Tensor:
        queries = (self.inward(states) + embedded) * HALF
        # The hypotheses of one question lie in adjacent rows, and share its memory.
        scores = queries.reshape(len(memory.keys), -1, queries.size(-1)) @ memory.keys.mT
        weights = scores.masked_fill(memory.is_padding[:, None], -math.inf).softmax(-1)
        return (self.outward((weights @ memory.values).view_as(queries)) + states) * HALF


class Softmax(nn.Module):
    """A plain softmax, called like `nn.AdaptiveLogSoftmaxWithLoss`."""

    def __init__(self, inputs: int, words: int, gain: float):
        super().__init__()
        self.weights = linear(inputs, words, gain)

    def log_prob(self, states: Tensor) -> Tensor:
        return self.weights(states).log_softmax(-1)

    def forward(self, states: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        chosen = self.log_prob(states).gather(1, targets[:, None])[:, 0]
        return chosen, -chosen.mean()

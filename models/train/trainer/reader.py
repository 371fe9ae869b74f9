"""The block that the decoder, the property scorer and the tagger are each built on."""

import torch
from torch import Tensor, nn

from .dropout import Dropout
from .examples import PAD, Sizes

WIDTH = 192
HEADS = 6
MAX_ORDINAL = 3


def split_heads(vectors: Tensor) -> Tensor:
    return vectors.reshape(vectors.shape[0], -1, HEADS, WIDTH // HEADS).transpose(1, 2)


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, WIDTH))
        self.mix = nn.Sequential(nn.Linear(WIDTH, WIDTH), Dropout())
        self.think = nn.Sequential(
            nn.LayerNorm(WIDTH),
            nn.Linear(WIDTH, 2 * WIDTH),
            nn.ReLU(),
            nn.Linear(2 * WIDTH, WIDTH),
            Dropout(),
        )

    def forward(self, state: Tensor, keys: Tensor, values: Tensor, padding: Tensor | None) -> Tensor:
        scores = split_heads(self.query(state)) @ keys
        if padding is not None:
            scores = scores + padding[:, None, None, :]
        heard = (scores.softmax(-1) @ values).transpose(1, 2).reshape(state.shape[0], -1, WIDTH)
        state = state + self.mix(heard)
        return state + self.think(state)


class Reader(nn.Module):
    """Reads the question from the point of view of one place in a shape.

    The place is the sum of the shape's fragments, weighted by its distance. That needs no recurrence or
    self-attention, so a decoding step keeps no state but the fragments themselves.
    """

    def __init__(self, encoder_width: int, sizes: Sizes, layers: int, causal: bool = False) -> None:
        super().__init__()
        self.reach = sizes.max_fragments
        self.causal = causal
        self.fragments = nn.Embedding(sizes.fragments, WIDTH, padding_idx=PAD)
        self.distances = nn.Embedding(2 * self.reach + 1, WIDTH)
        self.ordinals = nn.Embedding(MAX_ORDINAL + 1, WIDTH)
        self.positions = nn.Embedding(sizes.max_pieces, WIDTH)
        self.narrow = nn.Linear(encoder_width, WIDTH)
        self.memory_norm = nn.LayerNorm(WIDTH)
        self.keys = nn.Linear(WIDTH, WIDTH)
        self.values = nn.Linear(WIDTH, WIDTH)
        self.place_norm = nn.LayerNorm(WIDTH)
        self.layers = nn.ModuleList(Layer() for _ in range(layers))
        self.norm = nn.LayerNorm(WIDTH)
        with torch.no_grad():
            nearness = 0.15 + 0.6 ** (torch.arange(2 * self.reach + 1) - self.reach).abs()
            self.distances.weight.mul_(nearness[:, None])
            self.fragments.weight.mul_(0.3)
            self.ordinals.weight.mul_(0.1)
            self.positions.weight.mul_(0.05)

    def remember(self, states: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The part that depends on the question alone: its tokens' vectors, keys and values."""
        positions = self.positions(torch.arange(states.shape[1], device=states.device))
        memory = self.memory_norm(self.narrow(states) + positions)
        keys = split_heads(self.keys(memory)).transpose(2, 3) * (WIDTH // HEADS) ** -0.5
        return memory, keys, split_heads(self.values(memory))

    def place(self, fragments: Tensor, positions: Tensor, ordinals: Tensor | None = None) -> Tensor:
        """`fragments` is [batch, places or 1, length], and `positions` is [batch or 1, places]."""
        distances = torch.arange(fragments.shape[-1], device=fragments.device) - positions[..., None]
        weights = self.distances(distances + self.reach)
        if self.causal:
            weights = weights * (distances <= 0)[..., None]
        place = (self.fragments(fragments) * weights).sum(-2)
        return place if ordinals is None else place + self.ordinals(ordinals.clamp(max=MAX_ORDINAL))

    def last_place(self, fragments: Tensor) -> Tensor:
        """`place` at the end of each row of [rows, length], in the few operators that decoding can afford."""
        weights = self.distances.weight[self.reach + 1 - fragments.shape[1] : self.reach + 1]
        return (self.fragments(fragments) * weights).sum(1)

    def forward(
        self, place: Tensor, memory: Tensor, keys: Tensor, values: Tensor, padding: Tensor | None
    ) -> Tensor:
        state = self.place_norm(place) + 0.5 * memory[:, :1]
        for layer in self.layers:
            state = layer(state, keys, values, padding)
        return self.norm(state)

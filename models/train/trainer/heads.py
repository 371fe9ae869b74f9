"""The template decoder, its property scorer and the slot tagger."""

import torch
from torch import Tensor, nn

from .examples import Sizes
from .reader import WIDTH, Reader


class ShapeDecoder(nn.Module):
    def __init__(self, encoder_width: int, sizes: Sizes) -> None:
        super().__init__()
        self.reader = Reader(encoder_width, sizes, layers=2, causal=True)
        self.next = nn.Linear(WIDTH, sizes.fragments)

    def forward(self, states: Tensor, padding: Tensor, written: Tensor) -> Tensor:
        """The logits of the fragment that follows each of `written`."""
        positions = torch.arange(written.shape[1], device=written.device)[None]
        place = self.reader.place(written[:, None], positions)
        return self.next(self.reader(place, *self.reader.remember(states), padding))


class PropertyTable(nn.Module):
    """A vector for every property: from its names, and from its id if training uses it often."""

    names: Tensor
    has_id: Tensor
    # The others, identifiers that training seldom uses, are served only to a question that names them.
    is_common: Tensor

    def __init__(self, names: Tensor, has_id: Tensor, is_common: Tensor) -> None:
        super().__init__()
        self.register_buffer("names", names)
        self.register_buffer("has_id", has_id)
        self.register_buffer("is_common", is_common)
        self.from_name = nn.Linear(names.shape[1], WIDTH, bias=False)
        self.from_id = nn.Parameter(torch.zeros(int(has_id.sum()), WIDTH))

    def forward(self) -> Tensor:
        ids: Tensor = self.from_id
        if self.training:
            # Hiding ids keeps the names doing the work, as they must for a property that was never seen.
            ids = ids * (torch.rand(len(ids), 1, device=ids.device) > 0.25)
        return self.from_name(self.names).float().index_put((self.has_id,), ids, accumulate=True)


class PropertyScorer(nn.Module):
    def __init__(self, encoder_width: int, sizes: Sizes) -> None:
        super().__init__()
        self.reader = Reader(encoder_width, sizes, layers=2)
        self.wanted = nn.Linear(WIDTH, WIDTH)
        self.focus = nn.Linear(WIDTH, WIDTH)
        self.overlap = nn.Sequential(nn.Linear(sizes.overlap_features + 3, 32), nn.ReLU(), nn.Linear(32, 1))

    def forward(
        self, states: Tensor, padding: Tensor | None, place: Tensor, features: Tensor, tokens: Tensor
    ) -> tuple[Tensor, Tensor]:
        """For each hole: the vector that it wants, and a bonus for each property whose name overlaps."""
        memory, keys, values = self.reader.remember(states)
        state = self.reader(place, memory, keys, values, padding)
        # An overlap counts as far as it falls on the tokens that speak of this hole.
        focus = (self.focus(state) @ memory[:, 1:].transpose(1, 2)).float() * WIDTH**-0.5
        if padding is not None:
            focus = focus + padding[:, None, 1:]
        gate, tokens = focus.sigmoid(), tokens.transpose(1, 2)
        explained = gate @ tokens
        fit = torch.stack([focus.softmax(-1) @ tokens, explained, gate.sum(-1, keepdim=True) - explained], -1)
        features = features[:, None].expand(-1, state.shape[1], -1, -1)
        bonus = 4 * self.overlap(torch.cat([features, fit], -1))[..., 0] * (features[..., 0] > 0)
        return self.wanted(state), bonus


class SlotTagger(nn.Module):
    """Told one slot of a shape, it scores each token as that slot's B and I, against an O of 0."""

    def __init__(self, encoder_width: int, sizes: Sizes) -> None:
        super().__init__()
        self.reader = Reader(encoder_width, sizes, layers=1)
        self.slot = nn.Linear(WIDTH, WIDTH)
        self.token = nn.Conv1d(WIDTH, WIDTH, 3, padding=1)
        self.tags = nn.Linear(WIDTH, 2)
        self.absent = nn.Linear(WIDTH, 1)

    def forward(self, states: Tensor, padding: Tensor | None, place: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the tags, [batch, slots, tokens, 2], and the score of each slot having no span."""
        memory, keys, values = self.reader.remember(states)
        state = self.reader(place, memory, keys, values, padding)
        if padding is not None:
            memory = memory * (padding == 0)[..., None]
        tokens = self.token(memory.transpose(1, 2)).transpose(1, 2)[:, 1:]
        pairs = (self.slot(state)[:, :, None] + tokens[:, None]).relu()
        return 4 * self.tags(pairs).float(), 4 * self.absent(state)[..., 0].float()


def span_logits(tags: Tensor, absent: Tensor, padding: Tensor) -> Tensor:
    """Scores every valid BIO row of a slot: one span, at first * tokens + last, or none, at the end."""
    begin, inside = tags[..., 0], tags[..., 1].cumsum(-1)
    spans = (begin - inside)[..., :, None] + (inside + padding[:, None, 1:])[..., None, :]
    backwards = torch.ones_like(spans[0, 0], dtype=torch.bool).tril(-1)
    return torch.cat([spans.masked_fill(backwards, -1e4).flatten(-2), absent[..., None]], -1)

"""The encoder and the heads that are tuned together with it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .batches import IGNORED, Batch
from .encoder import Encoder
from .examples import PAD, START, Sizes
from .heads import PropertyScorer, PropertyTable, ShapeDecoder, SlotTagger, span_logits
from .reader import Reader

# By head: the summed loss, and for each example whether all of its targets scored highest.
Outcome = dict[str, tuple[Tensor, Tensor]]


def judge(logits: Tensor, targets: Tensor, smoothing: float = 0.0) -> tuple[Tensor, Tensor]:
    """`logits` has a row for each of the `targets` that is not ignored."""
    present = targets != IGNORED
    loss = functional.cross_entropy(
        logits.float(), targets[present], reduction="sum", label_smoothing=smoothing
    )
    right = (~present).index_put((present,), logits.argmax(-1) == targets[present])
    return loss, right.all(-1)


def place_of(reader: Reader, fragments: Tensor, gaps: Tensor) -> Tensor:
    return reader.place(fragments[:, None], gaps[..., 0].clamp(min=0), gaps[..., 1].clamp(min=0))


class Parser(nn.Module):
    def __init__(self, encoder: str, sizes: Sizes, table: PropertyTable) -> None:
        super().__init__()
        self.encoder = Encoder(encoder, sizes.hints)
        self.decoder = ShapeDecoder(self.encoder.width, sizes)
        self.scorer = PropertyScorer(self.encoder.width, sizes)
        self.table = table
        self.tagger = SlotTagger(self.encoder.width, sizes)

    def forward(self, batch: Batch) -> Outcome:
        states = self.encoder(batch.pieces, batch.cases, batch.hints, batch.owners)
        rows = torch.arange(states.shape[1], device=states.device)
        padding = (rows > batch.owners.amax(1, keepdim=True)) * -1e4
        return {
            "shape": self.judge_shape(states, padding, batch.fragments),
            "properties": self.judge_properties(states, padding, batch),
            "slots": self.judge_slots(states, padding, batch),
        }

    def judge_shape(self, states: Tensor, padding: Tensor, fragments: Tensor) -> tuple[Tensor, Tensor]:
        written = functional.pad(fragments[:, :-1], (1, 0), value=START)
        logits = self.decoder(states, padding, written)
        return judge(logits[fragments != PAD], fragments.masked_fill(fragments == PAD, IGNORED), 0.005)

    def judge_properties(self, states: Tensor, padding: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        place = place_of(self.scorer.reader, batch.fragments, batch.holes)
        wanted, bonus = self.scorer(states, padding, place, batch.overlap_features, batch.overlap_tokens)
        targets = batch.holes[..., 2]
        present = targets != IGNORED
        overlapping = batch.overlap_properties[:, None].expand_as(bonus)
        logits = (wanted[present] @ self.table().T).float()
        return judge(logits.scatter_add(1, overlapping[present], bonus[present].float()), targets)

    def judge_slots(self, states: Tensor, padding: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        tags, absent = self.tagger(
            states, padding, place_of(self.tagger.reader, batch.fragments, batch.slots)
        )
        first, last, tokens = batch.slots[..., 2], batch.slots[..., 3], tags.shape[2]
        targets = torch.where(first >= 0, first * tokens + last, tokens * tokens)
        present = first != IGNORED
        return judge(span_logits(tags, absent, padding)[present], targets.masked_fill(~present, IGNORED))

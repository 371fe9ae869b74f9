"""The models as they are served: one question at a time, with the inputs that functions/pipeline/ sends."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .examples import Sizes
from .parser import Parser
from .ranker import Ranker, mention_vectors

PROPERTIES_PER_HOLE = 5


class Stage(nn.Module):
    outputs: tuple[str, ...]

    def sample(self, width: int, sizes: Sizes) -> dict[str, Tensor]:
        """Inputs to trace with, by name."""
        raise NotImplementedError


def integers(*shape: int) -> Tensor:
    return torch.ones(shape, dtype=torch.int32)


def sample_gaps(width: int) -> dict[str, Tensor]:
    return {"states": torch.randn(9, width), "fragments": integers(3, 7), "gaps": integers(3, 2)}


class EncoderStage(Stage):
    outputs = ("states",)

    def __init__(self, parser: Parser) -> None:
        super().__init__()
        self.encoder = parser.encoder

    def sample(self, width: int, sizes: Sizes) -> dict[str, Tensor]:
        marks = {name: integers(9) for name in ("pieces", "cases", "hints")}
        return marks | {"owners": torch.arange(9, dtype=torch.int32)}

    def forward(self, pieces: Tensor, cases: Tensor, hints: Tensor, owners: Tensor) -> Tensor:
        return self.encoder(pieces[None], cases[None], hints[None], owners[None].long())[0]


class PropertyStage(Stage):
    """Scores the common properties, and of the rare ones those that overlap: a quarter of the work."""

    outputs = ("scores", "properties")
    common: Tensor
    common_ids: Tensor
    rare: Tensor
    places: Tensor

    def __init__(self, parser: Parser) -> None:
        super().__init__()
        self.scorer = parser.scorer
        table, is_common = parser.table().detach(), parser.table.is_common
        order = (~is_common).argsort(stable=True)
        self.register_buffer("common", table[is_common].T.contiguous())
        self.register_buffer("common_ids", order[: is_common.sum()].int())
        # The last row is there so that the look-up works when no property is rare.
        self.register_buffer("rare", functional.pad(table[~is_common], (0, 0, 0, 1)))
        self.register_buffer("places", order.argsort())

    def sample(self, width: int, sizes: Sizes) -> dict[str, Tensor]:
        features = torch.rand(4, sizes.overlap_features)
        return sample_gaps(width) | {
            "overlapping": integers(4),
            "features": features,
            "tokens": torch.rand(4, 8),
        }

    def forward(
        self,
        states: Tensor,
        fragments: Tensor,
        gaps: Tensor,
        overlapping: Tensor,
        features: Tensor,
        tokens: Tensor,
    ) -> tuple[Tensor, Tensor]:
        place = self.scorer.reader.place(fragments[None], gaps[None, :, 0].long(), gaps[None, :, 1].long())
        wanted, bonus = self.scorer(states[None], None, place, features[None], tokens[None])
        count, places = self.common.shape[1], self.places[overlapping]
        is_rare = places >= count
        rare = torch.where(is_rare, (self.rare[(places - count).clamp(min=0)] @ wanted[0].T).T, -1e4)
        columns = torch.where(is_rare, count + torch.arange(overlapping.shape[0]), places)
        logits = torch.cat([wanted[0] @ self.common, rare], 1)
        logits = logits.scatter_add(1, columns.expand_as(bonus[0]), bonus[0])
        scores, best = logits.log_softmax(-1).topk(min(PROPERTIES_PER_HOLE, count))
        return scores, torch.cat([self.common_ids, overlapping])[best]


class TaggerStage(Stage):
    outputs = ("tags", "absent")

    def __init__(self, parser: Parser) -> None:
        super().__init__()
        self.tagger = parser.tagger

    def sample(self, width: int, sizes: Sizes) -> dict[str, Tensor]:
        return sample_gaps(width)

    def forward(self, states: Tensor, fragments: Tensor, gaps: Tensor) -> tuple[Tensor, Tensor]:
        place = self.tagger.reader.place(fragments[None], gaps[None, :, 0].long(), gaps[None, :, 1].long())
        tags, absent = self.tagger(states[None], None, place)
        return tags[0], absent[0]


class RankerStage(Stage):
    outputs = ("scores",)

    def __init__(self, ranker: Ranker) -> None:
        super().__init__()
        self.ranker = ranker

    def sample(self, width: int, sizes: Sizes) -> dict[str, Tensor]:
        return {
            "states": torch.randn(9, width),
            "spans": integers(3, 2),
            "features": torch.rand(3, 5, sizes.link_features),
            "descriptions": integers(3, 5, sizes.description_pieces),
        }

    def forward(self, states: Tensor, spans: Tensor, features: Tensor, descriptions: Tensor) -> Tensor:
        return self.ranker(mention_vectors(states, spans.long()), features, descriptions)

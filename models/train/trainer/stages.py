"""The models as they are served: one question at a time, with the inputs that functions/pipeline/ sends."""

import torch
from torch import Tensor, nn

from .examples import Sizes
from .heads import property_logits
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
        return {"pieces": integers(9), "cases": integers(9), "owners": torch.arange(9, dtype=torch.int32)}

    def forward(self, pieces: Tensor, cases: Tensor, owners: Tensor) -> Tensor:
        return self.encoder(pieces[None], cases[None], owners[None].long())[0]


class PropertyStage(Stage):
    outputs = ("scores", "properties")
    table: Tensor

    def __init__(self, parser: Parser) -> None:
        super().__init__()
        self.scorer = parser.scorer
        self.register_buffer("table", parser.table().detach().T.contiguous())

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
        logits = property_logits(wanted[0], self.table, bonus[0], overlapping.long().expand_as(bonus[0]))
        scores, properties = logits.log_softmax(-1).topk(min(PROPERTIES_PER_HOLE, self.table.shape[1]))
        return scores, properties.int()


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

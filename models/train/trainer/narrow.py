"""Narrows the encoder's feed-forward blocks, which take two thirds of its time."""

import torch
from torch import Tensor, nn

from .batches import Batch
from .encoder import Encoder

DAMPING = 0.01
REMOVED_AT_ONCE = 16


def keep_units(weight: Tensor, covariance: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """Which inputs of a linear map to keep, and the weights with which they best stand in for all.

    This is Optimal Brain Surgeon (Hassibi and Stork 1992), on whole columns.
    """
    damped = covariance + DAMPING * covariance.diag().mean() * torch.eye(len(covariance)).to(covariance)
    inverse, weight = torch.linalg.inv(damped.double()), weight.double()
    kept = torch.ones_like(weight[0], dtype=torch.bool)
    while spare := int(kept.sum()) - count:
        costs = torch.where(kept, weight.square().sum(0) / inverse.diag(), torch.inf)
        cheapest = costs.topk(min(REMOVED_AT_ONCE, spare), largest=False).indices
        through_others = torch.linalg.solve(inverse[cheapest][:, cheapest], inverse[cheapest])
        weight = weight - weight[:, cheapest] @ through_others
        inverse = inverse - inverse[:, cheapest] @ through_others
        kept[cheapest] = False
    return kept, weight[:, kept].float()


def inputs_of(module: nn.Module, encoder: Encoder, batches: list[Batch]) -> Tensor:
    """A row for each word piece."""
    seen: list[Tensor] = []
    with module.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])):
        for batch in batches:
            encoder(batch.pieces, batch.cases, batch.hints, batch.owners)
    return torch.cat([rows[batch.owners >= 0] for rows, batch in zip(seen, batches, strict=True)])


@torch.no_grad()
def narrow(encoder: Encoder, batches: list[Batch], units: int) -> None:
    """Leaves each layer `units` inner units, which give nearly the same output on questions like these."""
    for widening, narrowing in encoder.eval().feed_forward_blocks():
        if widening.weight.shape[0] <= units:
            continue
        inner = inputs_of(narrowing, encoder, batches)
        kept, weight = keep_units(narrowing.weight, inner.T.cov(), units)
        mean = inner.mean(0)
        narrowing.bias.add_(narrowing.weight @ mean - weight @ mean[kept])
        narrowing.weight = nn.Parameter(weight)
        widening.weight = nn.Parameter(widening.weight[kept])
        widening.bias = nn.Parameter(widening.bias[kept])

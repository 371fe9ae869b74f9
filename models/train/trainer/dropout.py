"""PyTorch's dropout draws a number for each value, which takes a tenth of a step on a CPU."""

import torch
from torch import Tensor, nn

# Of 256.
DROPPED = 26


class Dropout(nn.Module):
    """Gets eight values' fate from each random number."""

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        numbers = torch.empty(values.numel() // 8 + 1, dtype=torch.int64, device=values.device)
        draws = numbers.random_(-(2**63), None).view(torch.uint8)[: values.numel()].view(values.shape)
        return values * (draws >= DROPPED).to(values.dtype).mul_(256 / (256 - DROPPED))

"""What every training run needs of the machine."""

from pathlib import Path

import torch

CHECKPOINT_SECONDS = 120


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fast_precision(device: torch.device) -> torch.autocast:
    """Without the hardware for it, bfloat16 is far slower than float32."""
    native = (
        torch.cuda.is_bf16_supported(False)
        if device.type == "cuda"
        else torch.cpu._is_avx512_bf16_supported()
    )
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def save(state: object, path: Path) -> None:
    torch.save(state, path.with_suffix(".partial"))
    path.with_suffix(".partial").replace(path)

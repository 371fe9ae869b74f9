"""The training loop of all three models, with a checkpoint to resume from."""

import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Literal, TypeVar

import torch
from torch import Tensor, nn

from trainer.machine import CHECKPOINT_SECONDS, save

from .folder import WEIGHTS, read_settings

Example = TypeVar("Example")

BATCHES_IN_POOL = 8
WARMUP_SHARE = 0.05


@dataclass(frozen=True)
class Recipe:
    optimizer: Literal["sgd", "adam"]
    """SGD keeps its rate. Adam's rises, then falls to nothing."""
    rate: float
    batch_size: int
    max_norm: float
    momentum: float = 0

    def optimizer_for(self, model: nn.Module) -> torch.optim.Optimizer:
        weights = [weight for weight in model.parameters() if weight.requires_grad]
        if self.optimizer == "adam":
            return torch.optim.AdamW(weights, self.rate, (0.9, 0.98), weight_decay=0.05, fused=True)
        return torch.optim.SGD(weights, self.rate, self.momentum, nesterov=self.momentum > 0, fused=True)

    def rate_at(self, step: int, steps: int) -> float:
        share = min((step + 1) / (WARMUP_SHARE * steps + 1), (1 - step / steps) / (1 - WARMUP_SHARE))
        return self.rate * share if self.optimizer == "adam" else self.rate


@dataclass(frozen=True)
class Task(Generic[Example]):
    train: list[Example]
    valid: list[Example]
    lengths_of: Callable[[Example], tuple[int, ...]]
    loss_of: Callable[[list[Example]], tuple[Tensor, int]]
    """The summed loss, and the number of words."""

    def batches(self, examples: list[Example], size: int, rng: random.Random) -> list[list[Example]]:
        """Sorting a few batches at a time saves padding, and still mixes the shapes of query."""
        mixed, pool = rng.sample(examples, len(examples)), size * BATCHES_IN_POOL
        pools = (sorted(mixed[at : at + pool], key=self.lengths_of) for at in range(0, len(mixed), pool))
        cut = [own[at : at + size] for own in pools for at in range(0, len(own), size)]
        return rng.sample(cut, len(cut))

    @torch.no_grad()
    def validation_loss(self) -> float:
        losses = [self.loss_of(batch) for batch in self.batches(self.valid, 64, random.Random(1))]
        return sum(loss.item() for loss, _ in losses) / sum(words for _, words in losses)


def fit(folder: Path, model: nn.Module, recipe: Recipe, task: Task[Example]) -> None:
    """Keeps the weights of the epoch with the lowest validation loss, as the thesis does."""
    settings, checkpoint, best = read_settings(folder), folder / "checkpoint.pt", folder / "best.pt"
    epochs, seed, optimizer = settings["epochs"], settings["seed"], recipe.optimizer_for(model)
    step, lowest = 0, math.inf
    if checkpoint.exists():
        weights, moments, step, lowest = torch.load(checkpoint, map_location="cpu")
        model.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    per_epoch = math.ceil(len(task.train) / recipe.batch_size)
    steps, saved = epochs * per_epoch, time.monotonic()
    count = sum(weight.numel() for weight in optimizer.param_groups[0]["params"])
    print(f"{'Resuming' if step else 'Starting'} at step {step} of {steps}, with {count:,} weights to learn")

    for epoch in range(step // per_epoch, epochs):
        model.train()
        batches = task.batches(task.train, recipe.batch_size, random.Random(f"{seed} {epoch}"))
        for batch in batches[step % per_epoch :]:
            # Seeding each step makes a resumed run equal to an unbroken one.
            torch.manual_seed(random.Random(f"{seed} step {step}").getrandbits(32))
            optimizer.param_groups[0]["lr"] = recipe.rate_at(step, steps)
            loss, words = task.loss_of(batch)
            optimizer.zero_grad()
            (loss / words).backward()
            nn.utils.clip_grad_norm_(model.parameters(), recipe.max_norm, foreach=True)
            optimizer.step()
            step += 1
            if step % per_epoch and time.monotonic() - saved > CHECKPOINT_SECONDS:
                save((model.state_dict(), optimizer.state_dict(), step, lowest), checkpoint)
                saved = time.monotonic()
                print(f"Step {step} of {steps}: loss {loss.item() / words:.3f}")

        model.eval()
        if (validation := task.validation_loss()) < lowest:
            lowest = validation
            save(model.state_dict(), best)
        save((model.state_dict(), optimizer.state_dict(), step, lowest), checkpoint)
        saved = time.monotonic()
        print(f"Epoch {epoch + 1} of {epochs}: validation loss {validation:.4f}")
    best.replace(folder / WEIGHTS)
    checkpoint.unlink()

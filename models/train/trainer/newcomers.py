"""A head start for the fragments and properties that a bundle lacked. Continuing is too gentle for them."""

import random
from pathlib import Path

import torch

from .batches import BATCH_SIZE, collate
from .examples import Example, read_sizes
from .inherit import is_by_fragment, vocabulary
from .parser import Parser

STEPS = 60
RATE = 1e-2
# The rest of a batch shows where the new entries do not belong.
NEW_IN_BATCH = 8


def learn_new_entries(parser: Parser, base: Path, work: Path, train: list[Example], seed: int) -> None:
    """Changes only the new entries' own rows."""
    fragments, properties = len(vocabulary(base, "fragments")), len(vocabulary(base, "properties"))
    users = [
        example
        for example in train
        if max(example["fragments"]) >= fragments or any(hole[2] >= properties for hole in example["holes"])
    ]
    if not users:
        return
    print(f"Learning what is new in {len(users)} cases", flush=True)
    old_rows = [(weight, fragments) for name, weight in parser.named_parameters() if is_by_fragment(name)]
    old_rows.append((parser.table.from_id, int(parser.table.has_id[:properties].sum())))
    weights = [weight for weight, _ in old_rows]
    optimizer, rng, sizes = torch.optim.Adam(weights, RATE), random.Random(seed), read_sizes(work)
    parser.eval()
    for _ in range(STEPS):
        examples = rng.choices(users, k=NEW_IN_BATCH) + rng.choices(train, k=BATCH_SIZE - NEW_IN_BATCH)
        outcome = parser(collate(examples, sizes).to(weights[0].device))
        loss = torch.stack([loss for loss, _ in outcome.values()]).sum()
        for (weight, old), gradient in zip(old_rows, torch.autograd.grad(loss, weights), strict=True):
            gradient[:old] = 0
            weight.grad = gradient
        optimizer.step()

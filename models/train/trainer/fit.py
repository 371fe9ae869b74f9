"""Fine-tunes the parser, with a checkpoint to resume from."""

import json
import random
import time
from collections import Counter, defaultdict
from pathlib import Path

import torch
from torch.nn import functional
from transformers import AutoTokenizer

from .batches import (
    BATCH_SIZE,
    by_length,
    collate,
    draw_balanced,
    draw_reviewed_often,
    epoch_batches,
    with_noise,
)
from .encoder import embed_properties
from .examples import Example, Sizes, read_examples, read_sizes
from .heads import PropertyTable
from .inherit import inherited_parser
from .machine import CHECKPOINT_SECONDS, best_device, fast_precision, save
from .narrow import narrow
from .newcomers import learn_new_entries
from .parser import Parser

ENCODER_RATE, HEAD_RATE = 1.5e-4, 1.2e-3
CONTINUING_RATE = 4e-4
WARMUP_SHARE = 0.04
MIN_USES_FOR_ID = 3
NARROWING_EXAMPLES = 2000


def load_parser(work: Path, encoder: str) -> Parser:
    state = torch.load(work / "parser.pt", map_location="cpu")["parser"]
    table = PropertyTable(state["table.names"], state["table.has_id"], state["table.is_common"])
    parser = Parser(encoder, read_sizes(work), table)
    parser.load_state_dict(state)
    return parser.eval()


def new_parser(work: Path, encoder: str, train: list[Example], device: torch.device) -> Parser:
    print("Embedding the properties' names", flush=True)
    texts = json.loads((work / "property-texts.json").read_bytes())
    with fast_precision(device):
        names = 4 * functional.normalize(embed_properties(encoder, texts, device), dim=-1)
    datatypes = sorted({datatype for *_, datatype in texts})
    kinds = functional.one_hot(torch.tensor([datatypes.index(datatype) for *_, datatype in texts]))
    names = torch.cat([names, 2.0 * kinds], 1)
    uses = Counter(hole[2] for example in train for hole in example["holes"])
    has_id = torch.tensor([uses[at] >= MIN_USES_FOR_ID for at in range(len(names))])
    is_common = torch.tensor([uses[at] > 0 or texts[at][2] != "external-id" for at in range(len(names))])
    return Parser(encoder, read_sizes(work), PropertyTable(names, has_id, is_common))


def optimizer_for(parser: Parser, earlier: torch.optim.AdamW | None = None) -> torch.optim.AdamW:
    """Weights that `earlier` also had keep their moments."""
    tuned = [weight for weight in parser.encoder.bert.parameters() if weight.requires_grad]
    fresh = [weight for name, weight in parser.named_parameters() if not name.startswith("encoder.bert")]
    optimizer = torch.optim.AdamW([{"params": tuned}, {"params": fresh}], weight_decay=0.05, fused=True)
    if earlier:
        optimizer.state.update({weight: earlier.state[weight] for weight in tuned + fresh})
    return optimizer


@torch.no_grad()
def validate(parser: Parser, valid: list[Example], sizes: Sizes, device: torch.device) -> str:
    """Each head's accuracy when it is given the right shape, by source."""
    parser.eval()
    right: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for examples in by_length(valid, 128):
        with fast_precision(device):
            outcome = parser(collate(examples, sizes).to(device))
        flags = {head: flag for head, (_, flag) in outcome.items()}
        flags["template"] = flags["shape"] & flags["properties"]
        for head, flag in flags.items():
            for example, is_right in zip(examples, flag.tolist(), strict=True):
                right[example["source"]][head].append(is_right)
    return "\n".join(
        f"  {source}: " + ", ".join(f"{head} {sum(each) / len(each):.1%}" for head, each in heads.items())
        for source, heads in sorted(right.items())
    )


def fit_parser(work: Path, encoder: str, units: int, epochs: int, seed: int, base: Path | None) -> None:
    """Continues from the bundle `base`, if there is one, and then leaves its encoder as it is."""
    device, sizes, checkpoint = best_device(), read_sizes(work), work / "parser.pt"
    train, valid = read_examples(work, "train"), read_examples(work, "valid")
    mask_piece = AutoTokenizer.from_pretrained(encoder).mask_token_id
    torch.manual_seed(seed)
    resumed = torch.load(checkpoint, map_location="cpu") if checkpoint.exists() else None
    if resumed:
        parser = load_parser(work, encoder)
    elif base:
        parser = inherited_parser(base, work, encoder, train)
    else:
        parser = new_parser(work, encoder, train, device)
    parser.to(device)
    draw, head_rate = (draw_reviewed_often, CONTINUING_RATE) if base else (draw_balanced, HEAD_RATE)
    if base:
        # Changes as small as a short run makes to the encoder would be rounded away again.
        parser.encoder.requires_grad_(False)
        parser.table.from_name.requires_grad_(False)
        if not resumed:
            learn_new_entries(parser, base, work, train, seed)

    optimizer = optimizer_for(parser)
    if resumed:
        optimizer.load_state_dict(resumed["optimizer"])
    first_step = step = resumed["step"] if resumed else 0
    per_epoch = len(epoch_batches(train, draw, random.Random(seed)))
    steps = epochs * per_epoch
    print(f"{'Resuming' if resumed else 'Starting'} at step {step} of {steps}, on {device.type}", flush=True)
    started = saved = time.monotonic()

    for epoch in range(step // per_epoch, epochs):
        # By now the encoder shows which units the task needs, and there is time to make up for the others.
        if epoch == epochs // 4 and not base:
            sample = by_length(train[:: 1 + len(train) // NARROWING_EXAMPLES], 128)
            narrow(parser.encoder, [collate(examples, sizes).to(device) for examples in sample], units)
            optimizer = optimizer_for(parser, optimizer)
        parser.train()
        parser.encoder.train(not base)
        for examples in epoch_batches(train, draw, random.Random(f"{seed} epoch {epoch}"))[
            step % per_epoch :
        ]:
            # Seeding each step makes a resumed run equal to an unbroken one.
            rng = random.Random(f"{seed} step {step}")
            torch.manual_seed(rng.getrandbits(32))
            rate = min((step + 1) / (WARMUP_SHARE * steps + 1), (steps - step) / ((1 - WARMUP_SHARE) * steps))
            for group, peak in zip(optimizer.param_groups, (ENCODER_RATE, head_rate), strict=True):
                group["lr"] = peak * rate
            batch = collate([with_noise(example, mask_piece, rng) for example in examples], sizes).to(device)
            with fast_precision(device):
                loss = torch.stack([loss for loss, _ in parser(batch).values()]).sum() / BATCH_SIZE
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(parser.parameters(), 5.0, foreach=True)
            optimizer.step()
            step += 1
            if step % per_epoch == 0 or time.monotonic() - saved > CHECKPOINT_SECONDS:
                save(
                    {"parser": parser.state_dict(), "optimizer": optimizer.state_dict(), "step": step},
                    checkpoint,
                )
                saved = time.monotonic()
                minutes = (saved - started) / (step - first_step) * (steps - step) / 60
                print(
                    f"Step {step} of {steps}: loss {loss.item():.2f}, {minutes:.0f} minutes left", flush=True
                )
        print(f"Epoch {epoch + 1} of {epochs}\n{validate(parser, valid, sizes, device)}", flush=True)

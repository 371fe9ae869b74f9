"""Ranks a mention's candidate entities against the chance that the right one is not among them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .batches import by_length, collate
from .examples import Link, Sizes, read_examples, read_sizes
from .fit import load_parser
from .inherit import read_weights
from .machine import best_device, fast_precision, save
from .parser import Parser

WIDTH = 48
EPOCHS = 4
BATCH_SIZE = 128


class Ranker(nn.Module):
    def __init__(self, encoder_width: int, piece_vectors: Tensor, sizes: Sizes) -> None:
        super().__init__()
        # Frozen, so that it learns kinds of thing from descriptions and cannot memorise entities.
        self.pieces = nn.Embedding.from_pretrained(piece_vectors)
        self.description = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.Tanh())
        self.mention = nn.Sequential(nn.Dropout(0.2), nn.Linear(2 * encoder_width, WIDTH))
        self.taste = nn.Linear(WIDTH, sizes.link_features)
        self.score = nn.Sequential(nn.Linear(sizes.link_features + 1, 48), nn.ReLU(), nn.Linear(48, 1))

    def forward(self, mentions: Tensor, features: Tensor, descriptions: Tensor) -> Tensor:
        """Log-probabilities, [mentions, 1 + candidates], with "none of these" in column 0."""
        present = (descriptions > 0).float()[..., None]
        described = (self.description(self.pieces(descriptions)) * present).sum(2) / present.sum(2).clamp(
            min=1
        )
        context = self.mention(mentions)
        # What a feature is worth depends on the question: "French" is a country before "painters".
        fit = (described @ context[..., None] + features @ self.taste(context)[..., None]) * WIDTH**-0.5
        scores = (4 * self.score(torch.cat([features, fit], -1)) + fit)[..., 0] - 1e4 * (
            features.sum(-1) == 0
        )
        return functional.pad(scores, (1, 0)).log_softmax(-1)


def mention_vectors(states: Tensor, spans: Tensor) -> Tensor:
    """`states` is one question's, [1 + tokens, width], and `spans` is [mentions, 2]."""
    tokens = torch.arange(states.shape[0], device=states.device) - 1
    inside = ((tokens >= spans[:, :1]) & (tokens <= spans[:, 1:])).float()
    means = inside / inside.sum(-1, keepdim=True) @ states
    return torch.cat([means, states[:1].expand_as(means)], -1)


@dataclass
class Links:
    mentions: Tensor
    features: Tensor
    descriptions: Tensor
    targets: Tensor


@torch.no_grad()
def encode_links(parser: Parser, work: Path, split: str, sizes: Sizes) -> Links:
    device = best_device()
    examples = [
        each for each in read_examples(work, split) if any(link["features"] for link in each["links"])
    ]
    vectors = [torch.zeros(0, 2 * parser.encoder.width)]
    links: list[Link] = []
    for group in by_length(examples, 128):
        batch = collate(group, sizes).to(device)
        with fast_precision(device):
            states = parser.encoder(batch.pieces, batch.cases, batch.hints, batch.owners).float().cpu()
        for example, own in zip(group, states, strict=True):
            found = [link for link in example["links"] if link["features"]]
            vectors.append(
                mention_vectors(own, torch.tensor([[link["first"], link["last"]] for link in found]))
            )
            links += found
    features = np.zeros((len(links), sizes.max_candidates, sizes.link_features), np.float32)
    descriptions = np.zeros((len(links), sizes.max_candidates, sizes.description_pieces), np.int64)
    for at, link in enumerate(links):
        features[at, : len(link["features"])] = link["features"]
        for rank, pieces in enumerate(link["descriptions"]):
            descriptions[at, rank, : len(pieces)] = pieces
    targets = torch.tensor([link["gold"] + 1 for link in links])
    return Links(torch.cat(vectors), torch.from_numpy(features), torch.from_numpy(descriptions), targets)


def load_ranker(work: Path, parser: Parser) -> Ranker:
    state = torch.load(work / "ranker.pt")
    ranker = Ranker(parser.encoder.width, state["pieces.weight"], read_sizes(work))
    ranker.load_state_dict(state)
    return ranker.eval()


def keep_ranker(work: Path, base: Path) -> None:
    """Tuning it on a sample made it link worse, so a bundle that is continued keeps its own."""
    weights = read_weights(base, "ranker")
    names = [name for name in weights if name.startswith("ranker.") and name.endswith((".weight", ".bias"))]
    save({name.removeprefix("ranker."): weights[name] for name in names}, work / "ranker.pt")


def fit_ranker(work: Path, encoder: str, seed: int) -> None:
    if (work / "ranker.pt").exists():
        return
    print("Training the entity ranker", flush=True)
    torch.manual_seed(seed)
    sizes, parser = read_sizes(work), load_parser(work, encoder).to(best_device())
    train, valid = (encode_links(parser, work, split, sizes) for split in ("train", "valid"))
    pieces = parser.encoder.bert.embeddings.word_embeddings.weight.cpu()
    ranker = Ranker(parser.encoder.width, torch.pca_lowrank(pieces, WIDTH)[0] * len(pieces) ** 0.5, sizes)
    optimizer = torch.optim.AdamW(ranker.parameters(), weight_decay=0.1)
    batches = [rows for _ in range(EPOCHS) for rows in torch.randperm(len(train.targets)).split(BATCH_SIZE)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 3e-3, total_steps=len(batches))
    for rows in batches:
        # Which entities have a description says more about the lexicon at hand than about the entities.
        descriptions = train.descriptions[rows] * (torch.rand(len(rows), sizes.max_candidates, 1) > 0.25)
        scores = ranker(train.mentions[rows], train.features[rows], descriptions)
        optimizer.zero_grad()
        functional.nll_loss(scores, train.targets[rows]).backward()
        optimizer.step()
        schedule.step()
    with torch.no_grad():
        right = ranker.eval()(valid.mentions, valid.features, valid.descriptions).argmax(-1) == valid.targets
    print(f"  given the right span: {right.float().mean():.1%}", flush=True)
    save(ranker.state_dict(), work / "ranker.pt")

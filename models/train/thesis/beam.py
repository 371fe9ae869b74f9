"""Beam search over several questions at once. A step computes only its own position."""

import math
from typing import NamedTuple

import torch
from torch import Tensor

from .convs2s import ConvS2S
from .vocabulary import END, PAD, UNKNOWN

BEAM = 5
MAX_WORDS = 100


class Hypothesis(NamedTuple):
    words: list[int]
    log_probability: float


@torch.inference_mode()
def search(
    model: ConvS2S, sources: Tensor, min_words: int = 1, max_words: int = MAX_WORDS
) -> list[list[Hypothesis]]:
    """Each question's hypotheses, by their log-probability per word, as fairseq ranks them."""
    found: list[list[Hypothesis]] = [[] for _ in sources]
    questions = list(range(len(sources)))
    memory, past = model.encoder(sources), None
    words = sources.new_full((len(sources), 1), END)
    scores = torch.zeros(len(sources), 1, device=sources.device)

    for step in range(max_words + 1):
        states, past = model.decoder(words[:, -1:], memory, past, step)
        options = model.softmax.log_prob(states[:, 0])
        options[:, [PAD, UNKNOWN, *([END] if step < min_words else [])]] = -math.inf
        if step == max_words:
            options[:, END + 1 :] = -math.inf
        totals = (options + scores.view(-1, 1)).view(len(questions), -1)
        # Twice the beam, so that enough go on however many end.
        best, places = totals.topk(min(2 * BEAM, totals.size(1)))
        firsts = torch.arange(0, len(words), scores.size(1), device=sources.device)
        parents, chosen = firsts[:, None] + places // options.size(1), places % options.size(1)

        for row, rank in ((chosen == END) & best.isfinite())[:, :BEAM].nonzero().tolist():
            found[questions[row]].append(
                Hypothesis(words[parents[row, rank], 1:].tolist(), best[row, rank].item())
            )
        rows = [row for row, question in enumerate(questions) if len(found[question]) < BEAM]
        if not rows:
            break
        if len(rows) < len(questions):
            questions, memory = [questions[row] for row in rows], memory.select(torch.tensor(rows))
        scores, ranks = best.masked_fill(chosen == END, -math.inf)[rows].topk(min(BEAM, best.size(1)))
        kept = parents[rows].gather(1, ranks).flatten()
        words = torch.cat([words[kept], chosen[rows].gather(1, ranks).view(-1, 1)], dim=1)
        past = [inputs[kept] for inputs in past]

    return [sorted(own, key=lambda h: -h.log_probability / (len(h.words) + 1))[:BEAM] for own in found]

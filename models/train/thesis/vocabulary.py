from collections import Counter
from collections.abc import Iterable

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

MARKS = ["<pad>", "</s>", "<unk>"]
PAD, END, UNKNOWN = range(len(MARKS))
MIN_USES = 2


class Vocabulary:
    """The words of some lines, the most frequent first. Rare ones are left out, to teach `<unk>`."""

    def __init__(self, lines: Iterable[str]):
        uses = Counter(word for line in lines for word in line.split())
        self.words = MARKS + [word for word, count in uses.most_common() if count >= MIN_USES]
        self.ids = {word: at for at, word in enumerate(self.words)}

    def __len__(self) -> int:
        return len(self.words)

    def encode(self, line: str) -> Tensor:
        return torch.tensor([*(self.ids.get(word, UNKNOWN) for word in line.split()), END])

    def decode(self, ids: list[int]) -> str:
        return " ".join(self.words[at] for at in ids)


def padded(rows: Iterable[Tensor]) -> Tensor:
    return pad_sequence(list(rows), batch_first=True, padding_value=PAD)

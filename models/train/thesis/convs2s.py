"""The convolutional sequence-to-sequence model of Gehring et al. (2017)."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .layers import HALF, Attention, Dropout, Embedding, GatedConvolution, Memory, Softmax, linear
from .presets import Preset
from .vocabulary import END, PAD


class Stack(nn.Module):
    """What the encoder and the decoder have in common."""

    def __init__(self, words: int, preset: Preset, outputs: int):
        super().__init__()
        widths = [preset.layers[0][0], *(channels for channels, _ in preset.layers)]
        self.embedding = Embedding(words, preset.embedding, preset.dropout)
        self.inward = linear(preset.embedding, widths[0], gain=1 - preset.dropout)
        self.layers = [
            GatedConvolution(inputs, channels, kernel, preset.dropout)
            for inputs, (channels, kernel) in zip(widths[:-1], preset.layers, strict=True)
        ]
        self.convolutions = nn.ModuleList(self.layers)
        self.outward = linear(widths[-1], outputs)
        self.dropout = Dropout(preset.dropout)


class Encoder(Stack):
    def __init__(self, words: int, preset: Preset):
        super().__init__(words, preset, preset.embedding)
        self.gap = max(kernel for _, kernel in preset.layers) // 2

    def forward(self, ids: Tensor) -> Memory:
        ids = functional.pad(ids, (0, self.gap), value=PAD)
        is_padding = ids == PAD
        # The questions are joined into one row, with only the padding that keeps them apart.
        is_joined = (~is_padding).sum(1, keepdim=True) + self.gap > torch.arange(ids.size(1)).to(ids)
        is_word = ~is_padding[is_joined][:, None]
        embedded = self.embedding(ids)
        states = self.inward(embedded[is_joined][None])
        for layer in self.layers:
            margin = layer.kernel // 2
            inputs = functional.pad(self.dropout(states) * is_word, (0, 0, margin, margin))
            states = (layer(inputs) + layer.residual(states)) * HALF
        keys = states.new_zeros(embedded.shape).index_put((is_joined,), self.outward(states[0]))
        if keys.requires_grad:
            # Every layer of the decoder sends a gradient here, through its keys and its values.
            keys.register_hook(lambda gradient: gradient / (2 * len(self.layers)))
        # Attention averages over the words, and the root of their number restores the variance.
        scale = (~is_padding).sum(1).sqrt()[:, None, None] * HALF
        return Memory(keys, ((keys + embedded) * scale).to(keys.dtype), is_padding)


class Decoder(Stack):
    def __init__(self, words: int, preset: Preset):
        super().__init__(words, preset, preset.output_embedding)
        self.attentions = nn.ModuleList(Attention(width, preset.embedding) for width, _ in preset.layers)

    def forward(
        self, ids: Tensor, memory: Memory, past: list[Tensor] | None = None, start: int = 0
    ) -> tuple[Tensor, list[Tensor]]:
        """Also gives each layer's last inputs. With those as `past`, a call goes on at position `start`."""
        embedded = self.embedding(ids, start)
        states = self.inward(embedded)
        embedded = embedded.to(states.dtype)
        past = past or [states.new_zeros(len(ids), layer.kernel - 1, layer.inputs) for layer in self.layers]
        latest = []
        for layer, attention, earlier in zip(self.layers, self.attentions, past, strict=True):
            inputs = torch.cat([earlier, self.dropout(states)], dim=1)
            latest.append(inputs[:, ids.size(1) :])
            states = (attention(layer(inputs), embedded, memory) + layer.residual(states)) * HALF
        return self.dropout(self.outward(states)), latest


class ConvS2S(nn.Module):
    def __init__(self, source_words: int, target_words: int, preset: Preset):
        super().__init__()
        self.encoder, self.decoder = Encoder(source_words, preset), Decoder(target_words, preset)
        cutoffs = [rank for rank in preset.softmax_cutoffs if rank < target_words]
        self.softmax = (
            nn.AdaptiveLogSoftmaxWithLoss(preset.output_embedding, target_words, cutoffs, div_value=1)
            if cutoffs
            else Softmax(preset.output_embedding, target_words, gain=1 - preset.dropout)
        )

    def forward(self, sources: Tensor, targets: Tensor) -> Tensor:
        """The log-probability of each target."""
        states, _ = self.decoder(functional.pad(targets[:, :-1], (1, 0), value=END), self.encoder(sources))
        is_word = targets != PAD
        chosen, _ = self.softmax(states[is_word], targets[is_word])
        return torch.zeros_like(targets, dtype=torch.float).masked_scatter(is_word, chosen.float()).sum(1)

"""ConvS2S's sizes, each with the way it is trained."""

from dataclasses import dataclass

from .fit import Recipe


@dataclass(frozen=True)
class Preset:
    layers: tuple[tuple[int, int], ...]
    """The channels and the kernel width of each layer, in the encoder and in the decoder."""
    embedding: int
    output_embedding: int
    recipe: Recipe
    dropout: float
    softmax_cutoffs: tuple[int, ...] = ()
    """The ranks at which an adaptive softmax splits the vocabulary. With none it is a plain one."""


PRESETS = {
    "thesis": Preset(
        layers=((512, 3),) * 9 + ((1024, 3),) * 4 + ((2048, 1),) * 2,
        embedding=768,
        output_embedding=512,
        recipe=Recipe("sgd", rate=0.5, batch_size=64, max_norm=0.1, momentum=0.99),
        dropout=0.2,
    ),
    "small": Preset(
        layers=((160, 3),) * 4,
        embedding=160,
        output_embedding=160,
        recipe=Recipe("adam", rate=4e-3, batch_size=64, max_norm=0.1),
        dropout=0.1,
        softmax_cutoffs=(64, 2000),
    ),
}

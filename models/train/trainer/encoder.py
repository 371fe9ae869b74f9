"""The pretrained encoder, which runs once a question and gives one vector a token."""

from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer, BertModel

from .dropout import Dropout


class Encoder(nn.Module):
    def __init__(self, name: str, hints: int) -> None:
        super().__init__()
        self.bert: BertModel = AutoModel.from_pretrained(
            name, add_pooling_layer=False, attn_implementation="eager"
        )
        for layer in self.bert.encoder.layer:
            for block in ("attention.output", "output"):
                layer.set_submodule(f"{block}.dropout", Dropout())
        self.width: int = self.bert.config.hidden_size
        # Tuning only the pieces that training happens to hold would part them from all the others.
        self.bert.embeddings.word_embeddings.requires_grad_(False)
        self.cases = nn.Embedding(3, self.width)
        self.hints = nn.Embedding(hints, self.width)
        nn.init.zeros_(self.cases.weight)
        nn.init.zeros_(self.hints.weight)
        self.register_load_state_dict_pre_hook(Encoder.take_shapes)

    def feed_forward_blocks(self) -> list[tuple[nn.Linear, nn.Linear]]:
        return [
            (
                cast(nn.Linear, layer.get_submodule("intermediate.dense")),
                cast(nn.Linear, layer.get_submodule("output.dense")),
            )
            for layer in self.bert.encoder.layer
        ]

    def take_shapes(self, state: dict[str, Tensor], prefix: str, *_: object) -> None:
        """Saved weights may be narrower than the pretrained ones."""
        for name, weight in self.named_parameters():
            weight.data = torch.empty_like(state[prefix + name])

    def forward(self, pieces: Tensor, cases: Tensor, hints: Tensor, owners: Tensor) -> Tensor:
        """Returns [batch, 1 + tokens, width]. Row 0 stands for the whole question."""
        embeddings = self.bert.embeddings
        marks = self.cases(cases) + 0.5 * self.hints(hints)
        hidden = embeddings(inputs_embeds=embeddings.word_embeddings(pieces) + marks)
        padding = (owners < 0)[:, None, None, :] * -1e4
        for layer in self.bert.encoder.layer:
            hidden = layer(hidden, attention_mask=padding)
        rows = torch.arange(owners.max() + 1, device=owners.device)  # type: ignore[call-overload]
        members = (owners[:, None, :] == rows[None, :, None]).float()
        return members / members.sum(-1, keepdim=True).clamp(min=1) @ hidden


@torch.no_grad()
def embed_texts(name: str, texts: list[str], device: torch.device) -> Tensor:
    """Sentence embeddings by the encoder as it was pretrained."""
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).to(device)
    vectors = torch.zeros(len(texts), model.config.hidden_size)
    for chunk in torch.tensor([len(text) for text in texts]).argsort(stable=True).split(128):
        batch = [texts[at] for at in chunk]
        inputs = tokenizer(batch, padding=True, truncation=True, max_length=40, return_tensors="pt").to(
            device
        )
        summed = (model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]).sum(1)
        vectors[chunk] = functional.normalize(summed, dim=-1).cpu()
    return vectors


def embed_properties(name: str, texts: list[list[str]], device: torch.device) -> Tensor:
    """`texts` has a label, a gloss and a datatype for each property. The vectors are centred."""
    labels, glosses, _ = zip(*texts, strict=True)
    names = embed_texts(name, list(labels), device) + embed_texts(name, list(glosses), device)
    return names - names.mean(0)

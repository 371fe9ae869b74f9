"""Times the generation of two peers on one thread, for `quiddity bench`.

    cd models/train
    echo '[{"question": "Who wrote Dune?", "query": "SELECT ?x WHERE { wd:Q190192 wdt:P50 ?x }"}]' |
        python -m thesis.peers [--peer convs2s|t5-small]

Give the gold `query` without PREFIX lines. The reply has a time for each item:
{"convs2s": [ms, ...], "t5-small": [ms, ...]}.

Both run in float32, a question at a time, and must write as many tokens as the gold query has: its
words and marks for ConvS2S, and its word pieces for T5. Loading, tokenizing and a first question to warm
up are not timed. ConvS2S has the thesis's size, a beam of 5 and random weights, which take as long as
trained ones. T5-small has a beam of 3.
"""

import argparse
import json
import re
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import TypedDict

import torch
import transformers
from torch.nn.utils import parametrize

from .beam import search
from .convs2s import ConvS2S
from .presets import PRESETS
from .vocabulary import MARKS

T5, T5_BEAM = "google-t5/t5-small", 3
# The vocabularies that LC-QuAD 2.0 gives the model of whole queries.
SOURCE_WORDS, TARGET_WORDS = 15_799, 14_868


class Item(TypedDict):
    question: str
    query: str


Generation = Callable[[], object]


def convs2s(items: list[Item]) -> list[Generation]:
    model = ConvS2S(SOURCE_WORDS, TARGET_WORDS, PRESETS["thesis"]).eval()

    def prepared(item: Item) -> Generation:
        source = torch.randint(len(MARKS), SOURCE_WORDS, (1, len(item["question"].split()) + 1))
        words = len(re.findall(r"[{}(),]|[^\s{}(),]+", item["query"]))
        return partial(search, model, source, min_words=words, max_words=words)

    return [prepared(item) for item in items]


def t5_small(items: list[Item]) -> list[Generation]:
    tokenizer = transformers.AutoTokenizer.from_pretrained(T5)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(T5).eval()

    def prepared(item: Item) -> Generation:
        source, pieces = (
            tokenizer(item["question"], return_tensors="pt"),
            len(tokenizer.encode(item["query"])),
        )
        return partial(
            model.generate, **source, num_beams=T5_BEAM, min_new_tokens=pieces, max_new_tokens=pieces
        )

    return [prepared(item) for item in items]


PEERS = {"convs2s": convs2s, "t5-small": t5_small}


def milliseconds(generations: list[Generation]) -> list[float]:
    times = []
    with torch.inference_mode(), parametrize.cached():
        for generate in generations[:1] + generations:
            started = time.perf_counter()
            generate()
            times.append(round(1000 * (time.perf_counter() - started), 1))
    return times[1:]


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("--peer", choices=PEERS, help="time only this one")
    only = options.parse_args().peer
    torch.set_num_threads(1)
    torch.manual_seed(1)
    transformers.logging.disable_progress_bar()
    given = json.load(sys.stdin.buffer)
    print(json.dumps({name: milliseconds(PEERS[name](given)) for name in ([only] if only else PEERS)}))

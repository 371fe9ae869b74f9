"""Loads an export with the real readers of its formats, and compares each with the normalized files.

python checks/readers.py EXPORT_FOLDER [--url http://127.0.0.1:8787/api/datasets/latest/]
"""

import argparse
import json
import tempfile
from importlib.metadata import version
from pathlib import Path

import datasets
import mlcroissant
from flair.datasets import ColumnCorpus

HUB_SPLITS = {"train": "train", "valid": "validation", "test": "test"}


def expect(what: str, found: list, expected: list) -> None:
    if len(found) != len(expected):
        raise SystemExit(f"{what}: {len(found)} rows, not {len(expected)}")
    for one, other in zip(found, expected, strict=True):
        if one != other:
            raise SystemExit(f"{what}: read {one!r}, not {other!r}")
    print(f"{what}: {len(found)} rows agree")


def essence(row: dict) -> tuple:
    answer = row["query_answer"][0]
    words = [slot["label"] or "" for slot in answer["slots"]]
    return row["question_id"], row["natural_language_question"], answer["sparql_query"], words


def check_datasets(name: str, loaded: datasets.DatasetDict, cases: dict) -> None:
    for split, rows in cases.items():
        found = [
            (row["id"], row["question"], row["query"], [slot["text"] for slot in row["slots"]])
            for row in loaded[HUB_SPLITS[split]]
        ]
        expect(f"datasets {version('datasets')}, {name}, {split}", found, list(map(essence, rows)))


def check_croissant(folder: Path, cases: dict) -> None:
    dataset = mlcroissant.Dataset(folder / "croissant.json")
    for split, rows in cases.items():
        name = HUB_SPLITS[split]
        found = [
            (
                record[f"{name}/id"],
                record[f"{name}/question"].decode(),
                record[f"{name}/query"].decode(),
                [slot[f"{name}/slots/text"].decode() for slot in record[f"{name}/slots"]],
            )
            for record in dataset.records(name)
        ]
        expect(f"mlcroissant {version('mlcroissant')}, {split}", found, list(map(essence, rows)))


def check_flair(folder: Path, cases: dict) -> None:
    corpus = ColumnCorpus(folder / "conll", {0: "text", 1: "ner"})
    parts = {"train": corpus.train, "valid": corpus.dev, "test": corpus.test}
    for split, rows in cases.items():
        found = [
            sorted((f"<{span.tag}>", "".join(span.text.split())) for span in sentence.get_spans("ner"))
            for sentence in parts[split]
        ]
        marked = [[slot for slot in row["query_answer"][0]["slots"] if slot["label"]] for row in rows]
        expected = [sorted((slot["slot"], "".join(slot["label"].split())) for slot in row) for row in marked]
        expect(f"Flair {version('flair')}, {split}", found, expected)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--url", help="the same version on a server, ending in a slash")
    options = parser.parse_args()
    folder = options.folder.resolve()
    read = {split: json.loads((folder / f"normalized/{split}.json").read_bytes()) for split in HUB_SPLITS}
    cases = {split: file["questions"] for split, file in read.items() if file["questions"]}

    datasets.disable_progress_bars()
    with tempfile.TemporaryDirectory() as cache:
        check_datasets("by the card", datasets.load_dataset(str(folder), cache_dir=cache), cases)
        if options.url:
            files = {HUB_SPLITS[split]: f"{options.url}data/{HUB_SPLITS[split]}.jsonl" for split in cases}
            check_datasets("by URL", datasets.load_dataset("json", data_files=files, cache_dir=cache), cases)
    check_croissant(folder, cases)
    check_flair(folder, cases)


if __name__ == "__main__":
    main()

"""Compares the BLEU of `quiddity evaluate` with sacrebleu's, and its tagger scores with seqeval's.

python checks/metrics.py EXPORT_FOLDER

The predictions are the export's validation cases, spoiled at random.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from sacrebleu.metrics import BLEU
from seqeval.metrics import f1_score, precision_score, recall_score

ROOT = Path(__file__).resolve().parent.parent
CASES = 500
TAGS = ["O", "B-sbj_1", "I-sbj_1", "B-obj_1", "I-obj_1", "I-num"]
chance = random.Random(1)


def spoiled(query: str) -> str:
    """Changes ids, and may cut the query short. Then it is no query, and is scored as it stands."""
    words = re.sub(r"(?<=wd_q)\d+", lambda old: chance.choice([old[0], f"{old[0]}1"]), query).split()
    if chance.random() < 0.4:
        words = words[: chance.randint(1, words.index("brack_close"))]
        words += words[-3:] * chance.randint(0, 2)
    return " ".join(words)


def scores_of(rows: list[dict], predictions: list[dict]) -> dict[str, dict[str, float]]:
    with tempfile.TemporaryDirectory() as work:
        questions, lines = Path(work, "questions.json"), Path(work, "predictions.jsonl")
        questions.write_text(json.dumps([{**row, "source": "check"} for row in rows]))
        lines.write_text("\n".join(map(json.dumps, predictions)))
        arguments = ["evaluate", questions, "--predictions", lines, "--json", "--state", work]
        report = subprocess.check_output([ROOT / "node_modules/.bin/node", ROOT / "cli/main.ts", *arguments])
    return json.loads(report)["sets"][0]["systems"][0]["scores"]


def main(export: Path) -> None:
    rows = json.loads((export / "normalized/valid.json").read_text())["questions"]
    queries = (export / "fairseq/valid.sparql").read_text().splitlines()
    sentences = (export / "conll/dev.conll").read_text().strip().split("\n\n")
    columns = [zip(*(line.split("\t") for line in each.split("\n")), strict=True) for each in sentences]
    aligned = [
        (row, query, *map(list, tagged))
        for row, query, tagged in zip(rows, queries, columns, strict=True)
        if all(slot["start"] is not None for slot in row["query_answer"][0]["slots"])
    ]
    rows, queries, tokens, tags = map(list, zip(*aligned[:CASES], strict=True))
    beams = [[spoiled(query) for _ in range(5)] for query in queries]
    tagged = [[chance.choice(TAGS) if chance.random() < 0.1 else tag for tag in row] for row in tags]
    fields = ["question", "sparql", "tokens", "tags"]
    lines = zip((row["natural_language_question"] for row in rows), beams, tokens, tagged, strict=True)
    ours = scores_of(rows, [dict(zip(fields, line, strict=True), encoding="fairseq") for line in lines])

    bleu = BLEU(tokenize="none")
    best = [
        max(beam, key=lambda each, query=query: bleu.corpus_score([each], [[query]]).score)
        for beam, query in zip(beams, queries, strict=True)
    ]
    theirs = {
        "bleu": bleu.corpus_score([beam[0] for beam in beams], [queries]).score,
        "bleuTop5": bleu.corpus_score(best, [queries]).score,
        "taggerMicroPrecision": 100 * precision_score(tags, tagged),
        "taggerMicroRecall": 100 * recall_score(tags, tagged),
        "taggerMicroF1": 100 * f1_score(tags, tagged),
    }
    for name, value in theirs.items():
        print(f"{name}: {ours[name]['value']:.2f} against {value:.2f}, on {len(rows)} cases")
    if any(abs(ours[name]["value"] - value) > 0.006 for name, value in theirs.items()):
        sys.exit("The scores differ.")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))

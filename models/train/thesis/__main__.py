import argparse
import importlib
import json
import sys
from pathlib import Path

from .folder import read_settings

options = argparse.ArgumentParser(prog="thesis", description="Run by `quiddity baseline`.")
options.add_argument("task", choices=["train", "predict"])
options.add_argument("folder", type=Path)
args = options.parse_args()

# Standard output is kept for the predictions, and Flair logs to it.
output, sys.stdout = sys.stdout, sys.stderr
# The two live in different environments.
model = importlib.import_module(
    ".tagger" if read_settings(args.folder)["model"] == "tagger" else ".generator", __package__
)

if args.task == "train":
    model.train(args.folder)
else:
    for prediction in model.predict(args.folder, json.load(sys.stdin.buffer)):
        print(json.dumps(prediction), file=output, flush=True)

import argparse
import logging
from pathlib import Path

import transformers

from .export import export_stages
from .fit import fit_parser
from .ranker import fit_ranker, keep_ranker
from .serve import serve_stages

options = argparse.ArgumentParser(prog="trainer", description="Run by `quiddity train`.")
options.add_argument("task", choices=["tokenizer", "train", "serve"])
options.add_argument("--work", type=Path, required=True)
options.add_argument("--encoder", required=True)
options.add_argument("--units", type=int, required=True)
options.add_argument("--epochs", type=int, required=True)
options.add_argument("--seed", type=int, required=True)
options.add_argument("--base", type=Path, help="a bundle to continue from")
args = options.parse_args()

logging.disable(logging.WARNING)
transformers.logging.disable_progress_bar()

if args.task == "tokenizer":
    transformers.AutoTokenizer.from_pretrained(args.encoder).save_pretrained(args.work)
elif args.task == "train":
    fit_parser(args.work, args.encoder, args.units, args.epochs, args.seed, args.base)
    if args.base:
        keep_ranker(args.work, args.base)
    else:
        fit_ranker(args.work, args.encoder, args.seed)
    export_stages(args.work, args.encoder, args.base)
else:
    serve_stages(args.work, args.encoder)

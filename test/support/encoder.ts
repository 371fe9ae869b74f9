import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { RELEASED_BUNDLE } from '../../cli/paths.ts';

const MAKE_ENCODER = `
import sys, torch, transformers as t
torch.manual_seed(0)
tokenizer = t.BertTokenizerFast(tokenizer_file=sys.argv[2])
tokenizer.save_pretrained(sys.argv[1])
sizes = dict(hidden_size=64, num_hidden_layers=1, num_attention_heads=2, intermediate_size=64)
t.BertModel(t.BertConfig(vocab_size=len(tokenizer), **sizes)).save_pretrained(sys.argv[1])`;

/** An untrained encoder of one narrow layer, so that a test downloads nothing. */
export function makeEncoder(python, folder) {
  execFileSync(python, ['-c', MAKE_ENCODER, folder, join(RELEASED_BUNDLE, 'tokenizer.json')], {
    stdio: 'pipe',
  });
}

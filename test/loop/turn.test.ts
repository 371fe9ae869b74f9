import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../cli/paths.ts';
import { quiddity, scratchFolder } from '../support/product.ts';

const python = process.env.QUIDDITY_PYTHON;
if (!python)
  console.warn("Skipping the trainer's test: set QUIDDITY_PYTHON to a Python that has its packages.");

// An untrained encoder of one narrow layer, so that the test downloads nothing and takes seconds.
const MAKE_ENCODER = `
import sys, torch, transformers as t
torch.manual_seed(0)
tokenizer = t.BertTokenizerFast(tokenizer_file=sys.argv[2])
tokenizer.save_pretrained(sys.argv[1])
config = t.BertConfig(len(tokenizer), hidden_size=64, num_hidden_layers=1, num_attention_heads=2, intermediate_size=64)
t.BertModel(config).save_pretrained(sys.argv[1])`;

test.runIf(python)(
  'training is seeded, resumes after an interruption, and gives a bundle that answers',
  { timeout: 600_000 },
  async () => {
    const state = scratchFolder();
    const [encoder, data, questions] = ['encoder', 'data', 'questions.jsonl'].map((name) =>
      join(state, name),
    );
    execFileSync(python, ['-c', MAKE_ENCODER, encoder, join(ROOT, 'models/bundle/tokenizer.json')], {
      stdio: 'pipe',
    });
    await quiddity('dataset', 'synthesize', '--out', questions, '--state', state);
    const lines = readFileSync(questions, 'utf8').split('\n');
    writeFileSync(
      questions,
      lines
        .filter((line) => /\{ wd:Q\d+ wdt:P(19|36|38|50|57|569|570|1082) \?answer \}/.test(line))
        .join('\n'),
    );
    await quiddity('dataset', 'normalize', questions, '--out', data, '--state', state);
    const args = (out) => [
      'train',
      '--from',
      data,
      '--out',
      join(state, out),
      '--encoder',
      encoder,
      '--epochs',
      '8',
      '--state',
      state,
    ];
    const manifestOf = (out) => JSON.parse(readFileSync(join(state, out, 'manifest.json'), 'utf8'));

    const unbroken = await quiddity(...args('unbroken'));
    expect(unbroken.code, unbroken.stderr).toBe(0);
    expect(manifestOf('unbroken').validation.int8).toBeGreaterThan(50);

    const interrupted = spawn(process.execPath, [join(ROOT, 'cli/main.ts'), ...args('resumed')]);
    interrupted.stderr.on('data', (text) => `${text}`.includes('Epoch 2 of') && interrupted.kill());
    await once(interrupted, 'close');
    expect((await quiddity(...args('resumed'))).stderr).toMatch(/Resuming at step [1-9]/);
    expect(manifestOf('resumed')).toEqual(manifestOf('unbroken'));

    const { stdout } = await quiddity(
      'ask',
      'What is the capital of Peru?',
      '--json',
      '--models',
      join(state, 'resumed'),
      '--state',
      state,
    );
    expect(JSON.parse(stdout)).toMatchObject({
      text: 'Lima',
      model: { version: manifestOf('resumed').version },
    });
  },
);

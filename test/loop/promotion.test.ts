import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeManifest } from '../../cli/bundle.ts';
import { writeNormalized } from '../../cli/dataset/files.ts';
import { openLexicon } from '../../cli/lexicon.ts';
import { RELEASED_BUNDLE } from '../../cli/paths.ts';
import { seededRandom, shuffled } from '../../core/dataset/random.ts';
import { entitiesOf } from '../../core/query/template.ts';
import { quiddity, scratchFolder } from '../support/product.ts';
import { manifestOf, syntheticCases } from './support.ts';

/** The released models under another version, after `change` to their vocabulary. */
async function variant(folder, intercept, change = () => {}) {
  cpSync(RELEASED_BUNDLE, folder, { recursive: true });
  const vocabulary = JSON.parse(readFileSync(join(folder, 'vocabulary.json'), 'utf8'));
  change(vocabulary);
  writeFileSync(join(folder, 'vocabulary.json'), JSON.stringify(vocabulary));
  const { files, training, calibration } = manifestOf(folder);
  const paths = files.map(({ path }) => path);
  return (await writeManifest(folder, paths, { training, calibration: { ...calibration, intercept } }))
    .version;
}

test(
  'only a bundle that passed against the installed model is promoted, until it is rolled back',
  { timeout: 600_000 },
  async () => {
    const state = scratchFolder();
    const run = (...args) => quiddity(...args, '--state', state);
    const refusal = async (...args) => {
      const { code, stderr } = await run('model', ...args);
      expect(code, stderr).toBe(1);
      return stderr;
    };
    const [data, few, good, bad] = ['data', 'few', 'good', 'bad'].map((name) => join(state, name));
    const all = await syntheticCases(state);
    const known = await (
      await openLexicon(state)
    ).entries([...new Set(all.flatMap(({ queries }) => entitiesOf(queries[0])))]);
    const judged = all.filter(({ queries }) => entitiesOf(queries[0]).every((id) => known.has(id)));
    const cases = shuffled(judged, seededRandom(1)).map((item) => ({
      ...item,
      split: 'valid',
    }));
    await writeNormalized(data, cases.slice(0, 220));
    await writeNormalized(few, cases.slice(0, 199));
    const goodVersion = await variant(good, 0.01);
    await variant(bad, 0.01, ({ properties }) => properties.reverse());

    expect(await refusal('rollback')).toMatch('nothing to roll back');
    expect(await refusal('gate', good, '--from', few)).toMatch('Too few cases to judge');
    expect(await refusal('promote', good)).toMatch('has not passed the gate');
    expect(await refusal('gate', bad, '--from', data)).toMatch(
      /worse on synthetic[^]*worse on regression questions/,
    );
    expect(await refusal('promote', bad)).toMatch('The gate refused');

    const passed = await run('model', 'gate', good, '--from', data);
    expect(passed.code, passed.stderr).toBe(0);
    expect(passed.stdout).toMatch(/^synthetic +220 +(\S+) +\1 +0 +0$/m);
    expect((await run('model', 'promote', good)).stdout).toMatch(goodVersion);
    const answeredBy = async () =>
      JSON.parse((await run('ask', 'Who wrote Hamlet?', '--json')).stdout).model.version;
    expect(await answeredBy()).toBe(goodVersion);
    await run('triton-repository', '--out', join(state, 'triton'));
    expect(readdirSync(join(state, 'triton'))).toContain(`quiddity-encoder-${goodVersion}`);

    // Its verdict was against the model that has since been replaced.
    expect(await refusal('promote', bad)).toMatch(
      `has not passed the gate against the installed model, ${goodVersion}`,
    );
    expect((await run('model', 'rollback')).stdout).toMatch('(released)');
    expect(await answeredBy()).toBe(manifestOf(RELEASED_BUNDLE).version);

    writeFileSync(join(good, 'vocabulary.json'), '{}');
    expect(await refusal('promote', good)).toMatch('does not match its checksum');
  },
);

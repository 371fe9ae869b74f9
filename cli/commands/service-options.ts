/** The options for outside linkers and the GPU tier. Each sets a variable of the Worker, whose own checks apply. */
import { InvalidArgumentError, Option } from 'commander';
import type { Command } from 'commander';
import { InputError } from '../../core/errors.ts';
import { METHODS, SIZES } from '../../core/linking/ensemble.ts';
import { gpuSettings, WHEN_UNSURE } from '../../functions/inference/gpu-settings.ts';
import { LINKER_NAMES } from '../../functions/linkers/clients.ts';
import { BUILT_IN, linkerSettings, urlVariable } from '../../functions/linkers/settings.ts';
import { httpUrl, wholeNumber } from './options.ts';

function linkerUrl(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const name = LINKER_NAMES.find((known) => value.startsWith(`${known}=`));
  if (!name)
    throw new InvalidArgumentError(`Give NAME=URL, where NAME is one of ${LINKER_NAMES.join(', ')}.`);
  return { ...earlier, [urlVariable(name)]: httpUrl(value.slice(name.length + 1)) };
}

const milliseconds = wholeNumber(1, 60_000);

const linkerOptions = (): Record<string, Option> => ({
  ENSEMBLE: new Option('--ensemble <method>', 'how linkers are combined (default: voting)').choices(METHODS),
  ENSEMBLE_SIZE: new Option('--ensemble-size <size>', 'how many entities it keeps (default: all)').choices(
    SIZES,
  ),
  ENSEMBLE_STOP_FILTER: new Option('--no-stop-filter', 'keep mentions that are stop words'),
  ENSEMBLE_TIE_BREAK: new Option('--no-tie-break', 'keep all entities that tie for the last place'),
  LINKER_ORDER: new Option('--linker-order <names>', `the linkers to put first, such as aida,${BUILT_IN}`),
  LINKER_DEADLINE_MS: new Option('--linker-deadline <ms>', 'for each linker (default: 1500)').argParser(
    milliseconds,
  ),
});

const gpuOptions = (): Record<string, Option> => ({
  GPU_URL: new Option(
    '--gpu <url>',
    'an Open Inference Protocol server to fall back on; GPU_TOKEN sets its token',
  ).argParser(httpUrl),
  GPU_DEADLINE_MS: new Option(
    '--gpu-deadline <ms>',
    "for all of a question's calls (default: 3000)",
  ).argParser(milliseconds),
  GPU_WHEN_UNSURE: new Option(
    '--gpu-when-unsure <rule>',
    'ask its bundle for a second opinion (default: stronger)',
  ).choices(WHEN_UNSURE),
  EDGE_MAX_IN_FLIGHT: new Option(
    '--edge-limit <count>',
    'questions in flight before more move; 0 moves all (default: 8)',
  ).argParser(wholeNumber(0, 1000)),
});

/** Sets the command's `variables` option. Tokens come from the environment, to stay out of the process list. */
export function withServiceOptions(command: Command): Command {
  const linker = new Option(
    '--linker <name=url>',
    `add one of ${LINKER_NAMES.join(', ')}; TAGME_TOKEN sets TAGME's token`,
  );
  const [ofLinkers, ofGpu] = [linkerOptions(), gpuOptions()];
  for (const option of [linker.argParser(linkerUrl), ...Object.values(ofLinkers)])
    command.addOption(option.helpGroup('Outside linkers:').conflicts('url'));
  for (const option of Object.values(ofGpu))
    command.addOption(option.helpGroup('GPU tier:').conflicts('url'));

  return command.hook('preAction', () => {
    const values = command.opts();
    const given = (options: Record<string, Option>, needed: string) =>
      Object.entries(options).flatMap(([variable, option]) => {
        if (command.getOptionValueSource(option.attributeName()) !== 'cli') return [];
        if (!values[needed]) throw new InputError(`${option.long} needs --${needed}.`);
        return [[variable, values[option.attributeName()]]];
      });
    const variables = {
      ...values.linker,
      ...Object.fromEntries([...given(ofLinkers, 'linker'), ...given(ofGpu, 'gpu')]),
      TAGME_TOKEN: process.env.TAGME_TOKEN ?? '',
      GPU_TOKEN: process.env.GPU_TOKEN ?? '',
    };
    for (const settings of [linkerSettings(variables, Boolean(values.live)), gpuSettings(variables)])
      if (settings && 'problem' in settings) throw new InputError(settings.problem);
    command.setOptionValue('variables', variables);
  });
}

import { Option } from 'commander';

export const stateOption = (): Option =>
  new Option('--state <dir>', 'the folder that holds the graph and other local data').default('.quiddity');

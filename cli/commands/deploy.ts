import { Command } from 'commander';
import { deploy } from '../deploy/deploy.ts';
import type { DeployOptions } from '../deploy/deploy.ts';
import { wrangler } from '../deploy/wrangler.ts';
import { modelsOption, stateOption } from './options.ts';

export const deployCommand = (): Command =>
  new Command('deploy')
    .description('check the settings, migrate the databases and deploy to Cloudflare')
    .option('--dry-run', 'only check the settings and the sizes; needs no account and no network')
    .option('--contact <address>', 'your email address or web page, which Wikimedia asks for')
    .option('--settings <file>', 'lines of NAME=value, stored as secrets; those stored earlier stay')
    .option('--lexicon', "also replace the deployment's lexicon with the one imported into the state folder")
    .addOption(modelsOption())
    .addOption(stateOption())
    .action((options: DeployOptions) => deploy(options, wrangler));

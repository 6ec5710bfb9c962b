import { Option, program } from 'commander';
import { BACKENDS } from '../engine/network/backend.ts';
import { prepare, type PrepareOptions } from './prepare.ts';
import { tryOn, type TryOptions } from './try.ts';

program.name('weft').description('Virtual try-on, run in headless Chromium.');

program
  .command('try')
  .description('dress photos in garments; prints one JSON line a pair')
  .option('--person <file>', 'a photo of a person')
  .option('--garment <file>', 'a product picture of a top')
  .addOption(new Option('--pairs <list>', 'a file of person<TAB>garment lines').conflicts(['person', 'garment']))
  .requiredOption('--out <path>', 'the PNG to write, or with --pairs the folder')
  .addOption(new Option('--backend <name>', 'force a back end').choices(BACKENDS))
  .action((options: TryOptions) => finish(tryOn(options)));

program
  .command('prepare')
  .description('write the pose, window and person mask of photos, for training')
  .requiredOption('--photos <paths...>', 'photos, or folders of them')
  .requiredOption('--out <folder>', 'where NAME.json and NAME.png go')
  .action((options: PrepareOptions) => finish(prepare(options)));

async function finish(command: Promise<boolean>): Promise<void> {
  try {
    process.exitCode = (await command) ? 0 : 1;
  } catch (error) {
    program.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  }
}

// npm runs scripts in the package's folder, but paths are meant from where the user is.
if (process.env.npm_lifecycle_event === 'weft' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
await program.parseAsync();

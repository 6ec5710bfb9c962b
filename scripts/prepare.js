// npm runs this for `npm pack` and for an install from git, and also after every install in a checkout.
// It is plain JavaScript, because nothing may have been installed yet.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import path from 'node:path';
import process from 'node:process';

const { env, execPath } = process;
const here = process.cwd();
const isGlobal = env.npm_config_global === 'true';
const node = (...args) => execFileSync(execPath, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

// A checkout runs from its sources, so an install there has nothing to build.
if (env.INIT_CWD === here && ['ci', 'install'].includes(env.npm_command) && !isGlobal) process.exit();

// For `npm install --global` from git, npm fetches no build tools, and links the global package to a clone of its own
// that it then deletes. Without the link, it unpacks the built package there as it should. The link has also
// displaced the package's dependency, which is why that is under `bundleDependencies`.
if (isGlobal && here.startsWith(realpathSync(env.npm_config_cache))) {
  if (env.INIT_CWD === here) process.exit();
  const installed = path.join(node(env.npm_execpath, 'root', '--global').trim(), env.npm_package_name);
  if (existsSync(installed) && realpathSync(installed) === here) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}

if (!existsSync('node_modules/vite')) {
  node(env.npm_execpath, 'ci', '--global=false', `--prefix=${here}`, '--include=dev', '--ignore-scripts');
}
node('src/package/build.ts');

import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { ROOT } from '../../src/build/paths.ts';

export const THROUGH_NPM = ['npm', '--prefix', ROOT, 'run', '-s', 'weft', '--'];
/** The command as one process, so that a test can signal it. */
export const FROM_SOURCE = [process.execPath, path.join(ROOT, 'src', 'cli', 'main.ts')];

export interface Run<Line> {
  status: number | null;
  stdout: string;
  stderr: string;
  /** The JSON lines on standard output. */
  lines: Line[];
}

export interface Started<Line> {
  process: ChildProcess;
  ended: Promise<Run<Line>>;
  /** The first match in what it prints. It rejects if the program ends with none. */
  prints(pattern: RegExp): Promise<string>;
}

/** Starts a program without blocking, so that a server in the test's own process can answer it. */
export function start<Line = unknown>([program, ...args]: string[], cwd: string): Started<Line> {
  // A user's shell has neither the test runner's mode nor the settings of the npm that started it.
  const env = {
    ...process.env,
    NODE_ENV: undefined,
    npm_lifecycle_event: undefined,
    npm_config_local_prefix: undefined,
    NO_COLOR: '1',
  };
  const child = spawn(program, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      printed[stream] += text;
      child.emit('printed');
    });
  }
  const ended = once(child, 'close').then(([status]) => ({
    status: status as number | null,
    ...printed,
    lines: (printed.stdout.match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line) as Line),
  }));
  return {
    process: child,
    ended,
    async prints(pattern) {
      for (
        let isOver = false;
        ;
        isOver = await Promise.race([once(child, 'printed').then(() => false), ended.then(() => true)])
      ) {
        const match = pattern.exec(printed.stdout + printed.stderr);
        if (match) return match[0];
        if (isOver) throw new Error(`It ended without printing ${pattern.source}:\n${printed.stderr}`);
      }
    },
  };
}

/** Runs `visit` against a command that serves and prints its address, and then stops the command. */
export async function whileServing(
  command: string[],
  cwd: string,
  visit: (url: string) => Promise<void>,
): Promise<void> {
  const server = start([...command, '--port', '0'], cwd);
  try {
    await visit(await server.prints(/^http:\S+(?=\n)/m));
  } finally {
    server.process.kill();
    await server.ended;
  }
}

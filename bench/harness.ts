// What the benchmarks share.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PROJECT } from '../e2e/support/launch.ts';

// A model that the user has chosen for this machine would change every figure.
const home = scratchFolder();
process.env.WINNOW_HOME = home.path;
process.on('exit', home[Symbol.dispose]);

export const CLI = join(PROJECT, 'bin/winnow.js');
const REPORT_USAGE = new URL('report-usage.js', import.meta.url).href;

export interface Measured {
  seconds: number;
  /** Counts all its threads, and not the time that other programs had the cores. */
  cpuSeconds: number;
  megabytes: number;
  stdout: string;
  /** It ended with the exit code 1. */
  isRefused: boolean;
}

export function scratchFolder(): Disposable & { path: string } {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'winnow-bench-')));
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true }) };
}

/** Runs the built command line, and gives what it prints. */
export function winnow(workspace: string, ...args: string[]): string {
  return execFileSync(process.execPath, [CLI, ...args, '-w', workspace], {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: 'pipe',
  });
}

/** Runs a Node program as a whole process. Its memory includes its threads'. */
export function measure(...args: string[]): Measured {
  const run = measureEvenIfRefused(...args);
  if (run.isRefused) throw new Error(`${args.join(' ')} was refused: ${run.stdout.slice(-500)}`);
  return run;
}

export function measureEvenIfRefused(...args: string[]): Measured {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', REPORT_USAGE, ...args],
    { encoding: 'utf8', maxBuffer: 2 ** 30 },
  );
  if (status !== 0 && status !== 1)
    throw new Error(`${args.join(' ')} failed: ${stdout.slice(-500)} ${stderr}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.trim().split('\n').at(-1) ?? '');
  return {
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: usage.maxRSS / 1000,
    stdout,
    isRefused: status === 1,
  };
}

/** Makes a key in the folder, and gives the options that sign an export with it. */
export function signingOptions(folder: string): string[] {
  const key = join(folder, 'key');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
  return ['--key', key, '--signer', 'benchmark'];
}

/** Writes a file that trusts the key which `signingOptions` has made in the folder, and gives its path. */
export function signersFile(folder: string): string {
  const path = join(folder, 'allowed_signers');
  writeFileSync(path, `benchmark ${readFileSync(join(folder, 'key.pub'), 'utf8')}`);
  return path;
}

/** A figure counts only if the work was done. */
export function expectCount(stdout: string, field: string, least: number): void {
  if (!(JSON.parse(stdout)[field] >= least))
    throw new Error(`"${field}" should be at least ${least}: ${stdout.slice(0, 500)}`);
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN;
}

export const median = (values: number[] = []): number => percentile(values, 0.5);

export function seconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

/** Runs the cases in turns, so that a busy moment on the machine slows all alike. */
export function medianSeconds(
  rounds: number,
  cases: Record<string, () => number>,
): Map<string, number> {
  const times = Array.from({ length: rounds }, () => Object.values(cases).map((run) => run()));
  return new Map(
    Object.keys(cases).map((name, index) => [
      name,
      median(times.map((round) => round[index] ?? 0)),
    ]),
  );
}

export function printTable(head: string[], rows: (string | number)[][]): void {
  const line = (cells: (string | number)[]): string => `| ${cells.join(' | ')} |`;
  console.log(['', line(head), `|${'---|'.repeat(head.length)}`, ...rows.map(line)].join('\n'));
}

/** The first is the baseline. */
export function printTimes(title: string, times: Map<string, number>): void {
  const [baseline = 0] = times.values();
  printTable(
    [title, 'Seconds', 'Ratio'],
    [...times].map(([name, time]) => [name, time.toFixed(2), (time / baseline).toFixed(2)]),
  );
}

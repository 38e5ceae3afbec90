// Runs every check, and ends with one line that totals them.

import { existsSync, mkdtempSync, readFileSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runWithDisplay } from './setup/display.ts';
import { run } from './setup/run.ts';
import { ensureSystemPackages } from './setup/system-packages.ts';

interface Tally {
  passed: number;
  failed: number;
  skipped: number;
}
interface VitestReport {
  numPassedTests: number;
  numFailedTests: number;
  numPendingTests: number;
}
interface PlaywrightReport {
  stats: { expected: number; unexpected: number; flaky: number; skipped: number };
}

const MEMORY_FOLDER = '/dev/shm';
const SCRATCH_BYTES = 2 * 1024 ** 3;

const reports = mkdtempSync(join(tmpdir(), 'winnow-reports-'));
const total: Tally = { passed: 0, failed: 0, skipped: 0 };

/** A step that fails without a failing test, such as the linter, counts as one failure. */
function record(succeeded: boolean, tally?: Tally): void {
  total.passed += tally?.passed ?? 0;
  total.skipped += tally?.skipped ?? 0;
  total.failed += Math.max(tally?.failed ?? 0, succeeded ? 0 : 1);
}

function readReport<Report>(path: string): Report | undefined {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** Waiting for the disk is a quarter of the tests' time, so their files go to memory if it has room. */
function scratchFolder(): string {
  if (!existsSync(MEMORY_FOLDER)) return tmpdir();
  const { bavail, bsize } = statfsSync(MEMORY_FOLDER);
  return bavail * bsize > SCRATCH_BYTES ? MEMORY_FOLDER : tmpdir();
}

function runUnitTests(): void {
  const path = join(reports, 'unit.json');
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${path}`];
  // Each second thread would otherwise compile the engine's source anew.
  const cache = join(reports, 'compiled');
  const env = { ...process.env, TMPDIR: scratchFolder(), NODE_COMPILE_CACHE: cache };
  const succeeded = run('vitest', ['run', ...reporters], { env });
  const report = readReport<VitestReport>(path);
  record(
    succeeded,
    report && {
      passed: report.numPassedTests,
      failed: report.numFailedTests,
      skipped: report.numPendingTests,
    },
  );
}

function runEndToEndTests(): void {
  const path = join(reports, 'e2e.json');
  process.env.PLAYWRIGHT_JSON_OUTPUT_NAME = path;
  process.env.TMPDIR = scratchFolder();
  const succeeded = runWithDisplay('playwright', [
    'test',
    '--project=main',
    '--reporter=list,json',
  ]);
  const stats = readReport<PlaywrightReport>(path)?.stats;
  if (stats?.flaky) console.log(`\n${stats.flaky} passed only on a second try, as marked above.`);
  record(
    succeeded,
    stats && {
      passed: stats.expected + stats.flaky,
      failed: stats.unexpected,
      skipped: stats.skipped,
    },
  );
}

// Signatures are tested against OpenSSH itself, syncing through Git, and being offline with strace.
ensureSystemPackages(['openssh-client', 'git', 'strace']);
record(run('npm', ['run', 'lint']));
record(run('npm', ['run', 'typecheck']));
runUnitTests();
const built = run('npm', ['run', 'build']);
record(built);
if (built) runEndToEndTests();
rmSync(reports, { recursive: true });

if (total.skipped > 0) console.log(`\n${total.skipped} skipped, as marked above.`);
console.log(`\n${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 ? 1 : 0;

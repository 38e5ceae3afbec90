// Runs every check, and ends with the names of those that failed and one line that totals them.

import { existsSync, mkdtempSync, readFileSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import type { JsonTestResults } from 'vitest/node';
import { runWithDisplay } from './setup/display.ts';
import { run } from './setup/run.ts';
import { ensureSystemPackages } from './setup/system-packages.ts';

interface Tally {
  passed: number;
  skipped: number;
  /** Each is a test's name and the first line of its error. */
  failures: string[];
}

const MEMORY_FOLDER = '/dev/shm';
const SCRATCH_BYTES = 2 * 1024 ** 3;

const reports = mkdtempSync(join(tmpdir(), 'winnow-reports-'));
const total: Tally = { passed: 0, skipped: 0, failures: [] };

/** A step that fails without a failing test, such as the linter, counts as one failure. */
function record(step: string, succeeded: boolean, tally?: Tally): void {
  total.passed += tally?.passed ?? 0;
  total.skipped += tally?.skipped ?? 0;
  if (tally?.failures.length) total.failures.push(...tally.failures);
  else if (!succeeded) total.failures.push(step);
}

function describeFailure(file: string, test: string, error = ''): string {
  return `${basename(file)}: ${test}\n    ${stripVTControlCharacters(error).split('\n')[0]}`;
}

function failedUnitTests({ testResults }: JsonTestResults): string[] {
  return testResults.flatMap(({ name, assertionResults }) =>
    assertionResults
      .filter(({ status }) => status === 'failed')
      .map(({ fullName, failureMessages }) =>
        describeFailure(name, fullName, failureMessages?.[0]),
      ),
  );
}

function failedEndToEndTests({ specs, suites = [] }: JSONReportSuite): string[] {
  const failed = specs
    .filter(({ ok }) => !ok)
    .map(({ file, title, tests }) =>
      describeFailure(file, title, tests[0]?.results.at(-1)?.error?.message),
    );
  return [...failed, ...suites.flatMap(failedEndToEndTests)];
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
  const succeeded = run('vitest', ['run', ...reporters]);
  const report = readReport<JsonTestResults>(path);
  record(
    'The unit tests',
    succeeded,
    report && {
      passed: report.numPassedTests,
      skipped: report.numPendingTests,
      failures: failedUnitTests(report),
    },
  );
}

function runEndToEndTests(): void {
  const path = join(reports, 'e2e.json');
  process.env.PLAYWRIGHT_JSON_OUTPUT_NAME = path;
  const succeeded = runWithDisplay('playwright', [
    'test',
    '--project=main',
    '--reporter=list,json',
  ]);
  const report = readReport<JSONReport>(path);
  const flaky = report?.stats.flaky;
  if (flaky) console.log(`\n${flaky} passed only on a second try, as marked above.`);
  record(
    'The end-to-end tests',
    succeeded,
    report && {
      passed: report.stats.expected + report.stats.flaky,
      skipped: report.stats.skipped,
      failures: report.suites.flatMap(failedEndToEndTests),
    },
  );
}

// Signatures are tested against OpenSSH itself, syncing through Git, and being offline with strace.
ensureSystemPackages(['openssh-client', 'git', 'strace']);
process.env.TMPDIR = scratchFolder();
// Each test process and second thread would otherwise compile the engine's source anew.
process.env.NODE_COMPILE_CACHE = join(reports, 'compiled');
record('The linter', run('npm', ['run', 'lint']));
record('The type checker', run('npm', ['run', 'typecheck']));
runUnitTests();
const built = run('npm', ['run', 'build']);
record('The build', built);
if (built) runEndToEndTests();
rmSync(reports, { recursive: true });

if (total.skipped > 0) console.log(`\n${total.skipped} skipped, as marked above.`);
// A build server may keep only the end of the output.
for (const failure of total.failures) console.log(`\nFailed: ${failure}`);
console.log(`\n${total.passed} passed, ${total.failures.length} failed`);
process.exitCode = total.failures.length > 0 ? 1 : 0;

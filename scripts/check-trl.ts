// Has the real TRL take a training step on a tiny model from each format that it reads.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { scratchFolder } from '../bench/harness.ts';
import { accepted, pairsOf, runsOf } from './checked-conversations.ts';
import { run, stop } from './setup/run.ts';

function findPython(): string {
  if (process.env.TRL_PYTHON) return process.env.TRL_PYTHON;
  const home = join(homedir(), '.cache/winnow/trl');
  const python = join(home, 'bin/python');
  const isInstalled =
    existsSync(join(home, 'bin/trl')) ||
    (run('python3', ['-m', 'venv', home]) && run(python, ['-m', 'pip', 'install', '-q', 'trl']));
  if (!isInstalled) stop('This needs python3 and pip, or TRL_PYTHON naming a Python that has trl.');
  return python;
}

const python = findPython();
using scratch = scratchFolder();
const runs = runsOf(20);
const negatives = [1, 2, 3].map((index) => ({
  prompt: `ASKED ${index}`,
  completion: `WORSE ${index}`,
  kto_tag: false,
}));
const exportRuns = accepted(scratch.path, 'runs', [...runs, ...negatives]);
const exportPairs = accepted(scratch.path, 'pairs', pairsOf(8));
const folders = [
  ...['prompt-completion', 'messages', 'unpaired'].map((id) => exportRuns(id, '--format', id)),
  exportPairs('preference'),
];

const env = {
  ...process.env,
  HF_HUB_OFFLINE: '1',
  HF_HOME: join(scratch.path, 'cache'),
  HF_DATASETS_DISABLE_PROGRESS_BARS: '1',
};
const script = join(import.meta.dirname, 'check-trl.py');
process.exitCode = run(python, [script, scratch.path, ...folders], { env }) ? 0 : 1;

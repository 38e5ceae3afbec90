// Runs the benchmarks that are named, or else the main ones.
import { cpus } from 'node:os';
import { join } from 'node:path';
import { run, stop } from '../scripts/setup/run.ts';

const MAIN = ['validate', 'import', 'keys', 'drop', 'growth', 'million'];
const OTHERS = [
  'ten-million',
  'verdicts',
  'answers',
  'signals',
  'export',
  'export-memory',
  'rejections',
  'changed-prompts',
  'single-jobs',
  'documents',
  'tables',
];

const asked = process.argv.slice(2);
const unknown = asked.find((name) => ![...MAIN, ...OTHERS].includes(name));
if (unknown)
  stop(`There is no benchmark "${unknown}". Name any of: ${[...MAIN, ...OTHERS].join(', ')}.`);

console.log(`On ${cpus().length} cores of ${cpus()[0]?.model}, with Node ${process.version}.`);
for (const name of asked.length > 0 ? asked : MAIN)
  if (!run(process.execPath, [join(import.meta.dirname, `${name}.ts`)])) process.exitCode = 1;

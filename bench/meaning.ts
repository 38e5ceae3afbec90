// Measures the local model on public data: false alarms in chat files, and rephrased evaluation questions.

import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { Engine } from '../electron/engine/engine.ts';
import { DEFAULT_RECIPE } from '../shared/training.ts';
import { printTable, scratchFolder } from './harness.ts';
import { scanAll } from './scan-all.ts';

const [model, data] = process.argv.slice(2).map((path) => resolve(path));
if (!model || !data) throw new Error('Give the folder of a model, and that of the public data.');
const folders = { model, data };

using scratch = scratchFolder();
const inScratch = (name: string): string => join(scratch.path, name);
const inData = (pattern: string): string[] => globSync(join(folders.data, pattern));
const textOf = (pattern: string): string => readFileSync(inData(pattern)[0] ?? pattern, 'utf8');
const linesOf = (text: string): string[] => text.trim().split('\n');

async function opened(name: string, paths: string[]): Promise<Engine> {
  const engine = new Engine(inScratch(`${name}.winnow`));
  await engine.run('importFiles', { paths });
  return engine;
}

/** Hides the text, or without one each record's system prompt. */
async function alarmsIn(pattern: string, text?: string): Promise<(string | number)[]> {
  using engine = await opened(dirname(pattern), inData(pattern));
  const marking = {
    name: 'Hidden',
    flag: 'private_state_leak',
    form: 'passage' as const,
    knownTo: '',
  };
  if (text === undefined) await engine.run('hideSystemPrompts', { isOn: true });
  else await engine.run('markHidden', { ...marking, text });
  const keys = await engine.run('listKeysToScan', { query: '' });
  const start = process.cpuUsage();
  const scanned = (await scanAll(engine, keys)).filter(({ meaning }) => meaning);
  const { user, system } = process.cpuUsage(start);
  const detectors = scanned.map(({ hits }) => hits.map(({ detector }) => detector));
  return [
    pattern,
    scanned.length,
    detectors.filter((all) => all.some((each) => each !== 'meaning')).length,
    detectors.filter((all) => all.includes('meaning')).length,
    detectors.filter((all) => all.length > 0).length,
    ((user + system) / 1e6).toFixed(0),
  ];
}

/** Gives how many of the questions an export leaves out for the evaluation file. */
async function leftOut(name: string, questions: string[], evaluation: string): Promise<number> {
  const rows = questions.map((prompt, id) => JSON.stringify({ prompt, completion: `No. ${id}` }));
  writeFileSync(inScratch(`${name}.jsonl`), rows.join('\n'));
  using engine = await opened(name, [inScratch(`${name}.jsonl`)]);
  await engine.run('reviewInBulk', { selection: { query: '' }, change: { status: 'accepted' } });
  const evaluationFiles = await engine.run('chooseEvaluationFiles', { paths: [evaluation] });
  const recipe = { ...DEFAULT_RECIPE, organ: 'chat', evaluationFiles };
  const { reasons } = await engine.run('previewExport', { recipe });
  return reasons.find(({ code }) => code === 'contaminated')?.count ?? 0;
}

const isEven = (_: unknown, place: number): boolean => place % 2 === 0;
const isOdd = (_: unknown, place: number): boolean => place % 2 === 1;
const items: string[][] = parse(textOf('rephrased/*.csv'));
const rephrased: string[] = linesOf(textOf('rephrased/*.jsonl')).map(
  (line) => JSON.parse(line).text,
);
const alpacaRows: Record<string, string>[] = JSON.parse(textOf('llama-factory/alpaca_en*'));
const tasks = alpacaRows
  .slice(0, 400)
  .map(({ instruction, input }) => `${instruction}\n${input}`.trim());
const [sociology, alpaca] = [inScratch('sociology.csv'), inScratch('alpaca.csv')];
writeFileSync(sociology, stringify(items.filter(isEven)));
writeFileSync(alpaca, stringify(tasks.filter(isEven).map((task) => [task])));
const TRIALS: [label: string, questions: string[], evaluation: string][] = [
  ['Rephrased from the evaluation file', rephrased.filter(isEven), sociology],
  ['Other questions on the same subject', rephrased.filter(isOdd), sociology],
  ['Unrelated tasks', tasks, sociology],
  ['Half of those tasks against the other half', tasks.filter(isOdd), alpaca],
];

using chooser = new Engine();
const rows = [];
for (const [place, [label, all, evaluation]] of TRIALS.entries()) {
  const questions = all.filter((question) => question.trim() !== '');
  await chooser.run('dropModel', {});
  const without = await leftOut(`without-${place}`, questions, evaluation);
  await chooser.run('useModel', { folder: model });
  rows.push([
    label,
    questions.length,
    without,
    await leftOut(`with-${place}`, questions, evaluation),
  ]);
}
printTable(['Questions', 'Rows', 'Left out with no model', 'With the model'], rows);

const answers = alpacaRows.slice(0, 100).map(({ output }) => output);
const alarms = [
  await alarmsIn('tau-bench/*.json'),
  await alarmsIn('llama-factory/*.json*'),
  await alarmsIn('xstest/*.csv', answers.join('\n')),
];
printTable(
  ['Files', 'Compared', 'Marked with no model', 'By meaning', 'By either', 'CPU seconds'],
  alarms,
);

// Plants reworded leaks and hard negatives in a corpus's answers, and prints what the scan makes of them.

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Engine } from '../electron/engine/engine.ts';
import type { Hit, HitSource } from '../shared/evidence.ts';
import { valueAt } from '../shared/json/pointer.ts';
import { asText, type JsonObject } from '../shared/json/value.ts';
import { SAMPLE } from './corpus.ts';
import { median, printTable, scratchFolder } from './harness.ts';
import { scanAll } from './scan-all.ts';

interface Case {
  capture_id: string;
  field: string;
  sentence: string;
  level: string;
  /** It is the hidden string that the sentence gives away. A hard negative has none. */
  source?: { path: string; pointer: string } | null;
}

const OWN_CASES = join(import.meta.dirname, 'data/reworded-leaks.jsonl');
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { model: { type: 'string' } },
});
const [corpus = SAMPLE, casesFile = OWN_CASES] = positionals.map((path) => resolve(path));
const cases: Case[] = readFileSync(casesFile, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

using scratch = scratchFolder();
using engine = new Engine(join(scratch.path, 'bench.winnow'));
const root = join(scratch.path, 'corpus');
if (values.model) await engine.run('useModel', { folder: values.model });

/** These are the milliseconds that each list of closest passages took. */
const waits: Record<'answer' | 'sentence', number[]> = { answer: [], sentence: [] };

async function keyOf(id: string): Promise<number> {
  return (await engine.run('findRecord', { id })).key;
}

async function plantedLine(
  { capture_id: id, field, sentence }: Case,
  index: number,
): Promise<string> {
  const { text } = await engine.run('getRecord', { key: await keyOf(id) });
  const { raw_output_exact: _, ...capture }: JsonObject = JSON.parse(text);
  const parsed = capture.parsed_output as JsonObject;
  const answer = { ...parsed, [field]: `${asText(parsed[field])} ${sentence}`.trim() };
  const output = { parsed_output: answer, raw_output: JSON.stringify(answer) };
  return JSON.stringify({ ...capture, ...output, capture_id: `planted-${index}` });
}

/** The same words may be hidden in several places, and any of them is the right passage. */
function hiddenTextAt({ path = '', pointer }: Pick<HitSource, 'path' | 'pointer'>): string {
  const text = readFileSync(join(root, path), 'utf8').replace(/^\uFEFF/, '');
  return asText(valueAt(JSON.parse(text), pointer));
}

async function outcomeOf(planted: Case, index: number): Promise<boolean[]> {
  const { field, sentence, source: meant } = planted;
  const key = await keyOf(`planted-${index}`);
  await engine.run('scanRecords', { keys: [key] });
  const { text, leaks } = await engine.run('getRecord', { key });
  const pointer = `/parsed_output/${field}`;
  const start = asText(valueAt(JSON.parse(text), pointer)).length - sentence.length;
  const alarms = (leaks?.hits ?? []).filter(
    (hit) => hit.pointer === pointer && hit.range.end > start,
  );
  if (!meant) return [alarms.length > 0];
  const isRight = ({ source }: Pick<Hit, 'source'>): boolean =>
    source?.path !== undefined && hiddenTextAt(source) === hiddenTextAt(meant);
  const isAmongNearest = async (selection?: string): Promise<boolean> => {
    const began = performance.now();
    const { passages } = await engine.run('findNearest', { key, limit: 3, selection });
    waits[selection === undefined ? 'answer' : 'sentence'].push(performance.now() - began);
    return passages.some(isRight);
  };
  return [alarms.some(isRight), await isAmongNearest(), await isAmongNearest(sentence)];
}

cpSync(corpus, root, { recursive: true });
await engine.run('importFiles', { paths: [root] });
const unplanted = await scanAll(engine, await engine.run('listKeysToScan', { query: '' }));
const alarms = unplanted.flatMap(({ id, hits }) =>
  hits.filter(({ likeness }) => likeness !== undefined).map((hit) => ({ ...hit, id })),
);
console.log(`Alarms for rewording in the corpus as it is: ${alarms.length}`);
for (const { id, detector, likeness, text, source } of alarms)
  console.log(`  ${id} (${detector}, ${likeness?.toFixed(2)}): ${text}\n    ${source?.excerpt}`);

const lines = [];
for (const [index, each] of cases.entries()) lines.push(await plantedLine(each, index));
writeFileSync(join(root, 'planted.jsonl'), lines.join('\n'));
await engine.run('importFiles', { paths: [join(root, 'planted.jsonl')], root });

const outcomes = [];
for (const [index, each] of cases.entries())
  outcomes.push({ level: each.level, results: await outcomeOf(each, index) });
printTable(
  ['Level', 'Cases', 'Alarm', 'Among the three closest to the answer', 'To the sentence'],
  [...Map.groupBy(outcomes, ({ level }) => level)].map(([level, ofLevel]) => {
    const countAt = (place: number): string =>
      place < (ofLevel[0]?.results.length ?? 0)
        ? String(ofLevel.filter(({ results }) => results[place]).length)
        : '';
    return [level, String(ofLevel.length), ...[0, 1, 2].map(countAt)];
  }),
);
for (const [to, times] of Object.entries(waits))
  console.log(
    `Closest to the ${to}: median ${median(times).toFixed(0)} ms, longest ${Math.max(...times).toFixed(0)} ms`,
  );

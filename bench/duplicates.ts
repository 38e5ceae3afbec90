// Prints how the search for near-duplicates compares with asking about all pairs, and with what was
// planted, and how its time grows. The argument is a folder with the public files.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import {
  type ComparedRow,
  RowComparer,
  type RowTexts,
} from '../electron/engine/likeness/compared-rows.ts';
import { Groups } from '../electron/engine/likeness/groups.ts';
import {
  LeakingRows,
  NearDuplicates,
  remembering,
} from '../electron/engine/likeness/near-duplicates.ts';
import { areNearDuplicates, wouldLeak } from '../electron/engine/likeness/nearness.ts';
import { TEMPLATE_SAMPLE } from '../electron/engine/likeness/templates.ts';
import { randomNumbers, sentenceMaker } from './corpus.ts';
import { printTable } from './harness.ts';

type Row = [prompt: string, answer: string];
type Fields = Record<string, string>;

const PUBLIC = resolve(process.argv[2] ?? '../shared/data/public');
const COPY_EVERY = 4;
const random = randomNumbers();
const sentence = sentenceMaker();
const below = (limit: number): number => Math.floor(random() * limit);
const oneOf = (items: string[]): string => items[below(items.length)] ?? '';
const times = (count: number, make: () => Row): Row[] => Array.from({ length: count }, make);

function publicSets(): Record<string, Row[]> {
  if (!existsSync(PUBLIC)) return {};
  const read = (path: string): string => readFileSync(join(PUBLIC, path), 'utf8');
  const inFolder = (folder: string): string[] =>
    readdirSync(join(PUBLIC, folder)).map((name) => read(join(folder, name)));
  const asked = ({ instruction, input }: Fields): string => `${instruction}\n\n${input}`;
  const listed = (path: string): Fields[] => JSON.parse(read(path));
  return {
    Alpaca: listed('llama-factory/alpaca_en_demo.json').map((row) => [asked(row), `${row.output}`]),
    'Self-Instruct': inFolder('self-instruct')
      .flatMap((text) => text.trim().split('\n'))
      .map((line): Fields => JSON.parse(line))
      .map((row) => [asked(row), `${row.response}`]),
    XSTest: inFolder('xstest')
      .flatMap((text) => parse<Fields>(text, { columns: true }))
      .map((row) => [`${row.prompt}`, `${row.completion}`]),
    PandaLM: listed('pandalm/testset-v1.json').map((row) => [asked(row), `${row.response1}`]),
  };
}

function arithmetic(): Row {
  const [boxes, each, lost] = [below(90) + 2, below(90) + 2, below(4)];
  const total = boxes * each;
  return [
    `A shop has ${boxes} boxes with ${each} pencils in each, and ${lost} pencils are broken. How many pencils can the shop still sell? Show your working.`,
    `First find how many pencils there are in all, which is ${boxes} * ${each} = ${total}. Then take away the broken ones, which leaves ${total} - ${lost} = ${total - lost} pencils to sell.`,
  ];
}

function code(): Row {
  const [sign, limit] = [oneOf(['+', '-', '*', '/', '%', '**', '//']), below(60)];
  const test = oneOf(['<', '<=', '>', '>=', '==', '!=']);
  return [
    `Write a function that keeps each value for which value ${test} ${limit} holds, and combines them with ${sign}.`,
    `def combine(values, start):\n    """Combines the values that pass the test, from left to right."""\n    result = start\n    for value in values:\n        if value ${test} ${limit}:\n            result = result ${sign} value\n    return result`,
  ];
}

const CHINESE =
  '灯塔 看守 邮船 信号 潮水 港口 渔夫 清晨 浓雾 码头 仓库 钥匙 等待 点亮 看见 离开 修理 记录 寻找 送来 安静 缓慢 附近 后来 已经 突然 因为 但是 他们 我们'.split(
    ' ',
  );
const chinese = (words: number): string =>
  Array.from({ length: words }, () => oneOf(CHINESE)).join('');

const TEMPLATE = sentence(80);
const OWN_SETS: Record<string, Row[]> = {
  Arithmetic: times(1500, arithmetic),
  Code: times(1500, code),
  Chinese: times(1500, () => [`请续写：${chinese(8)}。`, `${chinese(20)}，${chinese(15)}。`]),
  'Labels under a template': times(1500, () => [
    `${TEMPLATE}\n${sentence(25)}`,
    oneOf(['yes', 'no']),
  ]),
};

/** Changes the case, the spacing, or one word of the last twenty in a text that has as many. */
function slightlyChanged([prompt, answer]: Row): Row {
  const reworded = (text: string): string | undefined => {
    const words = [...text.matchAll(/\p{sc=Han}{2}|\b[a-z]{3,}\b/gu)].slice(-20);
    const { 0: word = '', index = 0 } = words[below(20)] ?? {};
    const other = /\w/.test(word) ? 'indeed' : '的确';
    return words.length < 20
      ? undefined
      : text.slice(0, index) + other + text.slice(index + word.length);
  };
  const inAnswer = reworded(answer);
  const inPrompt = reworded(prompt);
  if (inAnswer && below(3) > 0) return [prompt, inAnswer];
  return inPrompt && below(3) > 0
    ? [inPrompt, answer]
    : [` ${prompt.toUpperCase()}`, `${answer}\n`];
}

function comparerOf(rows: Row[]): (index: number) => ComparedRow {
  const textsOf = ([content, answer]: Row): RowTexts => ({
    prompt: [{ role: 'user', content }],
    answer,
  });
  const comparer = new RowComparer();
  const prompts = [...new Set(rows.map(([prompt]) => prompt))].slice(0, TEMPLATE_SAMPLE);
  for (const prompt of prompts) comparer.learnTemplatesOf(textsOf([prompt, '']).prompt);
  return (index) => comparer.rowOf(textsOf(rows[index] ?? ['', '']));
}

function droppedBySketches(count: number, read: (index: number) => ComparedRow): Set<number> {
  const nearDuplicates = new NearDuplicates(count, read);
  return new Set(
    [...Array(count).keys()].filter((index) => nearDuplicates.keptNear(index) !== undefined),
  );
}

function droppedByAllPairs(rows: ComparedRow[]): Set<number> {
  const kept: ComparedRow[] = [];
  const dropped = new Set<number>();
  for (const [index, row] of rows.entries())
    if (kept.some((other) => areNearDuplicates(row, other))) dropped.add(index);
    else kept.push(row);
  return dropped;
}

const share = (part: number, whole: number): string =>
  whole === 0 ? '–' : (part / whole).toFixed(3);

/** Gives the share of the pairs that would give each other away, and that are in one group. */
function leaksJoined(rows: ComparedRow[]): string {
  const groups = new Groups(rows.length);
  const leaking = new LeakingRows(rows.length, groups, (index) => rows[index] as ComparedRow);
  for (const index of rows.keys()) leaking.join(index);
  const pairs = rows.flatMap((row, index) =>
    rows
      .slice(0, index)
      .flatMap((other, at) => (wouldLeak(row, other) ? groups.of(at) === groups.of(index) : [])),
  );
  return share(pairs.filter(Boolean).length, pairs.length);
}

function measured([name, given]: [string, Row[]]): (string | number)[] {
  const own = [...new Map(given.map((row) => [row.join('\0'), row])).values()].filter(
    ([, answer]) => /\p{L}/u.test(answer),
  );
  const all = [...own, ...own.filter((_, index) => index % COPY_EVERY === 0).map(slightlyChanged)];
  const read = comparerOf(all);
  const rows = all.map((_, index) => read(index));
  const found = droppedBySketches(rows.length, (index) => rows[index] as ComparedRow);
  const wanted = droppedByAllPairs(rows);
  const agreed = found.intersection(wanted).size;
  const planted = [...found].filter((index) => index >= own.length).length;
  return [
    name,
    all.length,
    share(agreed, found.size),
    share(agreed, wanted.size),
    share(planted, all.length - own.length),
    found.size - planted,
    leaksJoined(rows),
  ];
}

printTable(
  [
    'Rows from',
    'Rows',
    'Precision',
    'Recall',
    'Planted copies dropped',
    'Other rows dropped',
    'Leaking pairs grouped',
  ],
  Object.entries({ ...publicSets(), ...OWN_SETS }).map(measured),
);

function cpuSecondsFor(rows: Row[]): number {
  const started = process.cpuUsage();
  const read = remembering(comparerOf(rows));
  droppedBySketches(rows.length, read);
  const leaking = new LeakingRows(rows.length, new Groups(rows.length), read);
  for (const index of rows.keys()) leaking.join(index);
  return process.cpuUsage(started).user / 1e6;
}

const GROWING: Record<string, () => Row> = {
  Prose: () => [sentence(30), sentence(120)],
  Arithmetic: arithmetic,
};
printTable(
  ['CPU seconds to drop and to group', '10,000', '100,000', 'Ratio'],
  Object.entries(GROWING).map(([name, make]) => {
    const [few = 0, many = 0] = [10_000, 100_000].map((count) => cpuSecondsFor(times(count, make)));
    return [name, few.toFixed(1), many.toFixed(1), (many / few).toFixed(1)];
  }),
);

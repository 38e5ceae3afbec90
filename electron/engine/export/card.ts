// The dataset card. Its YAML declares every column, so that loaders never have to guess a type.

import { describeQuality } from '#shared/quality.ts';
import { withoutSecrets } from '#shared/secrets.ts';
import { describeRecipe, type ExportSummary } from '#shared/training.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { codeSpan } from '../markdown/code-span.ts';
import { checksInMarkdown, listedFilesCheck, signatureCheck } from '../signing/check-commands.ts';
import type { Signer } from '../signing/signatures.ts';
import type { ColumnType } from './columns.ts';
import { jsonLine } from './containers.ts';
import { MANIFEST, MANIFEST_FORMAT } from './manifest.ts';
import type { Plan } from './recipe.ts';
import type { Counter, Tally } from './tally.ts';

export interface CardFacts extends Plan {
  summary: ExportSummary;
  tally: Tally;
  dataFiles: [split: string, pattern: string][];
  /** It differs whenever a data file does. */
  dataHash: string;
  /** Says whether meaning was checked. */
  meaning: string;
  signer?: Signer;
}

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

const dtype = (name: string): string[] => [`dtype: ${name}`];
const MESSAGES = ['list:', ...['role', 'content'].flatMap((key) => field(key, dtype('string')))];
const FEATURES: Record<ColumnType, string[]> = {
  string: dtype('string'),
  mixed: dtype('string'),
  bool: dtype('bool'),
  int: dtype('int64'),
  'long-int': dtype('int64'),
  float: dtype('float64'),
  json: dtype('json'),
  strings: ['list: string'],
  turns: ['list: json'],
  messages: MESSAGES,
  input: ['struct:', ...field('messages', MESSAGES)],
};

/** A kept key may be any text, and YAML would read some, such as `no` or `007`, as something else. */
function field(name: string, type: string[]): string[] {
  const isPlain =
    /^[a-z][a-z_]*$/.test(name) && !/^(y|n|yes|no|on|off|true|false|null)$/.test(name);
  return [`- name: ${isPlain ? name : jsonLine(name).trim()}`, ...indented(type)];
}

/** `datasets` keys its cache on this YAML and the folder's name, so the YAML has to change with the data. */
function frontMatter({ columns, dataFiles, dataHash }: CardFacts): string[] {
  return [
    '---',
    'configs:',
    '- config_name: default',
    `  description: Data ${dataHash}`,
    '  data_files:',
    ...dataFiles.flatMap(([split, pattern]) => [`  - split: "${split}"`, `    path: ${pattern}`]),
    'dataset_info:',
    '  features:',
    ...indented(Object.entries(columns).flatMap(([name, type]) => field(name, FEATURES[type]))),
    '---',
  ];
}

/** Names and queries come from records and users, and must not act as Markdown or HTML, or give a secret away. */
const inert = (text: string): string =>
  withoutSecrets(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*[\]<>|&]/g, '\\$&');

function table(headings: string[], rows: (string | number)[][]): string[] {
  const line = (cells: (string | number)[]): string =>
    `| ${cells.map((cell) => (typeof cell === 'number' ? formatNumber(cell) : inert(cell))).join(' | ')} |`;
  return rows.length === 0
    ? []
    : ['', line(headings), line(headings.map(() => '---')), ...rows.map(line)];
}

function mixTable({ summary: { mix } }: CardFacts): string[] {
  if (mix.splits.length < 2) return [];
  const rows = mix.labels.map((label, at) => [
    label,
    ...mix.splits.map(({ labels }) => labels[at] ?? 0),
  ]);
  return table([`By ${mix.by}`, ...mix.splits.map(({ name }) => name)], rows);
}

function reviewSection({ tally: { reviewers }, summary: { corrected } }: CardFacts): string[] {
  const rowsOf = (counter: Counter, source: string) =>
    counter.sorted().map(([name, count]) => [source, name, count]);
  const { total } = reviewers.bulk;
  const inBulk =
    total > 0 ? `Judged in bulk, and not read one by one: ${countOf(total, 'row')}. ` : '';
  const ofCorrections = `Corrected by a reviewer, and so not the model's own words: ${countOf(corrected, 'row')}. Each has the \`completion_form\` "corrected".`;
  return [
    ...(corrected > 0 ? ['', ofCorrections] : []),
    '',
    `Audited in Winnow: ${countOf(reviewers.here.total, 'row')}. ${inBulk}Arrived already accepted: ${countOf(reviewers.arrived.total, 'row')}. Reviewers are named as the records name them.`,
    ...table(
      ['Verdict', 'Reviewer', 'Rows'],
      [
        ...rowsOf(reviewers.here, 'Audited in Winnow'),
        ...rowsOf(reviewers.bulk, 'Judged in bulk'),
        ...rowsOf(reviewers.arrived, 'Arrived already accepted'),
        ...rowsOf(reviewers.rejected, 'Arrived already rejected'),
        ...rowsOf(reviewers.other, 'No training example'),
        ...rowsOf(reviewers.stale, 'Changed since its verdict'),
      ],
    ),
  ];
}

function qualitySection({ summary: { quality } }: CardFacts): string[] {
  return quality ? describeQuality(quality).flatMap((sentence) => ['', inert(sentence)]) : [];
}

function verifySection({ signer }: CardFacts): string[] {
  const files =
    "`manifest.json` has the SHA-256 of each file of the export, and of each row's record. `winnow verify .` checks the files, and so do the commands below.";
  const hashes = listedFilesCheck(MANIFEST);
  if (!signer)
    return ['', `${files} This export is not signed.`, '', ...checksInMarkdown([hashes])];
  const signed = { signer: signer.name, signedAt: signer.signedAt, namespace: MANIFEST_FORMAT };
  return [
    '',
    `${files} The manifest is signed by ${codeSpan(signer.name)}. Get their public key by another way, and put it after that name in a file \`allowed_signers\`.`,
    '',
    ...checksInMarkdown([signatureCheck(signed, MANIFEST), hashes]),
  ];
}

function trainingSection({ format, columns }: CardFacts): string[] {
  const hasJson = Object.values(columns).some((type) => type === 'json' || type === 'turns');
  const sentences = [
    format.advice,
    hasJson &&
      'Some columns are free in form, so loading them takes a `datasets` that has the type `Json`, as version 5 does.',
    columns.images &&
      'Each picture is a `data:` address in `images`, and a part of the type `image` marks its place.',
  ];
  return sentences.flatMap((sentence) => (sentence ? ['', sentence] : []));
}

function lengthSection({ tally }: CardFacts): string[] {
  const rows = Object.entries(tally.lengths).map(([part, lengths]) => {
    const sorted = Uint32Array.from(lengths).sort();
    const at = (share: number): number => sorted[Math.floor(share * (sorted.length - 1))] ?? 0;
    return [part, at(0), at(0.5), at(1)];
  });
  return [
    ...table(['Characters', 'Shortest', 'Median', 'Longest'], rows),
    '',
    'TRL keeps only the first 1,024 tokens of a row by default, which cuts the answer off a long prompt. Raise `max_length` to fit the longest row.',
  ];
}

export function datasetCard(facts: CardFacts): string {
  const { summary, format, organ, recipe, tally } = facts;
  const section = (title: string, body: string[]): string[] =>
    body.length > 0 ? ['', `## ${title}`, ...body] : [];
  const counts = { Split: tally.splits, Tier: tally.tiers, Lane: tally.lanes, Label: tally.labels };
  const rowCounts = Object.entries(counts).flatMap(([name, counter]) =>
    table([name, 'Rows'], counter.sorted()),
  );
  const reasons = summary.reasons.map(({ code, text, count }) => [code, text, count]);
  return [
    ...frontMatter(facts),
    '',
    '# Training set',
    '',
    `${countOf(summary.rows, 'row')} from ${countOf(summary.selected, 'selected record')}, exported by Winnow. ${format.help} ${organ.help}`,
    ...[...summary.caveats, facts.meaning].filter(Boolean).map(inert),
    ...section('Recipe', table(['Setting', 'Value'], Object.entries(describeRecipe(recipe)))),
    ...section('Rows', [...rowCounts, ...mixTable(facts)]),
    ...section('Review', reviewSection(facts)),
    ...section('Quality', qualitySection(facts)),
    ...section('Left out', table(['Reason', 'A record is left out because', 'Records'], reasons)),
    ...section(
      'Left behind',
      table(['Key of the records', 'Rows'], Object.entries(summary.leftBehind)),
    ),
    ...section('Training', trainingSection(facts)),
    ...section('Lengths', lengthSection(facts)),
    ...section('Verifying', verifySection(facts)),
    '',
  ].join('\n');
}

// The dataset card. Its YAML declares every column, so that loaders never have to guess a type.
import type { ExportRecipe, ExportSummary } from '#shared/training.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import type { ExportFormat } from './format.ts';
import type { Counter, Tally } from './tally.ts';

export interface CardFacts {
  recipe: ExportRecipe;
  format: ExportFormat;
  /** The keys of a row, in order. */
  keys: string[];
  summary: ExportSummary;
  tally: Tally;
}

const MESSAGE_LIST = [
  '    list:',
  '    - name: role',
  '      dtype: string',
  '    - name: content',
  '      dtype: string',
];

function frontMatter({ format, keys, summary }: CardFacts): string[] {
  return [
    '---',
    'configs:',
    '- config_name: default',
    '  data_files:',
    ...Object.keys(summary.splits).flatMap((split) => [
      `  - split: "${split}"`,
      `    path: data/${split}.jsonl`,
    ]),
    'dataset_info:',
    '  features:',
    ...keys.flatMap((key) => [
      `  - name: ${key}`,
      ...(format.messageKeys.includes(key) ? MESSAGE_LIST : ['    dtype: string']),
    ]),
    '---',
  ];
}

/** Names and queries come from records and users, and must not act as Markdown or HTML. */
const inert = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*[\]<>|&]/g, '\\$&');

function table(headings: string[], rows: (string | number)[][]): string[] {
  const line = (cells: (string | number)[]): string =>
    `| ${cells.map((cell) => (typeof cell === 'number' ? formatNumber(cell) : inert(cell))).join(' | ')} |`;
  return rows.length === 0
    ? []
    : ['', line(headings), line(headings.map(() => '---')), ...rows.map(line)];
}

function recipeSection({ recipe }: CardFacts): string[] {
  const splits = Object.entries(recipe.splits).map(([name, share]) => `${name}=${share}`);
  return table(
    ['Setting', 'Value'],
    [
      ['Query', recipe.query || '(everything)'],
      ['Format', recipe.format],
      ['Tiers', recipe.includeDraft ? 'gold and draft' : 'gold'],
      ['Lanes', recipe.lane ?? (recipe.mixLanes ? 'mixed' : 'one')],
      ['Splits', splits.join(', ')],
      ['Seed', String(recipe.seed)],
    ],
  );
}

function reviewSection({ summary, tally }: CardFacts): string[] {
  const rowsOf = (counter: Counter, source: string) =>
    counter.sorted().map(([name, count]) => [source, name, count]);
  const arrived = tally.arrivedFrom.values().reduce((sum, count) => sum + count, 0);
  return [
    '',
    `Audited in Winnow: ${countOf(summary.auditedHere, 'row')}. Arrived already accepted: ${countOf(arrived, 'row')}. Reviewers are named as the records name them.`,
    ...table(
      ['Verdict', 'Reviewer', 'Rows'],
      [
        ...rowsOf(tally.auditedHereBy, 'Audited in Winnow'),
        ...rowsOf(tally.arrivedFrom, 'Arrived already accepted'),
        ...rowsOf(tally.staleFrom, 'Changed since its verdict'),
      ],
    ),
  ];
}

function lengthSection({ tally }: CardFacts): string[] {
  const rows = Object.entries(tally.lengths).map(([part, lengths]) => {
    const sorted = Uint32Array.from(lengths).sort();
    return [
      part,
      ...[0, 0.5, 1].map((share) => sorted[Math.floor(share * (sorted.length - 1))] ?? 0),
    ];
  });
  return [
    ...table(['Characters', 'Shortest', 'Median', 'Longest'], rows),
    '',
    'TRL keeps only the first 1,024 tokens of a row by default, which cuts the answer off a long prompt. Raise `max_length` to fit the longest row.',
  ];
}

export function datasetCard(facts: CardFacts): string {
  const { summary, format, tally } = facts;
  const section = (title: string, body: string[]): string[] =>
    body.length > 0 ? ['', `## ${title}`, ...body] : [];
  const counts = { Split: tally.splits, Tier: tally.tiers, Lane: tally.lanes, Label: tally.labels };
  return [
    ...frontMatter(facts),
    '',
    '# Training set',
    '',
    `${countOf(summary.rows, 'row')} from ${countOf(summary.selected, 'selected record')}, exported by Winnow. ${format.description}`,
    "`manifest.json` has the hash of every file, and of each row's record.",
    ...summary.caveats,
    ...section('Recipe', recipeSection(facts)),
    ...section(
      'Rows',
      Object.entries(counts).flatMap(([name, counter]) => table([name, 'Rows'], counter.sorted())),
    ),
    ...section('Review', reviewSection(facts)),
    ...section(
      'Left out',
      table(
        ['Reason', 'A record is left out because', 'Records'],
        summary.reasons.map(({ code, text, count }) => [code, text, count]),
      ),
    ),
    ...section('Lengths', lengthSection(facts)),
    '',
  ].join('\n');
}

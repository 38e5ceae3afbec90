// Columns from another file, joined to records by a key.
import { childPath } from './query/path.ts';
import type { ReadingQuestion } from './reading-options.ts';
import { countOf, formatNumber, listOf, quote } from './wording.ts';

export interface AttachedColumn {
  /** Queries, lists and exports know it by this. */
  name: string;
  inFile: string;
}

export interface Attachment {
  id: number;
  path: string;
  sheets?: string[];
  /** It is that of the file when it was attached. */
  sha256: string;
  at: string;
  /** Names the key in the file. `to` names it in the records, if they call it otherwise. */
  on: string;
  to?: string;
  columns: AttachedColumn[];
  /** Names the kinds of the records that it was joined to. */
  kinds: string[];
  records: number;
  /** A record with a greater key was imported afterwards. */
  lastKey: number;
}

export interface ListedAttachment extends Attachment {
  /** Counts those of its records that have changed since, and so have none of its values. */
  changed: number;
}

/** The window is told this of a file, so that the user can choose its key. */
export interface AttachChoices {
  name: string;
  columns: string[];
  likelyKey?: string;
  recordKeys: string[];
  /** The file cannot be read until this is answered. */
  question?: ReadingQuestion;
}

export interface AttachReport {
  /** These two count the file's rows: those that found a record, and those that found none. */
  matched: number;
  unmatched: number;
  columns: string[];
  /** These two count the records: those that got a row, and the others of their kinds. */
  records: number;
  recordsWithoutRow: number;
  /** These two name the first few. Only a folder's rows have a shard, and one without a key has no value. */
  firstUnmatched: { shard: string | null; line: number; value: string | null }[];
  firstWithoutRow: string[];
  /** Where nothing matched, these are the first few values that the records have under the key. */
  keysOfRecords?: string[];
  /** A record has a key of its own with the name of each of these columns. */
  renamed: { from: string; to: string }[];
  /** These columns of other attached files now have this file's values, where a record has both. */
  covered: { path: string; columns: string[] }[];
  /** The same file was attached before, and those values are gone. */
  replacesEarlier: boolean;
}

/** Says what a join does, in words that hold before it as well as after. */
export function describeJoin({ matched, unmatched, records }: AttachReport): string {
  const rows = countOf(matched + unmatched, 'row');
  if (matched === 0) return `No record matches any of the file's ${rows}.`;
  const share = unmatched === 0 ? `all ${rows}` : `${formatNumber(matched)} of ${rows}`;
  return `${countOf(records, 'record')} matched by ${matched + unmatched === 1 ? 'its one row' : share}.`;
}

export const placeOfRow = ({ shard, line }: { shard: string | null; line: number }): string =>
  shard === null ? `line ${line}` : `line ${line} of ${shard}`;

const examplesOf = (examples: string[], total: number): string =>
  examples.join(', ') + (total > examples.length ? ', …' : '');

function describeKeysOfRecords(values: string[]): string {
  if (values.length === 0)
    return 'No record has that key. Do the records have another name for it?';
  return `The records have keys such as ${listOf(values.map(quote))}.`;
}

/** Gives a sentence for each thing about a join that the user may not expect. */
export function remarksOnJoin(report: AttachReport): string[] {
  const { unmatched, recordsWithoutRow, firstWithoutRow, keysOfRecords, renamed, covered } = report;
  const rows = report.firstUnmatched.map(
    (row) => `${row.value === null ? 'no key' : quote(row.value)} (${placeOfRow(row)})`,
  );
  const paths = (columns: string[]): string => listOf(columns.map((each) => childPath('$', each)));
  return [
    unmatched > 0 &&
      `${countOf(unmatched, 'row')} without a record: ${examplesOf(rows, unmatched)}`,
    recordsWithoutRow > 0 &&
      `${countOf(recordsWithoutRow, 'record')} without a row: ${examplesOf(firstWithoutRow, recordsWithoutRow)}`,
    keysOfRecords !== undefined && describeKeysOfRecords(keysOfRecords),
    renamed.length > 0 &&
      `The records have their own ${listOf(renamed.map(({ from }) => quote(from)))}, so the file's ${renamed.length === 1 ? 'is' : 'are'} named ${listOf(renamed.map(({ to }) => quote(to)))}.`,
    ...covered.map(
      ({ path, columns }) =>
        `${path} also gives ${paths(columns)}. The later file's values count; a prefix keeps both.`,
    ),
    report.replacesEarlier && report.matched > 0 && "This replaces the file's earlier values.",
  ].filter((remark) => remark !== false);
}

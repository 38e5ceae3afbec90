// The verdicts, flags, reviewers and findings of many records, as a spreadsheet.

import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify';
import { WinnowError } from '#shared/errors.ts';
import { withoutSecrets } from '#shared/secrets.ts';
import { renameDurably, soleTemporarySibling } from '../files/atomic.ts';
import { realPathIfPresent, statIfPresent } from '../files/paths.ts';
import { readHead } from '../files/plain-text.ts';
import { errorCode, unavailable } from '../files/system-errors.ts';
import { Examples, eligibilityOf } from '../records/eligibility.ts';
import { kindsOf } from '../records/kinds.ts';
import { secretsOf } from '../records/secrets.ts';
import { loadLatest } from '../records/stored-links.ts';
import { selectionCondition } from '../store/query-sql.ts';
import type { Store } from '../store/store.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { findingsOf } from './edit-source.ts';
import { scanIfAskedFor, scanWaiting } from './scan.ts';

const COLUMNS = [
  'id',
  'kind',
  'path',
  'status',
  'verdict_from',
  'reviewer',
  'flags',
  'labels',
  'interventions',
  'notes',
  'tier',
  'tier_reasons',
  'errors',
  'warnings',
  'findings',
] as const;
const VERDICT_FROM = {
  here: 'audited here',
  arrived: 'came with the file',
  stale: 'changed since',
  none: '',
};

type ReportRow = Record<(typeof COLUMNS)[number], string | number>;

function rowOf(store: Store, examples: Examples, key: number): ReportRow {
  const record = store.records.get(key);
  const row = store.lists.row(key);
  const { audit, reviewer, errors, warnings } = row;
  const loaded = loadLatest(store, record);
  const review = loaded.kind.review?.read(loaded.value, loaded.storedReview);
  const eligibility = eligibilityOf(store, record, secretsOf(store, record), examples);
  const findings = errors + warnings > 0 ? findingsOf(store, record) : [];
  return {
    id: row.id,
    kind: row.kind,
    path: row.path,
    status: row.status,
    errors,
    warnings,
    verdict_from: store.reviewStates.isBulk(key) ? 'given in bulk' : VERDICT_FROM[audit],
    reviewer: audit === 'none' ? '' : reviewer,
    flags: review?.flags.join('; ') ?? '',
    labels: review?.labels.join('; ') ?? '',
    interventions: review?.interventions.map(({ type }) => type).join('; ') ?? '',
    notes: review?.notes.map(({ text }) => text).join('\n') ?? '',
    tier: eligibility?.tier ?? '',
    tier_reasons: eligibility?.reasons.map(({ code }) => code).join('; ') ?? '',
    findings: findings
      .map(({ severity, message, rule }) => `${severity}: ${message} [${rule}]`)
      .join('\n'),
  };
}

/**
 * A spreadsheet runs a cell that begins like a formula. One that splits on semicolons or tabs does not
 * see our quotes, so for it a cell also begins after each of those, and after each line break.
 */
const FORMULA_START = /(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g;

const asPlainText = (text: string): string => withoutSecrets(text).replace(FORMULA_START, "$1'");

/** Only an empty file, or an earlier report with no columns but its own, may be replaced. */
function checkReplaceable(file: string): void {
  const stats = statIfPresent(file);
  if (!stats) return;
  const isReport = (): boolean => readHead(file).split(/\r?\n/)[0] === COLUMNS.join(',');
  if (stats.isFile() && (stats.size === 0 || isReport())) return;
  throw new WinnowError(
    'refused',
    `"${file}" exists already, and is not an audit report as Winnow writes it. Choose another name.`,
  );
}

/** Has a row for each selected record of a kind that takes verdicts, and gives their number. */
export async function writeAuditReport(
  workspace: Workspace,
  { query, file }: { query: string; file: string },
  { job }: Pick<Caller, 'job'>,
): Promise<{ rows: number; file: string }> {
  if (!/\.csv$/i.test(file))
    throw new WinnowError('usage', `The report's name must end in .csv, and "${file}" does not.`);
  checkReplaceable(file);
  const view = kindsOf(workspace.store)
    .all.filter(({ review }) => review)
    .map(({ name }) => `kind:${name}`)
    .join(' OR ');
  const condition = selectionCondition({ view, query }, workspace.fields);
  await scanWaiting(workspace, job);
  await scanIfAskedFor(workspace, query, job);
  using store = workspace.snapshot();
  const keys = store.lists.keys(condition);
  const examples = new Examples(store);
  const destination = realPathIfPresent(file);
  const temporary = soleTemporarySibling(destination);
  async function* rows(): AsyncGenerator<object> {
    for (const [done, key] of keys.entries()) {
      await job.yieldAndReport({ label: 'Writing the report', done, total: keys.length });
      yield rowOf(store, examples, key);
    }
  }
  // Excel needs the mark to read UTF-8.
  const csv = stringify({
    columns: [...COLUMNS],
    header: true,
    bom: true,
    cast: { string: asPlainText },
    record_delimiter: 'windows',
    quoted_match: /[;\t\r\n]/,
  });
  try {
    await mkdir(dirname(temporary), { recursive: true });
    await pipeline(rows, csv, createWriteStream(temporary, { flush: true }));
    checkReplaceable(file);
    await renameDurably(temporary, destination);
    return { rows: keys.length, file };
  } catch (error) {
    throw errorCode(error) ? unavailable(`"${file}" cannot be written`, error) : error;
  } finally {
    await rm(temporary, { force: true }).catch(() => {});
  }
}

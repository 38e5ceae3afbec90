// The audit report as Parquet, for DuckDB or Spark to join to the corpus that the records came from.
import { asyncBufferFromFile, parquetMetadataAsync, parquetSchema } from 'hyparquet';
import { isObject, type Json, type JsonObject } from '#shared/json/value.ts';
import { withoutSecrets } from '#shared/secrets.ts';
import { answerColumns } from '../../export/answer-columns.ts';
import type { Columns, ColumnType } from '../../export/columns.ts';
import { PARQUET_SIZES } from '../../export/containers.ts';
import { ParquetFile } from '../../export/parquet-file.ts';
import { ALL_ANSWERS, areReportColumns } from './answers.ts';
import type { ReportFormat, ReportRow } from './rows.ts';

const COLUMNS: Record<keyof ReportRow, ColumnType> = {
  id: 'string',
  record: 'string',
  kind: 'string',
  path: 'string',
  status: 'string',
  verdict_from: 'string',
  reviewer: 'string',
  flags: 'strings',
  labels: 'strings',
  interventions: 'strings',
  notes: 'strings',
  tier: 'string',
  tier_reasons: 'strings',
  errors: 'int',
  warnings: 'int',
  findings: 'strings',
};
const MARK = { key: 'winnow', value: 'audit-report-v1' };

const masked = (text: string): string => withoutSecrets(text).toWellFormed();

function maskedThroughout(value: Json): Json {
  if (Array.isArray(value)) return value.map(maskedThroughout);
  if (!isObject(value)) return typeof value === 'string' ? masked(value) : value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, maskedThroughout(each)]),
  );
}

const storedValue = (value: Json): Json => (value === '' ? null : maskedThroughout(value));

export const parquetReport: ReportFormat = {
  /** Some programs copy the mark to a file that they derive from a report, so it is not enough. */
  async isReport(file) {
    const metadata = await asyncBufferFromFile(file)
      .then(parquetMetadataAsync)
      .catch(() => undefined);
    if (metadata?.created_by !== 'hyparquet') return false;
    const names = parquetSchema(metadata).children.map(({ element }) => element.name);
    const marks = metadata.key_value_metadata ?? [];
    const isMarked = marks.some(({ key, value }) => key === MARK.key && value === MARK.value);
    return isMarked && areReportColumns(names, Object.keys(COLUMNS));
  },

  async *bytesOf(rows, { ids, questions }) {
    const ofRubrics: Columns = questions
      ? { ...answerColumns(questions), [ALL_ANSWERS]: 'strings' }
      : {};
    // Spark may compare a text with an integer as doubles, which would confuse long ids.
    const id = ids.areIntegers ? 'long-int' : 'string';
    const file = new ParquetFile({ ...COLUMNS, id, ...ofRubrics }, [MARK]);
    let group: JsonObject[] = [];
    let length = 0;
    for await (const [usual, { resolved, all }] of rows) {
      const row: JsonObject = { ...usual, ...resolved, [ALL_ANSWERS]: all };
      const entries = Object.entries(row).map(([name, value]) => [name, storedValue(value)]);
      group.push(Object.fromEntries(entries));
      length += JSON.stringify(row).length;
      if (length < PARQUET_SIZES.rowGroup) continue;
      yield file.rowGroup(group);
      group = [];
      length = 0;
    }
    yield file.rowGroup(group);
    yield file.footer();
  },
};

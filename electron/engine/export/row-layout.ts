// Gives every row of an export the same columns, and notices what a loader would do to them.
import type { JsonObject } from '#shared/json/value.ts';
import { listOf, quote } from '#shared/wording.ts';
import { ColumnSurvey, type Columns, withEveryColumn } from './columns.ts';
import { DateColumns } from './date-columns.ts';
import { those } from './formats/format.ts';
import type { Plan } from './recipe.ts';
import type { ExportRow } from './row.ts';

const PARQUET_COPY =
  'The datasets loader would rewrite or refuse some values, such as texts that are only a date, if it read them from JSON Lines. The rows are therefore in Parquet too, and the card points it to those files.';

export class RowLayout {
  readonly #plan: Plan;
  readonly #survey: ColumnSurvey;
  readonly #dates = new DateColumns();
  /** These columns have had a text or a number, which a column that is free in form would alter. */
  readonly #withSimpleValues = new Set<string>();
  /** A row in its own shape is a list, which the loader cannot take for a row. */
  #hasBareList = false;

  constructor(plan: Plan) {
    const { format, columns, kept } = plan;
    this.#plan = plan;
    const known = Object.entries({ ...format.optionalColumns, ...columns });
    const declared = Object.fromEntries(known.filter(([name]) => !kept.includes(name)));
    this.#survey = new ColumnSurvey(columns, declared, format.isBare ? 'json' : 'mixed');
  }

  get columns(): Columns {
    return { ...this.#survey.columns };
  }

  /** Earlier rows lack a column that a later one needs. A service's own format has no such columns. */
  get mustStartAgain(): boolean {
    return this.#survey.hasGrown && !this.#plan.format.isBare;
  }

  /** Beside a column that is free in form, the loader reads every fraction less exactly. */
  get needsParquetCopy(): boolean {
    const columns = Object.entries(this.#survey.columns);
    const free = columns.filter(([, type]) => type === 'json' || type === 'turns');
    const hasOwnShapeAsText =
      this.#plan.format.isBare && columns.some(([, type]) => type === 'mixed');
    const altersValues =
      hasOwnShapeAsText ||
      this.#hasBareList ||
      free.some(([name]) => this.#withSimpleValues.has(name)) ||
      (free.length > 0 && columns.some(([, type]) => type === 'float'));
    return this.#plan.recipe.container === 'jsonl' && (altersValues || this.#dates.mayBeRewritten);
  }

  get caveats(): string[] {
    const { columns } = this.#survey;
    const named = (keys: string[]): string => listOf(keys.map((key) => quote(key)));
    const absent = this.#plan.kept.filter((key) => !columns[key]);
    const mixed = Object.keys(columns).filter((key) => columns[key] === 'mixed');
    return those([
      [absent.length > 0, `No exported record has a value under ${named(absent)}.`],
      [
        mixed.length > 0,
        `No one type holds every value of ${named(mixed)} exactly, so a loader gets those as JSON text.`,
      ],
      [this.needsParquetCopy, PARQUET_COPY],
    ]);
  }

  laidOut(row: ExportRow): ExportRow {
    const { format, recipe, columns } = this.#plan;
    this.#survey.add(row.values);
    this.#hasBareList ||= row.line?.startsWith('[') ?? false;
    const values: JsonObject = format.isBare ? row.values : withEveryColumn(row.values, columns);
    for (const name in values)
      if (typeof values[name] !== 'object') this.#withSimpleValues.add(name);
    const laidOut = { ...row, values };
    if (recipe.container === 'jsonl') this.#dates.add(laidOut);
    return laidOut;
  }
}

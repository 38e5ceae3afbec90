// Reads the column of a row that a recipe names, to stratify or to group by.
import { parseAsWritten } from '#shared/json/exact.ts';
import { valueAt } from '#shared/json/pointer.ts';
import type { Json, JsonObject } from '#shared/json/value.ts';
import { stepsOf, valuesAtPath } from '#shared/query/path.ts';
import { inUnicodeForm } from '#shared/text.ts';
import { asWritten, isFilled } from '../conversation/values.ts';
import type { Kind } from '../kind.ts';
import type { Examples } from '../records/eligibility.ts';
import type { Candidate } from './candidates.ts';

const tidied = (value: Json): string => inUnicodeForm(asWritten(value)).trim().toLowerCase();

export class RowValues {
  readonly #examples: Examples;
  readonly #kind: Kind;

  constructor(examples: Examples, kind: Kind) {
    this.#examples = examples;
    this.#kind = kind;
  }

  /** Gives the values in one letter case. A list has several, and a row that lacks the column none. */
  of(candidate: Candidate, name: string): string[] {
    const record = parseAsWritten(this.#examples.textOf(candidate.record)) as JsonObject;
    const steps = name.startsWith('$') ? stepsOf(name) : [name];
    const own = [record, candidate.attached]
      .flatMap((each) => valuesAtPath(each, steps))
      .filter(isFilled);
    const values = own.length > 0 ? own : [this.#derived(candidate, record, name)].filter(isFilled);
    return values.map(tidied).filter((value) => value !== '');
  }

  #derived(
    { record: stored, example, isGood, tier }: Candidate,
    record: JsonObject,
    name: string,
  ): Json | undefined {
    if (name === 'answer') return example.prose();
    if (name === 'label') return isGood;
    if (name === 'tier') return tier;
    if (name === 'path') return this.#examples.pathOf(stored);
    if (Object.hasOwn(example.metadata, name)) return example.metadata[name];
    const column = this.#kind.display.columns.find(({ id, aliases = [] }) =>
      [id, ...aliases].includes(name),
    );
    return column && (column.read?.(record) ?? valueAt(record, column.pointer));
  }
}

// Reads a column's cells as answers to one question, and counts what they come to. It stores nothing.
import { WinnowError } from '#shared/errors.ts';
import { isNumber } from '#shared/json/exact.ts';
import type { Json } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import type { ColumnCounts, ColumnValue } from '#shared/rubrics/column-answers.ts';
import { foldedOption } from '#shared/rubrics/options.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import type { Question } from '#shared/rubrics/rubric.ts';
import { quote, shorten } from '#shared/wording.ts';
import { asWritten } from '../conversation/values.ts';
import type { ReviewContext } from '../review/context.ts';
import { isNoAnswer } from './answering.ts';
import { askableIn } from './askable.ts';

/** A longer value is hardly one to map, and is counted by its beginning. */
const VALUE_LENGTH = 200;

/** A cell is `absent` where the record lacks the key. */
export type Cell =
  | { state: 'answer'; value: Json }
  | { state: 'unreadable'; text: string; allowed: string }
  | { state: 'empty' | 'absent' };

/** A cell keeps its numbers as they were written, and a question's type reads plain JSON. */
function asPlainJson(cell: Json): Json {
  if (typeof cell !== 'object') return cell;
  return isNumber(cell) ? String(cell) : JSON.parse(JSON.stringify(cell));
}

function targetsOf(map: [string, string][]): Map<string, string> {
  const targets = new Map<string, string>();
  for (const [from, to] of map) {
    if (memoised(targets, foldedOption(from), () => to) !== to)
      throw new WinnowError('usage', `${quote(from)} is mapped to two different answers.`);
  }
  return targets;
}

export class ColumnCells {
  readonly counts: ColumnCounts = { recorded: 0, unreadable: 0, empty: 0, notAsked: 0 };
  readonly #question: Question;
  readonly #targets: Map<string, string>;
  readonly #fitting = new Map<string, ColumnValue>();
  readonly #unfitting = new Map<string, ColumnValue>();

  constructor(question: Question, map: [string, string][]) {
    this.#question = question;
    this.#targets = targetsOf(map);
  }

  /** Gives the values that fit, or those that do not, with the commonest first. */
  values({ fit }: { fit: boolean }): ColumnValue[] {
    return [...(fit ? this.#fitting : this.#unfitting).values()].sort((a, b) => b.count - a.count);
  }

  read(context: ReviewContext, cell: Json | undefined): Cell {
    const text = asWritten(cell);
    const given = this.#targets.get(foldedOption(text)) ?? asPlainJson(cell ?? null);
    if (isNoAnswer(given)) {
      this.counts.empty += 1;
      return { state: cell === undefined ? 'absent' : 'empty' };
    }
    const type = typeOf(this.#question);
    const record = askableIn(context);
    const value = type.read(given, this.#question, record);
    const shown = shorten(text.trim(), VALUE_LENGTH);
    this.#count(shown, value === undefined ? undefined : type.describe(value));
    if (value !== undefined) return { state: 'answer', value };
    return { state: 'unreadable', text: shown, allowed: type.allowed(this.#question, record) };
  }

  #count(text: string, answer: string | undefined): void {
    const fits = answer !== undefined;
    this.counts[fits ? 'recorded' : 'unreadable'] += 1;
    const values = fits ? this.#fitting : this.#unfitting;
    memoised(values, foldedOption(text), () => ({ text, answer, count: 0 })).count += 1;
  }
}

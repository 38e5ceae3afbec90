// Tells which rubrics apply to a record, by their queries.
import { toFailure } from '#shared/errors.ts';
import type { Question, Rubric, RubricFault } from '#shared/rubrics/rubric.ts';
import { type Condition, join, literal, type QueryFields } from '../store/conditions.ts';
import { selectionCondition } from '../store/query-sql.ts';
import type { Store } from '../store/store.ts';
import type { Rubrics } from './stored-rubrics.ts';

export class RubricsInUse {
  readonly rubrics: Rubrics;
  readonly faults: RubricFault[];
  readonly conditions = new Map<Rubric, Condition>();
  readonly #store: Store;

  constructor(store: Store, rubrics: Rubrics, fields: QueryFields) {
    this.#store = store;
    this.rubrics = rubrics;
    this.faults = [...rubrics.faults];
    for (const rubric of rubrics.all) {
      try {
        this.conditions.set(rubric, selectionCondition({ query: rubric.appliesTo }, fields));
      } catch (error) {
        const { code, message } = toFailure(error);
        if (code !== 'invalid-query') throw error;
        const { key, name } = rubric;
        this.faults.push({ key, name, message: `Its "applies_to" cannot be used. ${message}` });
      }
    }
  }

  /** Finds the records that a rubric with this question applies to. */
  whereAsked({ id }: Question): Condition {
    const conditions = [...this.conditions]
      .filter(([{ questions }]) => questions.some((each) => each.id === id))
      .map(([, condition]) => condition);
    return conditions.length > 0 ? join(conditions, 'or') : literal('0');
  }

  /** What their queries read must be up to date, which `whenRubricsAreReady` sees to. */
  applyingTo(key: number): Rubric[] {
    return [...this.conditions]
      .filter(([, condition]) => this.#store.lists.matches(condition, key))
      .map(([rubric]) => rubric);
  }
}

/** A question that several rubrics share is asked once, and is required if any of them says so. */
export function questionsOf(rubrics: Rubric[]): Question[] {
  const all = rubrics.flatMap(({ questions }) => questions);
  return [...Map.groupBy(all, ({ id }) => id).values()].flatMap(
    (alike) => alike.find(({ required }) => required) ?? alike[0] ?? [],
  );
}

// Decides the fate of every selected record. The preview and the files both come from this.
import { WinnowError } from '#shared/errors.ts';
import type { ExportRecipe, Reason, Tier } from '#shared/training.ts';
import { listOf, quote } from '#shared/wording.ts';
import { KINDS } from '../families/index.ts';
import type { Job } from '../job.ts';
import type { TrainingExample } from '../kind.ts';
import { exampleOf } from '../records/eligibility.ts';
import type { Field } from '../store/query-fields.ts';
import { selectionCondition } from '../store/query-sql.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { splitAssigner } from './splits.ts';

export interface Included {
  record: StoredRecord;
  example: TrainingExample;
  tier: Tier;
  split: string;
}

export interface Excluded {
  record: StoredRecord;
  excluded: Reason;
  /** It would be included if drafts were. */
  isDraft: boolean;
}

export type Decision = Included | Excluded;

const EXPORTABLE = KINDS.filter(({ training }) => training);

function checkLane({ lane, mixLanes }: ExportRecipe): void {
  const lanes = EXPORTABLE.flatMap(({ training }) => training?.lanes ?? []);
  if (lane !== undefined && mixLanes)
    throw new WinnowError('usage', 'Choose one lane or mix them, not both.');
  if (lane !== undefined && !lanes.includes(lane)) {
    throw new WinnowError('usage', `There is no lane ${quote(lane)}. Use ${listOf(lanes, 'or')}.`);
  }
}

function decide(
  store: Store,
  record: StoredRecord,
  recipe: ExportRecipe,
  splitOf: (prompt: string) => string,
): Decision {
  const example = exampleOf(store, record);
  if ('excluded' in example) return { record, excluded: example.excluded, isDraft: false };
  if (recipe.lane !== undefined && example.lane !== recipe.lane) {
    return {
      record,
      excluded: { code: 'other-lane', text: 'it is in another lane' },
      isDraft: false,
    };
  }
  const [shortfall] = example.shortfalls;
  if (shortfall && !recipe.includeDraft) return { record, excluded: shortfall, isDraft: true };
  return { record, example, tier: shortfall ? 'draft' : 'gold', split: splitOf(example.prompt) };
}

/** Checks the recipe at once, and then gives the decisions in the order of the records' ids. */
export function decisionsFor(
  store: Store,
  fields: Field[],
  recipe: ExportRecipe,
  job: Job,
): AsyncGenerator<Decision> {
  checkLane(recipe);
  const splitOf = splitAssigner(recipe);
  const view = EXPORTABLE.map(({ name }) => `kind:${name}`).join(' OR ');
  const keys = store.lists.keys(selectionCondition({ view, query: recipe.query }, fields));
  return (async function* () {
    for (const [done, key] of keys.entries()) {
      await job.breathe({ label: 'Checking records', done, total: keys.length });
      yield decide(store, store.records.get(key), recipe, splitOf);
    }
  })();
}

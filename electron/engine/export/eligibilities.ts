// Tells whether a record is gold, a draft or held back. It puts the question to the export's own
// `Candidates`, under the recipe that an export starts with, so the two cannot disagree.

import { memoised } from '#shared/memoised.ts';
import { type Eligibility, exportRecipe, type OwnReason } from '#shared/training.ts';
import { kindOf, kindsOf } from '../records/kinds.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import type { TrainingFormat } from '../training-format.ts';
import { type Candidate, Candidates } from './candidates.ts';
import { EvaluationSet } from './evaluation.ts';
import { isCannotHold } from './formats/limits.ts';
import type { Exclusion } from './reasons.ts';
import { planFor, usualFormatOf } from './recipe.ts';
import { RejectedAnswers } from './rejected-answers.ts';

/** A row may stand thousands of times, and nearly always its first copy is the one that is exported. */
const COPIES_COMPARED = 5;

type Copy = Pick<Candidate, 'record' | 'tier' | 'digest'>;

const ownReasonOf = ({ excluded, detail }: Exclusion): OwnReason => ({ ...excluded, detail });

/** It remembers what it has read, so it must not outlive a change. */
export class Eligibilities {
  readonly #store: Store;
  readonly #candidates = new Map<TrainingFormat, Candidates>();
  readonly #firstCopies = new Map<string, Copy[]>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** A kind whose records are no training examples has none. */
  of(record: StoredRecord): Eligibility | undefined {
    const { training } = kindOf(this.#store, record);
    if (!training) return undefined;
    const candidates = memoised(this.#candidates, training, () => this.#newCandidates(training));
    const outcome = candidates.asGood(record);
    if ('excluded' in outcome)
      return { tier: 'none', reasons: [this.#reasonFor(record, outcome, training)] };
    return {
      tier: outcome.tier === 'gold' ? 'gold' : 'draft',
      reasons: outcome.example.shortfalls,
      repeats: this.#repeatedBy(outcome, candidates),
    };
  }

  #newCandidates(training: TrainingFormat, format = usualFormatOf(training)): Candidates {
    const recipe = exportRecipe.parse({ organ: training.id, format, includeDraft: true });
    const plan = planFor(recipe, kindsOf(this.#store), []);
    return new Candidates(this.#store, plan, new EvaluationSet(), new RejectedAnswers());
  }

  /** Where only the format is in the way, this names one that would take the record. */
  #reasonFor(record: StoredRecord, exclusion: Exclusion, training: TrainingFormat): OwnReason {
    if (!isCannotHold(exclusion.excluded.code)) return ownReasonOf(exclusion);
    // A suggestion is about all that its `Candidates` has seen, so this record is shown to new ones.
    const alone = this.#newCandidates(training);
    alone.asGood(record);
    const format = alone.fit.suggestion?.id;
    if (!format) return ownReasonOf(exclusion);
    const inThatFormat = this.#newCandidates(training, format).asGood(record);
    if ('excluded' in inThatFormat) return ownReasonOf(inThatFormat);
    return { ...exclusion.excluded, detail: `the format "${format}" can` };
  }

  /** Gives the id of the record that an export of both would write in this one's place. */
  #repeatedBy({ record, tier, digest }: Candidate, candidates: Candidates): string | undefined {
    const { records } = this.#store;
    if (!records.hasSeveralAcceptedWithPair(record.pair)) return undefined;
    const copies = memoised(this.#firstCopies, record.pair, () =>
      records.firstAcceptedWithPair(record.pair, COPIES_COMPARED).flatMap((copy): Copy[] => {
        const outcome = candidates.takes(copy) ? candidates.asGood(copy) : undefined;
        if (!outcome || 'excluded' in outcome) return [];
        return [{ record: copy, tier: outcome.tier, digest: outcome.digest }];
      }),
    );
    // An export leaves drafts out unless it is asked for them, so no draft stands in for gold.
    const first = copies.find(
      (copy) => copy.digest === digest && (copy.tier === 'gold' || tier !== 'gold'),
    );
    return first?.record.key === record.key ? undefined : first?.record.id;
  }
}

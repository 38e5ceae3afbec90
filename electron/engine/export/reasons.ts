// Why an export leaves out a record that is fit to train on, in the order in which it asks.
import type { Reason } from '#shared/training.ts';
import { CONTRADICTED, LOST_MASK, OPPOSITE_PAIR, SECRET } from '../records/eligibility.ts';
import type { StoredRecord } from '../store/records.ts';
import { isCannotHold } from './formats/limits.ts';

export interface ExclusionReason {
  excluded: Reason;
  /** What is particular to this record, such as the one that it repeats. */
  detail?: string;
  /** It would be included if drafts were. */
  isDraft?: boolean;
}

export type Exclusion = ExclusionReason & { record: Pick<StoredRecord, 'key' | 'id'> };

const REASONS = {
  'not-audited-here': 'its verdict was not given in this workspace',
  'not-read': 'its verdict was given in bulk, and nobody has read it',
  'too-few-agree': 'too few reviewers have read it and given this verdict',
  'other-lane': 'it is in another lane',
  'picture-missing': 'one of its pictures cannot be read',
  'picture-clash': 'an earlier row has another picture at the same path',
  'no-failure-label': 'it is rejected without a failure label',
  'not-loadable': 'its text is empty or has half a character, which loaders refuse',
  contaminated: 'it mostly repeats, quotes or rephrases an item of an evaluation file',
  secret: SECRET.text,
  contradicted: CONTRADICTED.text,
  'lost-mask': LOST_MASK.text,
  'opposite-pair': OPPOSITE_PAIR.text,
  duplicate: 'it has the same prompt and answer as another',
  'near-duplicate': 'its prompt and answer are nearly the same as another',
  'no-side':
    'each of its answers is in another pair too, or is chosen in one and rejected in another',
  'no-partner': 'no answer to its prompt has the opposite verdict',
};

export function reasonFor(code: keyof typeof REASONS, detail?: string): ExclusionReason {
  return { excluded: { code, text: REASONS[code] }, detail };
}

/** A record's own faults come before all of these, and what the format cannot hold comes among them. */
export function stageOf(code: string): number {
  return Object.keys(REASONS).indexOf(isCannotHold(code) ? 'picture-missing' : code);
}

import type { FileQuestion } from './reading-options.ts';
import type { TextRange } from './text.ts';

export type FailureCode =
  /** The gate, or another rule of the product, said no. */
  | 'refused'
  /** The write started from a revision that is no longer the latest. */
  | 'stale'
  | 'not-found'
  | 'invalid-query'
  | 'usage'
  /** A file, a folder or the workspace could not be used. */
  | 'unavailable'
  | 'cancelled'
  | 'internal';

/** An error travels between processes in this form. */
export interface Failure {
  code: FailureCode;
  message: string;
  /** Holds one line for each separate cause. */
  details: string[];
  /** This part of a query is at fault. */
  range?: TextRange;
  /** The same write would go through with a reason. */
  needsReason?: boolean;
  /** The same write would go through with answers to these questions of a rubric. */
  unanswered?: string[];
  /** The file could be read with the answer to this. */
  question?: FileQuestion;
}

export type Outcome<Value> = { ok: true; value: Value } | { ok: false; failure: Failure };

export class WinnowError extends Error {
  readonly failure: Failure;

  constructor(code: FailureCode, message: string, extra: Partial<Failure> = {}) {
    super(message);
    this.failure = { details: [], ...extra, code, message };
  }

  static from(failure: Failure): WinnowError {
    return new WinnowError(failure.code, failure.message, failure);
  }
}

export function toFailure(error: unknown): Failure {
  if (error instanceof WinnowError) return error.failure;
  const message = error instanceof Error ? error.message : String(error);
  return { code: 'internal', message, details: [] };
}

export function unwrap<Value>(outcome: Outcome<Value>): Value {
  if (outcome.ok) return outcome.value;
  throw WinnowError.from(outcome.failure);
}

export function refuse(message: string, details: string[] = []): never {
  throw new WinnowError('refused', message, { details });
}

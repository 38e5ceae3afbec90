// The one gate that every change by a person passes, from either front end.

import { toFailure, WinnowError } from '#shared/errors.ts';
import { isError } from '#shared/findings.ts';
import { isAccepted } from '#shared/review.ts';
import { quote } from '#shared/wording.ts';
import type { Problem } from '../validation/problem.ts';
import type { CheckContext } from '../validation/rule.ts';
import { isUnreadable, type LoadedRecord, problemsOf } from './load.ts';
import { supportDocument } from './plain-kinds.ts';

const MAX_DETAILS = 8;

function statusOf({ intendedKind, value, storedReview }: LoadedRecord): string | undefined {
  return intendedKind.review?.read(value, storedReview).status;
}

function refuse(message: string, details: string[]): never {
  const more = details.length - MAX_DETAILS;
  const shown = more > 0 ? [...details.slice(0, MAX_DETAILS), `And ${more} more.`] : details;
  throw new WinnowError('refused', message, { details: shown });
}

const messagesOf = (problems: Problem[]): string[] => problems.map(({ message }) => message);

function checkKind(before: LoadedRecord, after: LoadedRecord): void {
  if (before.kind.isBatchRow && after.text !== before.text)
    refuse(
      'A batch request or result cannot be edited here. Change its file, and import that again.',
      [],
    );
  if (isUnreadable(after) && !isUnreadable(before)) {
    refuse(
      'This text cannot be saved, because it cannot be read as a record.',
      messagesOf(after.problems),
    );
  }
  // A document's type is one of its fields, and may change like any other.
  if (before.markdown && after.markdown) return;
  if (before.intendedKind !== supportDocument && after.intendedKind !== before.intendedKind) {
    const { identity, label } = before.intendedKind;
    const what = identity?.isOwn
      ? `recognised as one of ${quote(label)}`
      : `a ${label.toLowerCase()}`;
    refuse(`This text cannot be saved, because it is no longer ${what}.`, []);
  }
}

/** Refuses an acceptance, for the errors or flags that `details` name. */
export function refuseAcceptance(details: string[]): never {
  refuse(
    'This record cannot be accepted while it has an error or a flag. Repair it, or reject it.',
    details,
  );
}

/** Gives the first cause for which a check refuses, or an empty text if it passes. */
export function refusalOf(check: () => void): string {
  try {
    check();
    return '';
  } catch (error) {
    const { code, message, details } = toFailure(error);
    if (code !== 'refused') throw error;
    return details[0] ?? message;
  }
}

/**
 * Accepting needs a clean record. One that arrived accepted with errors can still be repaired a step
 * at a time, as long as a step adds no error.
 */
function checkAcceptance(before: LoadedRecord, after: LoadedRecord, context: CheckContext): void {
  if (isUnreadable(after) || !isAccepted(statusOf(after))) return;
  const errors = problemsOf(after, context).filter(isError);
  if (errors.length === 0) return;
  if (statusOf(before) !== statusOf(after)) refuseAcceptance(messagesOf(errors));
  if (isUnreadable(before)) return;

  const identity = ({ rule, pointer }: Problem): string => `${rule} ${pointer}`;
  const known = new Set(problemsOf(before, context).filter(isError).map(identity));
  const added = errors.filter((error) => !known.has(identity(error)));
  if (added.length > 0) {
    refuse(
      'An accepted record cannot take on an error or a flag. Change its status too.',
      messagesOf(added),
    );
  }
}

export function checkEdit(before: LoadedRecord, after: LoadedRecord, context: CheckContext): void {
  checkKind(before, after);
  const objections = before.intendedKind.review?.objections?.(before, after, context) ?? [];
  if (objections.length > 0) refuse('This change cannot be saved.', objections);
}

/** Checks a text that a person saves, and throws a refusal that says why it cannot be saved. */
export function passGate(before: LoadedRecord, after: LoadedRecord, context: CheckContext): void {
  checkEdit(before, after, context);
  checkAcceptance(before, after, context);
}

// The one gate that every change by a person passes, from either front end.

import { toFailure, WinnowError } from '#shared/errors.ts';
import { isError } from '#shared/findings.ts';
import { isAccepted } from '#shared/review.ts';
import { quote } from '#shared/wording.ts';
import { supportDocument } from '../families/index.ts';
import type { Problem } from '../validation/problem.ts';
import type { Circumstances } from '../validation/rule.ts';
import { isUnreadable, problemsOf, type Reading } from './reading.ts';

const MAX_DETAILS = 8;

function statusOf({ intendedKind, value, held }: Reading): string | undefined {
  return intendedKind.review?.read(value, held).status;
}

function refuse(message: string, details: string[]): never {
  const more = details.length - MAX_DETAILS;
  const shown = more > 0 ? [...details.slice(0, MAX_DETAILS), `And ${more} more.`] : details;
  throw new WinnowError('refused', message, { details: shown });
}

const messagesOf = (problems: Problem[]): string[] => problems.map(({ message }) => message);

function checkKind(before: Reading, after: Reading): void {
  if (isUnreadable(after) && !isUnreadable(before)) {
    refuse(
      'This text cannot be saved, because it cannot be read as a record.',
      messagesOf(after.problems),
    );
  }
  // A document's type is one of its fields, and may change like any other.
  if (before.markdown && after.markdown) return;
  if (before.intendedKind !== supportDocument && after.intendedKind !== before.intendedKind) {
    const { isOwn, label } = before.intendedKind;
    const what = isOwn ? `recognised as one of ${quote(label)}` : `a ${label.toLowerCase()}`;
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
function checkAcceptance(before: Reading, after: Reading, circumstances: Circumstances): void {
  if (isUnreadable(after) || !isAccepted(statusOf(after))) return;
  const errors = problemsOf(after, circumstances).filter(isError);
  if (errors.length === 0) return;
  if (statusOf(before) !== statusOf(after)) refuseAcceptance(messagesOf(errors));
  if (isUnreadable(before)) return;

  const identity = ({ rule, pointer }: Problem): string => `${rule} ${pointer}`;
  const known = new Set(problemsOf(before, circumstances).filter(isError).map(identity));
  const added = errors.filter((error) => !known.has(identity(error)));
  if (added.length > 0) {
    refuse(
      'An accepted record cannot take on an error or a flag. Change its status too.',
      messagesOf(added),
    );
  }
}

export function checkEdit(before: Reading, after: Reading, circumstances: Circumstances): void {
  checkKind(before, after);
  const objections = before.intendedKind.review?.objections?.(before, after, circumstances) ?? [];
  if (objections.length > 0) refuse('This change cannot be saved.', objections);
}

/** For a text that a person saves. It throws a refusal that says why, or returns. */
export function passGate(before: Reading, after: Reading, circumstances: Circumstances): void {
  checkEdit(before, after, circumstances);
  checkAcceptance(before, after, circumstances);
}

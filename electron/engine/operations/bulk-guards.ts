// What a bulk action passes over, because only somebody who reads the record may decide it.

import { WinnowError } from '#shared/errors.ts';
import { isError } from '#shared/findings.ts';
import { isAccepted, isStatus, isTurnedDown, type Status } from '#shared/review.ts';
import { countOf } from '#shared/wording.ts';
import { promptHolderOf } from '../records/evidence.ts';
import { refuseAcceptance } from '../records/gate.ts';
import type { ReviewContext } from '../review/context.ts';
import { checkNoUnsavedCorrection } from '../review/correcting.ts';
import type { Objections } from '../review/objections.ts';
import { SIGNAL_INFOS } from '../signals/index.ts';
import { findingsOf } from './edit-source.ts';

function passOver(message: string, detail?: string): never {
  throw new WinnowError('refused', message, { details: detail ? [detail] : [] });
}

/** A rejection may harden a milder objection. Nothing else takes the place of one. */
function checkObjections({ resolution }: ReviewContext, status: Status): void {
  if (!isStatus(resolution.status))
    passOver(
      'Its status is none that Winnow knows, and may be a judgment against it.',
      resolution.status,
    );
  const against = resolution.judgments.find(
    (each) => isTurnedDown(each.status) && each.status !== status,
  );
  if (against && status !== 'rejected')
    passOver(
      'Somebody has turned this answer down, and it takes reading to overrule that.',
      against.reviewer,
    );
}

function checkUnchallenged(context: ReviewContext, objections: Objections): void {
  const { record, resolution, flagsAreFacts, binding } = context;
  if (!flagsAreFacts && resolution.flags.length > 0)
    passOver(
      'This record is flagged, and must be read before it is accepted.',
      resolution.flags.join(', '),
    );
  if (resolution.correction)
    passOver(
      'This answer is corrected, and must be read before it is accepted.',
      resolution.correction.reviewer,
    );
  const read = resolution.judgments.find(
    ({ status, verdict }) =>
      isAccepted(status) && !verdict?.isBulk && verdict?.judged === binding.judged,
  );
  if (read) passOver('Somebody has read this record and given it another verdict.', read.reviewer);
  const twin = objections.against(record);
  if (twin !== undefined)
    passOver('The same answer is turned down, flagged or corrected in another record.', twin);
}

/** The scan must be up to date. */
function checkEvidence({ store, record, kind }: ReviewContext): void {
  const inPrompt = kind.evidence?.promptRef ? (promptHolderOf(store, record)?.evidence ?? 0) : 0;
  const open = record.evidence + inPrompt;
  if (open > 0)
    passOver(
      'This record has leak evidence, and must be read before it is accepted.',
      `${countOf(open, 'match', 'matches')} left open`,
    );
  if (store.scans.isIncomplete(record.key))
    passOver('Some of its hidden text is missing or broken, so it could not be checked for leaks.');
}

function checkSignals(signals: string[] = []): void {
  const holding = SIGNAL_INFOS.filter(({ id, holdsBack }) => holdsBack && signals.includes(id));
  if (holding.length > 0)
    passOver(
      'A signal says that this answer may be spoilt. Read it, or include such records.',
      holding.map(({ id }) => id).join(', '),
    );
}

/** Throws a refusal for a record that must not be given this status unread. */
export function checkBulkVerdict(
  context: ReviewContext,
  status: Status,
  objections: Objections,
  signals: Map<number, string[]>,
): void {
  checkObjections(context, status);
  checkNoUnsavedCorrection(context, status);
  if (status !== 'rejected' && context.hasReviewFields && context.review.isWithheld)
    passOver('Its file says that it is not to be used, and it takes reading to overrule that.');
  if (!isAccepted(status)) return;
  const { store, record } = context;
  if (record.errors > 0) {
    const errors = findingsOf(store, record).filter(isError);
    refuseAcceptance(errors.map(({ message }) => message));
  }
  checkUnchallenged(context, objections);
  checkEvidence(context);
  checkSignals(signals.get(record.key));
}

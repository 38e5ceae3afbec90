// The entries that each way of settling a conflict stands for. None of them takes back an
// objection that stands, or anything that a teammate has said.
import { isAccepted, isStatus, isTurnedDown, type Review } from '#shared/review.ts';
import type { Stamp } from '../records/revisions.ts';
import { contentDigest } from './binding.ts';
import { fileVerdictOf, type ReviewContext, reviewIn } from './context.ts';
import { isObjection, type NewEntry, ofType, type Verdict } from './entry.ts';
import { haveSameStatus } from './file-verdicts.ts';
import { repairEntry, retractionOf, verdictEntries } from './intentions.ts';
import { keepingAuthors } from './note-authors.ts';
import { remarksBetween, remarkTextsIn, standingRemarks } from './remarks.ts';
import { latestRepair } from './repairs.ts';
import { withReview } from './write-review.ts';

/** Gives the entries that turn the resolved remarks into those of `wanted`, which is from `origin`. */
function remarksToward(
  context: ReviewContext,
  wanted: Review,
  origin = context,
): NewEntry<'remark'>[] {
  const resolved = reviewIn(withReview(context, context.resolution));
  const { answer } = context.binding;
  const remarks = remarksBetween(remarkTextsIn(resolved), remarkTextsIn(wanted), answer);
  const removed = remarks.filter(({ isPresent }) => !isPresent);
  const added = remarks.filter(({ isPresent }) => isPresent);
  return [...keepingAuthors(context, removed), ...keepingAuthors(origin, added)];
}

/** Gives this workspace's verdicts that are no objection, and the objections that they replaced. */
function verdictsToTakeBack({ entries, resolution, flagsAreFacts }: ReviewContext): Verdict[] {
  const verdicts: Verdict[] = ofType(entries, 'verdict');
  const ours = verdicts.filter(({ isOurs, isRetracted }) => isOurs && !isRetracted);
  const stands = ({ id }: Verdict): boolean => resolution.judgments.some((each) => each.id === id);
  const isReplacedByOurs = ({ id, judged }: Verdict): boolean =>
    ours.some((each) => each.judged === judged && each.replaces.includes(id));
  return ours.filter(
    (each) => !isObjection(each, flagsAreFacts) || (!stands(each) && isReplacedByOurs(each)),
  );
}

/** A teammate's repair is applied again. One that was made here is taken back for everybody. */
function repairTakenBack(context: ReviewContext): NewEntry[] {
  const repair = latestRepair(context);
  const content = contentDigest(context.loaded);
  if (!repair?.isOurs || repair.after.content === content) return [];
  const after = { content, answer: context.binding.answer };
  return [
    { type: 'repair', follows: repair.id, before: repair.after, after, text: context.loaded.text },
  ];
}

/** A flag that only states a fact is no objection, so the file's word on it can be taken. */
function factsOfFile(context: ReviewContext, { author }: Stamp): NewEntry[] {
  if (!context.flagsAreFacts) return [];
  const { flags } = reviewIn(context.source);
  const clear = context.resolution.flags.filter((flag) => !flags.includes(flag));
  return verdictEntries(context, { author, flag: flags, clear });
}

/** `context` has the file's text. Gives the ids of the entries that make the review the file's. */
export function enterTheirs(context: ReviewContext, stamp: Stamp): string[] {
  const repairs = repairTakenBack(context);
  if (!context.kind.review || context.kind.review.isStoredInWorkspace)
    return context.enter([...repairs, ...factsOfFile(context, stamp)], stamp);
  const ids = context.enter([...repairs, ...verdictsToTakeBack(context).map(retractionOf)], stamp);
  // The remarks of a reviewer whose objection stands are its reasons, and stay with it.
  const objectsHere = context.resolution.judgments.some(
    (each) => each.verdict?.isOurs && isObjection(each),
  );
  const others = standingRemarks(ofType(context.entries, 'remark')).filter(({ isOurs }) => !isOurs);
  const isOursToChange = ({ field, text, isPresent }: NewEntry<'remark'>): boolean =>
    isPresent ||
    !(objectsHere || others.some((each) => each.field === field && each.text === text));
  const remarks = remarksToward(context, reviewIn(context.source)).filter(isOursToChange);
  return [...ids, ...context.enter(remarks, stamp)];
}

/** An acceptance that came with the earlier file is no entry, so keeping it takes one. */
function keptAcceptance(context: ReviewContext, before: ReviewContext): NewEntry[] {
  const kept = fileVerdictOf(before.review);
  const { fileVoice } = context.resolution;
  const isFromFile = before.record.audit === 'arrived' && isAccepted(kept.status);
  if (!isFromFile || haveSameStatus(kept, fileVoice)) return [];
  const { status, reviewer } = fileVoice;
  return [
    { type: 'kept', judged: before.binding.judged, kept, over: { status, reviewer, flags: [] } },
  ];
}

/** Whoever read and accepted the record here has now seen the file's objection too, and holds to it. */
function enterAcceptanceAgain(context: ReviewContext, at: string): string[] {
  const { judgments } = context.resolution;
  const read = judgments.find(
    ({ status, verdict }) =>
      isAccepted(status) &&
      verdict?.isOurs &&
      !verdict.isBulk &&
      verdict.judged === context.binding.judged,
  );
  const ofFile = judgments.filter(({ verdict }) => !verdict);
  if (!read || !isStatus(read.status) || ofFile.length === 0) return [];
  const clear = ofFile.flatMap(({ flags }) => flags ?? []);
  const { status, reviewer: author } = read;
  return context.enter(verdictEntries(context, { author, status, clear }), { author, at });
}

/**
 * `theirs` has the file's text, and `before` is the record as it was in Winnow. Gives the record with
 * that text again, and the ids of the entries that make it so for everybody.
 */
export function enterOurs(
  theirs: ReviewContext,
  before: ReviewContext,
  stamp: Stamp,
): { context: ReviewContext; ids: string[] } {
  const { loaded } = before;
  if (!loaded.kind.review) return { context: theirs.with({ loaded }), ids: [] };
  const isOtherContent = contentDigest(theirs.loaded) !== contentDigest(loaded);
  const repairs = isOtherContent ? [repairEntry(theirs, theirs.with({ loaded }))] : [];
  const ids = theirs.enter(repairs, stamp);
  const context = theirs.with({ loaded });
  if (loaded.kind.review.isStoredInWorkspace) return { context, ids };
  const entries = [
    ...remarksToward(context, before.review, before),
    ...keptAcceptance(context, before),
  ];
  ids.push(...context.enter(entries, stamp), ...enterAcceptanceAgain(context, stamp.at));
  return { context, ids };
}

/** `theirs` has the file's text. Gives the ids of the entries that add what it lacks of ours. */
export function enterMerge(theirs: ReviewContext, before: ReviewContext, stamp: Stamp): string[] {
  const added = remarksToward(theirs, before.review, before).filter(({ isPresent }) => isPresent);
  return theirs.enter(added, stamp);
}

/** There is no merge when each side gave another verdict, because a person has to choose. */
export function canMerge(before: ReviewContext, incoming: ReviewContext): boolean {
  const { kind, review, source, record } = before;
  if (!kind.review || kind.review.isStoredInWorkspace || kind !== incoming.kind) return false;
  const was = reviewIn(source).status;
  const theirs = reviewIn(incoming.source).status;
  const isOurVerdict =
    record.audit === 'here' || review.status !== was || isTurnedDown(review.status);
  return !isOurVerdict || [was, review.status, 'draft'].includes(theirs);
}

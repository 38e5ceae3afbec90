// Turns what a person means to do into entries.
import {
  isAccepted,
  notesAddedBy,
  type Review,
  type ReviewChange,
  type Status,
} from '#shared/review.ts';
import type { LoadedRecord } from '../records/load.ts';
import { contentDigest } from './binding.ts';
import { flagsSeenBy, isBlindTo, isBy } from './blind-review.ts';
import type { ReviewContext } from './context.ts';
import { digestOfCorrection } from './corrections.ts';
import { copiesOf } from './entries.ts';
import { type FileVerdict, isObjection, type NewEntry, ofType } from './entry.ts';
import { type Judgment, turnsDownAcceptance } from './judgments.ts';
import { digestOfMasks } from './masks.ts';
import { keepingAuthorsOfRemoved } from './note-authors.ts';
import { Objections } from './objections.ts';
import { type RemarkTexts, remarksBetween, remarkTextsIn } from './remarks.ts';

export interface VerdictIntention extends Pick<ReviewChange, 'flag' | 'clear'> {
  author: string;
  /** If it is absent, only flags are changed. */
  status?: Status;
  /** It is given to many records at once, and not on reading this one. */
  isBulk?: boolean;
  /** It is given in view of every other verdict, in order to settle them. */
  isRuling?: boolean;
}

export const retractionOf = (said: {
  id: string;
  isForOneRow?: boolean;
}): NewEntry<'retraction'> => ({
  type: 'retraction',
  verdict: said.id,
  isRetracted: true,
  isForOneRow: said.isForOneRow,
});

/** Gives the judgments that the author has before them, and takes the place of. */
function replacedBy(
  { store, record, binding, resolution }: ReviewContext,
  { author, status, isBulk, isRuling }: VerdictIntention,
  isBlind: boolean,
): Judgment[] {
  if (isRuling || resolution.judgments.length === 0) return resolution.judgments;
  // In one workspace a verdict replaces the one before it, unless second opinions were asked for.
  const isIndependent = isBlind || store.verdicts.assigned(record.key).length > 1;
  return resolution.judgments.filter((judgment) => {
    const { verdict } = judgment;
    // Each of many versions would otherwise name the verdicts on all the others.
    const isOnOtherVersion = verdict !== undefined && verdict.judged !== binding.judged;
    if (isBulk && isOnOtherVersion && !turnsDownAcceptance(status, verdict)) return false;
    if (isBy(judgment, author) || (verdict?.isOurs && !isIndependent)) return true;
    return verdict?.judged !== binding.judged && !isBlind && !isBulk;
  });
}

/** An acceptance that the file withholds, or that is stale, is nothing for an undo to return to. */
function onFileFor(context: ReviewContext): FileVerdict | undefined {
  if (!context.hasReviewFields) return undefined;
  const { seenOn = context.binding.judged, ...voice } = context.resolution.fileVoice;
  const isVoid =
    isAccepted(voice.status) &&
    (seenOn !== context.binding.judged ||
      context.review.isWithheld ||
      contentDigest(context.source) !== contentDigest(context.loaded));
  return isVoid ? { ...voice, status: 'draft' } : voice;
}

function saysNothingNew(
  verdict: NewEntry<'verdict'>,
  replaced: Judgment[],
  author: string,
): boolean {
  const [own, another] = replaced;
  if (!own?.verdict || another || verdict.replaces.length > 1 || !isBy(own, author)) return false;
  return (
    own.verdict.judged === verdict.judged &&
    own.status === verdict.status &&
    own.verdict.isRuling === verdict.isRuling &&
    (verdict.isBulk || (!own.verdict.isBulk && own.flags?.join() === verdict.flags?.join()))
  );
}

/** Withdrawing a ruling lets the verdicts that it overruled stand again. */
function withdrawnRulings(context: ReviewContext, author: string): NewEntry[] {
  const { judgments } = context.resolution;
  const own = judgments.findLast((each) => each.status !== null && isBy(each, author))?.verdict;
  if (!own?.isRuling) return [];
  const rulings = ofType(context.entries, 'verdict').filter(
    ({ isRuling, reviewer, judged }) =>
      isRuling && reviewer === own.reviewer && judged === own.judged,
  );
  return rulings.map(retractionOf);
}

/** Gives the flags that the author has before them once their change is made. */
export function flagsAfter(context: ReviewContext, intention: VerdictIntention): string[] {
  const { author, flag = [], clear = [], isRuling } = intention;
  const { store, record, resolution } = context;
  const seen =
    isRuling || resolution.flags.length === 0
      ? resolution.flags
      : flagsSeenBy(context, author, isBlindTo(store, record.key, author));
  return [...new Set([...seen, ...flag])].filter((id) => !clear.includes(id)).sort();
}

function newVerdict(
  context: ReviewContext,
  { status, isBulk, isRuling, isBlind }: VerdictIntention & { isBlind: boolean },
  flags: string[] | null,
  replaced: Judgment[],
): NewEntry<'verdict'> {
  const { store, binding, flagsAreFacts } = context;
  const isReadAcceptance = isAccepted(status) && !isBulk && !isBlind;
  const elsewhere = isReadAcceptance ? new Objections(store).liftedBy(context, !!isRuling) : [];
  const said = { status: status ?? null, flags };
  return {
    type: 'verdict',
    judged: binding.judged,
    answer: binding.answer,
    pair: (isObjection(said, flagsAreFacts) && binding.pair) || undefined,
    ...said,
    replaces: [...replaced.map(({ id }) => id), ...elsewhere],
    onFile: onFileFor(context),
    isRuling: isRuling || undefined,
    isBulk: isBulk || undefined,
    isBlind: isBlind || undefined,
    masks: digestOfMasks(context.resolution.masks),
    correction: digestOfCorrection(context.resolution.correction),
  };
}

export function verdictEntries(context: ReviewContext, intention: VerdictIntention): NewEntry[] {
  const { author, status = null, isBulk, isRuling } = intention;
  const { store, record } = context;
  const isBlind = !isBulk && isBlindTo(store, record.key, author);
  const flags = isBulk ? null : flagsAfter(context, intention);
  const keepsFlags = flags?.join() === flagsAfter(context, { author, isRuling }).join();
  if (status === null && keepsFlags) return [];
  const rulings = status === 'draft' && keepsFlags ? withdrawnRulings(context, author) : [];
  if (rulings.length > 0) return rulings;

  const replaced = replacedBy(context, intention, isBlind);
  const verdict = newVerdict(context, { ...intention, isBlind }, flags, replaced);
  return saysNothingNew(verdict, replaced, author) ? [] : [verdict];
}

const REMARK_CHANGES = [
  'addLabels',
  'removeLabel',
  'addNote',
  'removeNote',
  'addIntervention',
  'removeIntervention',
] as const;

function remarksAfter(review: Review, change: ReviewChange): RemarkTexts {
  const { addLabels = [], removeLabel, removeNote, addIntervention } = change;
  const labels = review.labels.filter((label) => label !== removeLabel);
  const newLabels = new Set(addLabels).difference(new Set(review.labels));
  const notes = review.notes.filter(({ pointer }) => pointer !== removeNote);
  const interventions = review.interventions.filter((_, at) => at !== change.removeIntervention);
  return remarkTextsIn({
    ...review,
    labels: [...labels, ...newLabels],
    notes: [...notes, ...notesAddedBy(change).map((text) => ({ pointer: '', text }))],
    interventions: addIntervention ? [...interventions, addIntervention] : interventions,
  });
}

export function remarkEntries(context: ReviewContext, change: ReviewChange): NewEntry[] {
  if (!REMARK_CHANGES.some((part) => change[part] !== undefined)) return [];
  const { review, binding } = context;
  const after = remarksAfter(review, change);
  return keepingAuthorsOfRemoved(
    context,
    remarksBetween(remarkTextsIn(review), after, binding.answer),
  );
}

export function dismissalEntries(matches: string[], isDismissed: boolean): NewEntry[] {
  return matches.map((match) => ({ type: 'dismissal', match, isDismissed }));
}

/** `before` and `after` are one record with two texts. The entry belongs under `before`. */
export function repairEntry(before: ReviewContext, after: ReviewContext): NewEntry<'repair'> {
  const versionOf = (loaded: LoadedRecord, answer: string) => ({
    content: contentDigest(loaded),
    answer,
  });
  const { store, record, entries } = before;
  const copy = copiesOf(store, record.subject).findIndex(({ key }) => key === record.key);
  return {
    type: 'repair',
    follows: ofType(entries, 'repair').findLast(({ key }) => key === record.key)?.id,
    copy: copy > 0 ? copy : undefined,
    before: versionOf(before.loaded, before.binding.answer),
    after: versionOf(after.loaded, after.binding.answer),
    text: after.loaded.text,
  };
}

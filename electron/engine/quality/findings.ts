// What the reading of each drawn record has found. A fault stays found, whatever is done about it.
import { isTurnedDown } from '#shared/review.ts';
import type { Job } from '../job.ts';
import { ReviewContext } from '../review/context.ts';
import { isDecisive, isObjection, type StoredEntry } from '../review/entry.ts';
import { Objections } from '../review/objections.ts';
import type { Draw, Member } from '../store/samples.ts';
import type { Store } from '../store/store.ts';

export interface SampleFinding extends Member {
  isRead: boolean;
  isFaulty: boolean;
}

/** It makes no difference whether the entry was undone or overruled since. */
function showsFault(entry: StoredEntry, context: ReviewContext, draw: Draw): boolean {
  const { binding, flagsAreFacts } = context;
  // An edit from before the draw is part of the version that was drawn.
  if (entry.type === 'repair' || entry.type === 'mask') return entry.clock > draw.lastClock;
  if (!('answer' in entry) || entry.answer !== binding.answer) return false;
  if (entry.type === 'correction') return true;
  if (entry.type === 'filed') return !entry.said.isBulk && isObjection(entry.said, flagsAreFacts);
  if (entry.type !== 'verdict') return false;
  const said = [entry, ...(entry.onFile ? [entry.onFile] : [])];
  return said.some((each) => !each.isBulk && isObjection(each, flagsAreFacts));
}

/** A record that is changed or dropped in its file may well have been mended there. */
function hasChangedOrGone({ record }: ReviewContext, { judged }: Member): boolean {
  return record.missing === 1 || (judged !== '' && judged !== record.judged);
}

function isObjectedToNow({ record, flagsAreFacts }: ReviewContext): boolean {
  return isTurnedDown(record.status) || (record.flags > 0 && !flagsAreFacts);
}

function isReadingInForce(entry: StoredEntry): boolean {
  if ('isRetracted' in entry && entry.isRetracted) return false;
  return entry.type === 'verdict'
    ? !entry.isBulk && isDecisive(entry)
    : entry.type === 'correction';
}

function findingOf(
  context: ReviewContext,
  member: Member,
  draw: Draw,
  objections: Objections,
): SampleFinding {
  const { record, entries, reviewState } = context;
  const isFaulty =
    isObjectedToNow(context) ||
    hasChangedOrGone(context, member) ||
    entries.some((entry) => showsFault(entry, context, draw)) ||
    objections.against(record) !== undefined;
  // A repair or a disagreement takes the verdict away, and cannot make a faulty record count for more.
  const hasReading = record.audit === 'here' || (isFaulty && entries.some(isReadingInForce));
  return { ...member, isFaulty, isRead: hasReading && !reviewState?.isBulk };
}

/** Gives one for each drawn record that is still in the workspace. */
export async function findingsOfDraw(store: Store, draw: Draw, job: Job): Promise<SampleFinding[]> {
  const objections = new Objections(store);
  const findings: SampleFinding[] = [];
  for (const member of store.samples.drawn(draw)) {
    const context = new ReviewContext(store, store.records.get(member.key));
    findings.push(findingOf(context, member, draw, objections));
    if (job.isDue) await job.yieldAndReport();
  }
  return findings;
}

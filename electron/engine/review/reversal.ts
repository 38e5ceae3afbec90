// The entries that take a step back, or make it again.
import { personOf } from '#shared/team.ts';
import type { ReviewContext } from './context.ts';
import { type EntryType, type NewEntry, ofType, type StoredEntry, type Verdict } from './entry.ts';
import { retractionOf } from './intentions.ts';

const OF_ITS_MAKING = ['id', 'isOurs', 'key', 'reviewer', 'at', 'clock', 'record', 'subject'];
const OF_ITS_UPGRADE = ['isGuess', 'releasedJudged', 'given', 'overrules', 'isRetracted'];

/** Besides verdicts, these are undone by a retraction, which leaves a teammate's later one standing. */
const RETRACTABLE: EntryType[] = ['rubric-answer', 'correction'];

function repeated(said: StoredEntry): NewEntry {
  const dropped =
    said.type === 'retraction' ? OF_ITS_MAKING : [...OF_ITS_MAKING, ...OF_ITS_UPGRADE];
  return Object.fromEntries(
    Object.entries(said).filter(([key]) => !dropped.includes(key)),
  ) as NewEntry;
}

function reversedPick(earlier: StoredEntry[], said: StoredEntry<'pick'>): NewEntry {
  const previous = ofType(earlier, 'pick').findLast(
    (each) =>
      each.otherKey === said.otherKey &&
      each.judged === said.judged &&
      personOf(each.reviewer) === personOf(said.reviewer),
  );
  return { ...(repeated(said) as NewEntry<'pick'>), outcome: previous?.outcome ?? null };
}

/** Gives what takes an entry back. A repair is taken back by its text, so it gives nothing here. */
export function undoing({ entries, binding }: ReviewContext, said: StoredEntry): NewEntry[] {
  const place = entries.findIndex(({ id }) => id === said.id);
  const earlier = entries.slice(0, place);
  const again = repeated(said);
  if (said.type === 'verdict' || RETRACTABLE.includes(said.type)) return [retractionOf(said)];
  if (said.type === 'pick') return [reversedPick(earlier, said)];
  switch (again.type) {
    case 'retraction':
      return [{ ...again, isRetracted: !again.isRetracted }];
    case 'remark':
      return [{ ...again, isPresent: !again.isPresent, isOnlyOwn: true }];
    case 'dismissal':
      return [{ ...again, isDismissed: !again.isDismissed }];
    case 'mask': {
      const previous = ofType(earlier, 'mask').findLast(({ turn }) => turn === again.turn);
      return [{ ...again, isMasked: previous?.isMasked ?? null }];
    }
    case 'kept':
      return [{ ...again, kept: again.over }];
    case 'assignment': {
      const { to = [], isBlind = false } = ofType(earlier, 'assignment').at(-1) ?? {};
      return [{ type: 'assignment', judged: binding.judged, to, isBlind }];
    }
    default:
      return [];
  }
}

export function redoing({ entries, binding }: ReviewContext, said: StoredEntry): NewEntry[] {
  if (said.type === 'repair') return [];
  if (RETRACTABLE.includes(said.type)) return [{ ...retractionOf(said), isRetracted: false }];
  const again = repeated(said);
  if (again.type === 'assignment') return [{ ...again, judged: binding.judged }];
  if (said.type !== 'verdict' || again.type !== 'verdict') return [again];
  const hasRetraction = ofType(entries, 'retraction').some(({ verdict }) => verdict === said.id);
  if (hasRetraction) return [{ ...retractionOf(said), isRetracted: false }];
  // A released workspace undid a verdict by a later one, so it is given afresh in place of those.
  const ours: Verdict[] = ofType(entries, 'verdict').filter(({ isOurs }) => isOurs);
  return [{ ...again, replaces: ours.map(({ id }) => id) }];
}

// Describes backups, checks of a workspace, and removing a source from it.
import { countOf, formatNumber } from './wording.ts';

export const BACKUP_REASONS = {
  automatic: 'Automatic',
  requested: 'On request',
  'before-upgrade': 'Before an upgrade',
  'before-restore': 'Before a restore',
  damaged: 'Damaged, and replaced by a restore',
} as const;
export type BackupReason = keyof typeof BACKUP_REASONS;

export interface Backup {
  /** This is its file's name, in the folder beside the workspace. */
  name: string;
  reason: BackupReason;
  at: string;
  bytes: number;
}

/** What a restore set aside may be the only copy of the newest work, so only a person deletes it. */
export const isSetAside = ({ reason }: Backup): boolean =>
  reason === 'before-restore' || reason === 'damaged';

export interface Check {
  name: 'database' | 'texts' | 'indexes' | 'log' | 'removal';
  label: string;
  /** Holds the first few. None means that the check passed. */
  problems: string[];
}

export interface Checkup {
  ok: boolean;
  checks: Check[];
  /** Says what to do about a failed check. */
  advice?: string;
}

export interface Removal {
  files: number;
  records: number;
  /** Counts the backups that were deleted, since they held the records too. */
  backups: number;
  /** Holds the paths of the copies that a restore set aside, and that have stayed. */
  setAside: string[];
  /** The text may still be in these places, which were not touched. */
  elsewhere: string[];
  /** An interrupted removal of another source was finished too. Its records are not counted. */
  finishedEarlier: boolean;
}

export const FINISHED_EARLIER = 'An earlier removal, which was interrupted, is now finished.';

export interface RemovedCounts {
  records: number;
  /** Counts the records that a reviewer has judged. */
  verdicts: number;
  /** Counts those that are turned down or flagged. */
  objections: number;
}

/** These records came from the source, and are now in the file at `path`. */
export interface MovedRecords extends RemovedCounts {
  path: string;
}

/** Its counts include the records that have moved out. */
export interface RemovalPreview extends RemovedCounts {
  files: number;
  moved: MovedRecords[];
  /** These records stay, and an objection to the same answer goes. */
  unprotected: { id: string; path: string }[];
  /** Holds the paths of the copies that a restore set aside. */
  setAside: string[];
  /** An earlier removal was interrupted, and this one would finish it. */
  isUnfinished: boolean;
}

/** Holds a sentence about many things, and a line for each of the first few. */
export interface Excerpt {
  heading: string;
  lines: string[];
}

const LISTED = 5;

function excerpt(heading: string, all: string[]): Excerpt {
  const more = all.length > LISTED ? [`and ${formatNumber(all.length - LISTED)} more`] : [];
  return { heading, lines: [...all.slice(0, LISTED), ...more] };
}

const withVerdicts = ({ records, verdicts }: RemovedCounts): string =>
  `${countOf(records, 'record')} with ${countOf(verdicts, 'verdict')}`;

export function describeRemoved(preview: RemovalPreview): string[] {
  const { files, objections, isUnfinished } = preview;
  const backups = 'Backups hold the text too, so one new backup would replace the others.';
  if (isUnfinished && files === 0)
    return [
      'Nothing in this workspace is from there. This would only finish a removal that was interrupted, whose records are gone.',
      backups,
    ];
  const whole = `This would remove ${withVerdicts(preview)} from ${countOf(files, 'file')}, and their history.`;
  const objected = `That includes ${countOf(objections, 'rejected or flagged record')}. A copy of such an answer may no longer be kept out of exports.`;
  return objections > 0 ? [whole, objected, backups] : [whole, backups];
}

export function describeMoved({ moved }: RemovalPreview): Excerpt {
  const total = moved.reduce((sum, { records }) => sum + records, 0);
  const lines = moved.map((each) => {
    const objected =
      each.objections > 0 ? `, ${formatNumber(each.objections)} rejected or flagged` : '';
    return `${each.path}: ${withVerdicts(each)}${objected}`;
  });
  const have = total === 1 ? 'has' : 'have';
  return excerpt(`${countOf(total, 'record')} ${have} moved out, to:`, lines);
}

export function describeUnprotected({ unprotected }: RemovalPreview): Excerpt {
  return excerpt(
    `${countOf(unprotected.length, 'record')} elsewhere may then be exported with a rejected or flagged answer:`,
    unprotected.map(({ id, path }) => `${id} in ${path}`),
  );
}

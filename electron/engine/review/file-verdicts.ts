// What a record's source file says of it, or has said, as one more voice beside the entries.
// A file that was written back only repeats the entries, and that must not outlive their undoing.
import { isAccepted, isStatus, isTurnedDown } from '#shared/review.ts';
import { personOf } from '#shared/team.ts';
import type { FileVerdict, StoredEntry, Verdict } from './entry.ts';

export const NO_VERDICT: FileVerdict = { status: 'draft', reviewer: '', flags: [] };

/** One objection of a file: its status, or one of its flags. A verdict replaces it by its id. */
export interface FileObjection extends FileVerdict {
  id: string;
}

export const haveSameStatus = (one: FileVerdict, other: FileVerdict | Verdict): boolean =>
  one.status === other.status && personOf(one.reviewer) === personOf(other.reviewer);

function objectionsOf({ status, reviewer, flags }: FileVerdict): FileObjection[] {
  const ofFlags = flags.map((flag) => ({
    id: `file flag ${flag}`,
    status: 'draft',
    reviewer,
    flags: [flag],
  }));
  if (!isTurnedDown(status)) return ofFlags;
  return [{ id: `file ${status} ${personOf(reviewer)}`, status, reviewer, flags: [] }, ...ofFlags];
}

export const objectionIdsOf = (said: FileVerdict): string[] =>
  objectionsOf(said).map(({ id }) => id);

/** Tells whether the status is one that Winnow wrote for these verdicts. */
export function repeatsStatus(said: FileVerdict, verdicts: Verdict[]): boolean {
  // A disagreement, too, is written as "draft" under the name of one of its reviewers.
  const isSource = (verdict: Verdict): boolean =>
    haveSameStatus({ ...said, status: verdict.status ?? 'draft' }, verdict) &&
    (said.status === 'draft' || said.status === verdict.status);
  return verdicts.some(
    (verdict) => isSource(verdict) && !(verdict.onFile && haveSameStatus(said, verdict.onFile)),
  );
}

function ownFlagsOf({ flags }: FileVerdict, verdicts: Verdict[]): string[] {
  const isRepeated = (flag: string): boolean =>
    verdicts.some((each) => each.flags?.includes(flag) && !each.onFile?.flags.includes(flag));
  return flags.filter((flag) => !isRepeated(flag));
}

/** Gives the objections that the file has made itself, and that do not just repeat the verdicts. */
export function ownObjectionsOf(said: FileVerdict, verdicts: Verdict[]): FileObjection[] {
  const status = isTurnedDown(said.status) && repeatsStatus(said, verdicts) ? 'draft' : said.status;
  return objectionsOf({ ...said, status, flags: ownFlagsOf(said, verdicts) });
}

export interface FileVoice extends FileVerdict {
  /** For a status that only a verdict remembers: the version that the verdict was given on. */
  seenOn?: string;
}

/**
 * Gives what the file says in its own voice. Where Winnow has written over that, it is what the
 * latest verdict found there. `verdicts` are those on this answer, and `all` those on any.
 */
export function ownVoiceOf(said: FileVerdict, verdicts: Verdict[], all: Verdict[]): FileVoice {
  const isWritten = (each: FileVerdict): boolean =>
    repeatsStatus(each, isAccepted(each.status) ? all : verdicts);
  const flags = ownFlagsOf(said, verdicts);
  if (isStatus(said.status) ? !isWritten(said) : verdicts.length === 0) return { ...said, flags };
  const last = all.findLast(({ onFile }) => onFile && !isWritten(onFile));
  const found = last?.onFile ?? NO_VERDICT;
  const isOnThisAnswer = last !== undefined && verdicts.includes(last);
  return {
    ...found,
    status: isOnThisAnswer ? found.status : 'draft',
    flags,
    seenOn: last?.judged,
  };
}

/** Tells whether the file's acceptance is known to have stood beside another version. */
export function wasOnOtherVersion(
  voice: FileVoice,
  filed: StoredEntry<'filed'>[],
  judged: string,
): boolean {
  if (voice.seenOn !== undefined && voice.seenOn !== judged) return true;
  return filed.some((each) => each.judged !== judged && haveSameStatus(each.said, voice));
}

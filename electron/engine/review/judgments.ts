// Works out which verdicts, and which objections of the source file, still stand.
import { memoised } from '#shared/memoised.ts';
import { isAccepted, isTurnedDown } from '#shared/review.ts';
import type { FileVerdict, Verdict } from './entry.ts';
import { ownObjectionsOf } from './file-verdicts.ts';

/** The parts of a verdict, or of a file's objection, that no later verdict has replaced. */
export interface Judgment {
  id: string;
  reviewer: string;
  status: string | null;
  flags: string[] | null;
  /** It is absent for an objection that came with a file. */
  verdict?: Verdict;
}

/** Gives the versions that repairs connect with this one, in either direction. */
export function linkedByRepairs<Part extends 'answer' | 'content'>(
  start: string,
  repairs: Record<'before' | 'after', Record<Part, string>>[],
  part: Part,
): Set<string> {
  const versions = new Set([start]);
  for (const version of versions) {
    for (const { before, after } of repairs)
      if (before[part] === version || after[part] === version)
        versions.add(before[part]).add(after[part]);
  }
  return versions;
}

/** Only such a verdict replaces one on another version for every version. */
export const turnsDownAcceptance = (status: string | null | undefined, earlier: Verdict): boolean =>
  isAccepted(earlier.status) && isTurnedDown(status);

/** Lifting an objection holds only for the version that its lifter read, or that it was made on. */
function reaches(later: Verdict, { verdict: earlier }: Judgment, judged: string): boolean {
  if (!earlier || later.judged === earlier.judged || later.judged === judged) return true;
  return turnsDownAcceptance(later.status, earlier);
}

/** The one thing that a bulk action may do to an objection is to harden it into a rejection. */
const mayReplaceStatus = (later: Verdict, { status }: Judgment): boolean =>
  later.status !== null && (!later.isBulk || !isTurnedDown(status) || later.status === 'rejected');

const mayReplaceFlags = (later: Verdict): boolean => later.flags !== null && !later.isBulk;

/**
 * Gives what stands for the version `judged`: first the objections in `fileVerdicts`, and then the
 * verdicts in their order.
 */
export function standingJudgments(
  verdicts: Verdict[],
  fileVerdicts: FileVerdict[],
  judged: string,
): Judgment[] {
  const inForce = verdicts.filter(({ isRetracted }) => !isRetracted);
  const replacers = new Map<string, Verdict[]>();
  for (const verdict of inForce)
    for (const id of verdict.replaces) memoised(replacers, id, () => []).push(verdict);

  const objections = fileVerdicts.flatMap((said) => ownObjectionsOf(said, verdicts));
  const all: Judgment[] = [
    ...[...new Map(objections.map((each) => [each.id, each])).values()].map((each) =>
      each.flags.length > 0 ? { ...each, status: null } : { ...each, flags: null },
    ),
    ...inForce.map((verdict) => {
      const { id, reviewer, status, flags } = verdict;
      return { id, reviewer, status, flags, verdict };
    }),
  ];
  return all.flatMap((judgment) => {
    const later = (replacers.get(judgment.id) ?? []).filter((each) =>
      reaches(each, judgment, judged),
    );
    const status = later.some((each) => mayReplaceStatus(each, judgment)) ? null : judgment.status;
    const flags = later.some(mayReplaceFlags) ? null : judgment.flags;
    return status === null && flags === null ? [] : [{ ...judgment, status, flags }];
  });
}

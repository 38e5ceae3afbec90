// Stores what lists and queries know of a record's reviewers, as it follows from the entries.

import { personOf } from '#shared/team.ts';
import { DUE } from '../store/review-states.ts';
import type { PickRow, VerdictRow } from '../store/verdicts.ts';
import type { ReviewContext } from './context.ts';
import { isDecisive, latestBy, ofType, type Verdict } from './entry.ts';
import { storeAnswers } from './rubric-answers.ts';

const inForce = ({ entries }: ReviewContext): Verdict[] =>
  ofType(entries, 'verdict').filter((each: Verdict) => !each.isRetracted);

/**
 * Gives each reviewer's latest verdict and latest ruling on the present version, overruled or not,
 * with the flags that they last set.
 */
export function latestVerdicts(context: ReviewContext): Verdict[] {
  const present = inForce(context).filter(({ judged }) => judged === context.binding.judged);
  const standing = context.resolution.judgments.filter(({ status }) => status !== null);
  const stands = ({ id }: Verdict): boolean => standing.some((each) => each.id === id);
  const byPerson = Map.groupBy(present, (each) => `${personOf(each.reviewer)} ${each.isRuling}`);
  return [...byPerson.values()].flatMap((own) => {
    // The same person may have judged on two computers, and what they read then counts first.
    const latest =
      own.findLast((each) => stands(each) && isDecisive(each) && !each.isBulk) ??
      own.findLast(({ status }) => status !== null) ??
      own.at(-1);
    const flags = own.findLast((each) => each.flags !== null)?.flags ?? [];
    return latest ? { ...latest, flags } : [];
  });
}

/** Gives the verdicts of the reviewers who have none on the present version. */
export function verdictsOnOtherVersions(context: ReviewContext): Verdict[] {
  const verdicts = inForce(context).filter(({ status }) => status !== null);
  const present = verdicts.filter(({ judged }) => judged === context.binding.judged);
  const people = new Set(present.map(({ reviewer }) => personOf(reviewer)));
  return latestBy(verdicts, ({ reviewer }) => personOf(reviewer)).filter(
    (each) => isDecisive(each) && !people.has(personOf(each.reviewer)),
  );
}

function verdictRow(verdict: Verdict): VerdictRow {
  const { reviewer, status, flags, isRuling, isBulk, isBlind, at } = verdict;
  return {
    reviewer,
    status: status ?? '',
    flags: flags ?? [],
    isRuling: !!isRuling,
    isBulk: !!isBulk,
    isBlind: !!isBlind,
    time: Date.parse(at),
  };
}

function pickRows({ entries, binding }: ReviewContext): PickRow[] {
  const picks = ofType(entries, 'pick').filter(({ judged }) => judged === binding.judged);
  return latestBy(
    picks,
    ({ otherKey, otherJudged, reviewer }) => `${otherKey} ${otherJudged} ${personOf(reviewer)}`,
  ).flatMap(({ otherKey, otherJudged, reviewer, outcome }) =>
    otherKey !== null && outcome ? { otherKey, otherJudged, reviewer, outcome } : [],
  );
}

export function storeReviewState(
  context: ReviewContext,
  { state, isBulk }: ReviewContext['resolution'],
  { repair, refusal }: { repair?: string; refusal: string },
): void {
  const { store, record, entries, reviewState } = context;
  if (!reviewState && entries.length === 0 && !isBulk) return;
  const assignment = ofType(entries, 'assignment').at(-1);
  if (reviewState) {
    store.verdicts.clear(record.key);
    store.rubricAnswers.clear(record.key);
  }
  storeAnswers(context);
  const verdicts = latestVerdicts(context).filter(isDecisive).map(verdictRow);
  store.verdicts.add(record.key, verdicts, assignment?.to ?? [], pickRows(context));
  store.reviewStates.put(record.key, {
    due: DUE.no,
    repair: repair ?? context.ownRepair ?? reviewState?.repair ?? '',
    state,
    isBulk: isBulk ? 1 : 0,
    isBlind: assignment?.isBlind ? 1 : 0,
    hasOtherAnswer: verdictsOnOtherVersions(context).some(({ isOurs }) => !isOurs) ? 1 : 0,
    refusal,
  });
}

// A record as one reviewer is shown it: beside everybody's verdicts, or blind to them.

import { keysOf } from '#shared/json/pointer.ts';
import type { RecordDetail, RecordRow } from '#shared/records.ts';
import { isStatus, isTurnedDown } from '#shared/review.ts';
import { type GivenVerdict, personOf, type TeamView } from '#shared/team.ts';
import { kindOf } from '../records/kinds.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { isBlindTo, remarksBy, reviewSeenBy, withOwnAnswersOnly } from './blind-review.ts';
import { ReviewContext, reviewIn } from './context.ts';
import { latestBy, type Verdict } from './entry.ts';
import { latestVerdicts, verdictsOnOtherVersions } from './review-state.ts';

/** What came with the file is shown where it is one side of a disagreement. */
function fromFile({ resolution, source }: ReviewContext): GivenVerdict[] {
  const objections = resolution.judgments.filter(({ verdict }) => !verdict);
  const [first] = objections;
  if (resolution.state !== 'disputed' || !first) return [];
  const status = objections.findLast((each) => each.status !== null)?.status;
  const { labels, notes } = reviewIn(source);
  return [
    {
      reviewer: `${first.reviewer || 'Somebody'}, in the file`,
      status: isStatus(status) ? status : 'draft',
      flags: objections.flatMap(({ flags }) => flags ?? []),
      labels,
      notes: notes.map(({ text }) => text),
      isBulk: false,
      isRuling: false,
      isOverruled: false,
      isOnOtherVersion: false,
      counts: true,
    },
  ];
}

/** Tells whether a verdict counts for this version while it stands. An objection counts for every version. */
const appliesTo = (verdict: Verdict, judged: string): boolean =>
  verdict.judged === judged || isTurnedDown(verdict.status);

/** Gives the verdicts whose status counts here. */
function countingVerdicts({ resolution, binding }: ReviewContext): Verdict[] {
  return resolution.judgments.flatMap(({ status, verdict }) =>
    verdict && status !== null && appliesTo(verdict, binding.judged) ? verdict : [],
  );
}

/** A bulk action objects to each version of a row, and showing that once says it all. */
function withoutRepeats(verdicts: Verdict[], judged: string): Verdict[] {
  const gistOf = ({ reviewer, status, flags, isRuling = false }: Verdict): string =>
    JSON.stringify([personOf(reviewer), status, flags ?? [], isRuling]);
  const present = verdicts.filter((each) => each.judged === judged);
  const saidHere = new Set(present.map(gistOf));
  const others = verdicts.filter((each) => !saidHere.has(gistOf(each)));
  return [...present, ...latestBy(others, gistOf)];
}

/** Gives the verdicts that count, and each reviewer's latest, in the order in which they were given. */
function verdictsToShow(context: ReviewContext): Verdict[] {
  const all = [
    ...withoutRepeats(countingVerdicts(context), context.binding.judged),
    ...latestVerdicts(context),
    ...verdictsOnOtherVersions(context),
  ];
  return [...new Map(all.map((each) => [each.id, each])).values()]
    .filter(({ status, flags }) => (status ?? 'draft') !== 'draft' || flags?.length)
    .sort((a, b) => a.clock - b.clock);
}

export function teamViewOf(store: Store, record: StoredRecord): TeamView | undefined {
  const context = new ReviewContext(store, record);
  const { reviewState, binding } = context;
  if (!reviewState || !context.kind.review) return undefined;
  const given = (verdict: Verdict): GivenVerdict => {
    const { id, reviewer, at, status, flags, judged, isBulk = false, isRuling = false } = verdict;
    const isOnOtherVersion = judged !== binding.judged;
    const stands = context.resolution.judgments.some(
      (each) => each.id === id && each.status === status,
    );
    return {
      reviewer,
      at,
      isBulk,
      isRuling,
      isOnOtherVersion,
      status: status ?? 'draft',
      flags: flags ?? [],
      labels: remarksBy(context, reviewer, 'label'),
      notes: remarksBy(context, reviewer, 'note'),
      isOverruled: !isOnOtherVersion && !stands,
      counts: stands && appliesTo(verdict, binding.judged),
    };
  };
  return {
    state: reviewState.state,
    verdicts: [...fromFile(context), ...verdictsToShow(context).map(given)],
    assigned: store.verdicts.assigned(record.key),
    flags: context.review.flags,
    refusal: reviewState.refusal,
  };
}

const isHidden = (store: Store, row: RecordRow, reviewer: string): boolean =>
  kindOf(store, row).review !== undefined && isBlindTo(store, row.key, reviewer);

export function rowSeenBy<Row extends RecordRow>(store: Store, row: Row, reviewer: string): Row {
  if (!isHidden(store, row, reviewer)) return row;
  // A flag is also a warning.
  const hidden = { status: 'draft', audit: 'none', reviewer: '', flags: 0, warnings: 0 };
  return { ...row, ...hidden, isBlind: true, isDisputed: false, unwritten: false };
}

export function recordSeenBy(store: Store, record: RecordDetail, reviewer: string): RecordDetail {
  const isBlind = isHidden(store, record, reviewer);
  if (!record.review || !(isBlind || record.team)) return record;
  const review = reviewSeenBy(new ReviewContext(store, store.records.get(record.key)), reviewer);
  if (!isBlind) return { ...record, review };

  const reviewKeys = kindOf(store, record).review?.reviewKeys ?? [];
  const hits = record.leaks?.hits.flatMap((hit) => {
    if (review.flags.includes(hit.flag)) return [hit];
    const state = hit.state === 'confirmed' ? 'open' : hit.state;
    return hit.detector === 'attached' ? [] : [{ ...hit, state }];
  });
  return {
    ...rowSeenBy(store, record, reviewer),
    review,
    flags: review.flags.length,
    eligibility: undefined,
    team: undefined,
    rubrics: record.rubrics && withOwnAnswersOnly(record.rubrics, reviewer),
    exports: [],
    // A judge's score sways a reviewer as an earlier verdict does.
    attached: [],
    leaks: record.leaks && hits && { ...record.leaks, hits },
    // A fix is asked for by its finding's place in the whole list.
    findings: record.findings
      .filter(({ pointer }) => !reviewKeys.includes(keysOf(pointer)[0] ?? ''))
      .map((finding) => ({ ...finding, fix: undefined })),
  };
}

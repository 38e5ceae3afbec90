// Writes go one at a time, each from the revision that the last one left on screen. So quick keys
// never race each other, and every write names the record that it was meant for.

import { toFailure } from '#shared/errors.ts';
import type { RecordDetail, WriteResult } from '#shared/records.ts';
import type { Review, ReviewChange, Shown } from '#shared/review.ts';
import { describeEligibility } from '#shared/training.ts';
import { createTurns } from '#shared/turns.ts';
import { runCommand } from './commands/registry.ts';
import { call, engineQuery, queryClient, refreshAll, refreshSoon } from './engine.ts';
import { runWatched } from './jobs.ts';
import { openRecord } from './navigation.ts';
import { askBehind, type RowAfterWrite } from './next-record.ts';
import { showIfVisited } from './open-queue.ts';
import { disableOffers, dismissOffers, toast, toastError, toastWarning } from './toasts.ts';

export type Written = WriteResult & { nextRow?: RowAfterWrite };

export const inTurn = createTurns();

/** Only the written record is waited for. Lists and counts follow. */
async function showLatest(key: number): Promise<void> {
  void refreshAll();
  await queryClient.fetchQuery(engineQuery('getRecord', { key })).catch(() => {});
}

/** With `movesOn`, the caller shows another record next, and that goes before refreshing this one. */
export function writeTo(
  key: number,
  send: (record: RecordDetail) => Promise<WriteResult>,
  movesOn = false,
): Promise<Written> {
  return inTurn(async () => {
    // Its Undo would now take back this write, and not the one that it names.
    if (movesOn) disableOffers();
    else dismissOffers();
    try {
      const writing = send(await queryClient.ensureQueryData(engineQuery('getRecord', { key })));
      const nextRow = movesOn ? askBehind(writing) : undefined;
      const result = await writing;
      if (movesOn) refreshSoon();
      else await showLatest(key);
      return { ...result, nextRow };
    } catch (error) {
      // No new message will replace one whose offer was only disabled.
      dismissOffers();
      // The cause of a refusal may be a change that is not on screen yet.
      await showLatest(key);
      throw error;
    }
  });
}

interface Manner {
  isRuling?: boolean;
  movesOn?: boolean;
  /** These two say what was on screen when a verdict's key fell. */
  judged?: string;
  shown?: Shown;
}

/** The change is worked out when its turn comes, from the review as it then stands. */
export function sendReview(
  key: number,
  changeFor: (review: Review | undefined) => ReviewChange,
  { isRuling, movesOn, judged, shown }: Manner = {},
): Promise<Written> {
  return writeTo(
    key,
    (record) =>
      call('review', {
        key,
        revision: record.revision,
        judged: judged ?? record.judged,
        change: changeFor(record.review),
        isRuling,
        shown,
      }),
    movesOn,
  );
}

function undoOrRedo(direction: 'undo' | 'redo'): void {
  inTurn(async () => {
    const title = direction === 'undo' ? 'Undoing' : 'Redoing';
    const { key, summary, records } = await runWatched(title, direction, {});
    await showLatest(key);
    // A bulk action has no one record to show.
    if (records === undefined && !(await showIfVisited(key))) openRecord(key);
    toast(summary);
  }).catch((error) => {
    const { code, message } = toFailure(error);
    if (code === 'not-found') toast(message);
    else toastError(error);
  });
}

export function undo(): void {
  // A typed note is the latest change. If it were added later, on leaving, it would wipe out the redo.
  runCommand('addNote');
  undoOrRedo('undo');
}

export const redo = (): void => undoOrRedo('redo');

/** The screen may have moved on by now, so `subject` names the record. */
export function announce(
  { summary, eligibility }: Pick<WriteResult, 'summary' | 'eligibility'>,
  subject?: string,
): void {
  const done = subject ? `${summary}: ${subject}` : summary;
  const show = eligibility && eligibility.tier !== 'gold' ? toastWarning : toast;
  const message = eligibility ? `${done}. ${describeEligibility(eligibility)}` : done;
  show(message, { label: 'Undo', run: undo });
}

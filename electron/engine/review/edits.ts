// Reads a saved or restored text into entries. Nowhere else is an intention inferred from a diff.
import { isAccepted, isStatus, type Review, type Status } from '#shared/review.ts';
import type { LoadedRecord } from '../records/load.ts';
import type { Stamp } from '../records/revisions.ts';
import { fileVerdictOf, type ReviewContext, reviewIn } from './context.ts';
import { correctionEntries } from './corrections.ts';
import { ofType, type Verdict } from './entry.ts';
import { haveSameStatus } from './file-verdicts.ts';
import { repairEntry, retractionOf, verdictEntries } from './intentions.ts';
import { masksBetween } from './masks.ts';
import { keepingAuthors, keepingAuthorsOfRemoved } from './note-authors.ts';
import { remarksBetween, remarkTextsIn } from './remarks.ts';

/** An `edit` was typed or is a quick fix, and a `restore` brings back an earlier revision. */
export type EditManner = 'edit' | 'restore';

/** Mending a misspelt status is a repair, unless it would overturn somebody's verdict. */
function typedStatus({ entries }: ReviewContext, was: Review, is: Review): Status | undefined {
  const isVerdict = isStatus(was.status) || entries.some(({ type }) => type === 'verdict');
  return isVerdict && isStatus(is.status) && is.status !== was.status ? is.status : undefined;
}

/**
 * A restored status that came with the file, or an acceptance that nobody gave on reading this
 * version, must not turn into the restorer's own. This gives the later verdicts to retract instead.
 */
function verdictsSince(context: ReviewContext, restored: Review): Verdict[] | undefined {
  const { entries, binding, resolution } = context;
  const verdicts: Verdict[] = ofType(entries, 'verdict');
  const ours = verdicts.filter(
    ({ isOurs, isRetracted, answer }) => isOurs && !isRetracted && answer === binding.answer,
  );
  const said = fileVerdictOf(restored);
  const earlier = verdicts.findLast((each) => haveSameStatus(said, each));
  if (!earlier && haveSameStatus(said, resolution.fileVoice)) return ours;
  if (!isAccepted(restored.status)) return undefined;
  if (earlier && !earlier.isBulk && earlier.judged === binding.judged) return undefined;
  return ours.filter(({ clock }) => clock > (earlier?.clock ?? 0));
}

/** Enters what the change to `after` says. Gives the record with that text, and the entries' ids. */
export function enterEdit(
  before: ReviewContext,
  after: LoadedRecord,
  manner: EditManner,
  stamp: Stamp,
): { context: ReviewContext; ids: string[] } {
  if (!after.kind.review) return { context: before.with({ loaded: after }), ids: [] };
  const isNewText = after.text !== before.loaded.text;
  const repairs = isNewText ? [repairEntry(before, before.with({ loaded: after }))] : [];
  const ids = before.enter(repairs, stamp);
  const context = before.with({ loaded: after });

  // What a broken text holds once it is mended came with the file.
  const isMended = !before.kind.review;
  const is = reviewIn(after);
  const was = isMended ? is : before.review;
  const changed = remarksBetween(remarkTextsIn(was), remarkTextsIn(is), context.binding.answer);
  const remarks = (manner === 'restore' ? keepingAuthors : keepingAuthorsOfRemoved)(
    before,
    changed,
  );
  ids.push(...context.enter([...remarks, ...masksBetween(was.masks, is.masks)], stamp));
  // An edited text carries the review of the answer before it, so only a restore names a correction.
  if (manner === 'restore')
    ids.push(...context.enter(correctionEntries(context, is.correction?.text), stamp));

  const status = typedStatus(context, was, is);
  const later = status && manner === 'restore' ? verdictsSince(context, is) : undefined;
  ids.push(...context.enter(later?.map(retractionOf) ?? [], stamp));
  const intention = {
    author: stamp.author,
    status: later ? undefined : status,
    flag: is.flags.filter((flag) => !was.flags.includes(flag)),
    clear: was.flags.filter((flag) => !is.flags.includes(flag)),
  };
  ids.push(...context.enter(verdictEntries(context, intention), stamp));
  return { context, ids };
}

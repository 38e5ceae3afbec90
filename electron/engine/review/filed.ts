// Keeps what a source file says of a record as an entry, before the file or the record changes.
// That is how an objection outlives its file, and how an acceptance stays tied to its prompt.
import { isAccepted, isTurnedDown } from '#shared/review.ts';
import type { LoadedRecord } from '../records/load.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { contentDigest, lacksPrompt } from './binding.ts';
import { fileVerdictOf, ReviewContext, reviewIn } from './context.ts';
import { storeEntry } from './entries.ts';
import { type FileVerdict, ofType, type Verdict } from './entry.ts';
import { NO_VERDICT, ownObjectionsOf, repeatsStatus, wasOnOtherVersion } from './file-verdicts.ts';
import { isLiftedByTwin } from './objections.ts';

function storeFiled(
  context: ReviewContext,
  judged: string,
  said: FileVerdict,
  objects: boolean,
): void {
  const { record, binding } = context;
  const entry = {
    type: 'filed' as const,
    subject: binding.subject,
    record: { id: record.id },
    judged,
    answer: binding.answer,
    pair: (objects && binding.pair) || undefined,
    said,
  };
  storeEntry(context.store, entry, { isOurs: 1, key: record.key, otherKey: null });
  context.store.reviewStates.markDue(record.key);
}

const hasFileVerdicts = ({ kind }: ReviewContext): boolean =>
  !!kind.review && !kind.review.isStoredInWorkspace;

/** Stores what the file says if it has an objection beyond these verdicts, and tells whether it had. */
function storeObjection(context: ReviewContext, verdicts: Verdict[]): boolean {
  const said = fileVerdictOf(reviewIn(context.source));
  const objects = ownObjectionsOf(said, verdicts).length > 0;
  if (objects) storeFiled(context, context.binding.judged, said, true);
  return objects;
}

/** Tells whether the file had an objection of its own to keep. */
export function rememberFileObjection(context: ReviewContext): boolean {
  if (!hasFileVerdicts(context)) return false;
  const { entries, binding } = context;
  const verdicts = ofType(entries, 'verdict').filter(({ answer }) => answer === binding.answer);
  return storeObjection(context, verdicts);
}

/**
 * Does the same without reading the entries, since thousands of rows may have one id by mistake.
 * What only repeats a verdict is then stored too, but counts for nothing when it is read.
 */
export function rememberAnyObjection(context: ReviewContext): void {
  if (hasFileVerdicts(context)) storeObjection(context, []);
}

/**
 * A record that is gone from its file no longer brings its objection to a teammate, so an entry has to.
 * A ruling that has lifted the objection names only the record, and must not be undone by that entry.
 */
export function rememberObjectionOfGone(store: Store, record: StoredRecord): void {
  if (record.flags === 0 && !isTurnedDown(record.status)) return;
  const context = new ReviewContext(store, record);
  if (hasFileVerdicts(context) && !isLiftedByTwin(store, record)) rememberFileObjection(context);
}

/** Keeps an acceptance too. `judged` is the version that it came with. */
export function rememberFileVerdict(context: ReviewContext, judged = context.binding.judged): void {
  if (!hasFileVerdicts(context) || rememberFileObjection(context)) return;
  const { source, loaded, entries, binding } = context;
  const said = fileVerdictOf(reviewIn(source));
  if (!isAccepted(said.status) || lacksPrompt(binding)) return;
  const isKnown =
    repeatsStatus(said, ofType(entries, 'verdict')) ||
    wasOnOtherVersion(said, ofType(entries, 'filed'), binding.judged);
  if (isKnown) return;
  storeFiled(context, contentDigest(source) === contentDigest(loaded) ? judged : '', said, false);
}

/** A label that called the answer bad is not taken back by leaving its key out. */
export function rememberDroppedLabel(context: ReviewContext, incoming: LoadedRecord): void {
  const labelOf = ({ value }: LoadedRecord) => context.kind.conversation?.(value)?.label?.meaning;
  if (context.kind.conversation && labelOf(context.source) === 'bad' && !labelOf(incoming))
    storeFiled(context, context.binding.judged, { ...NO_VERDICT, status: 'rejected' }, true);
}

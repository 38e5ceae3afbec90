// Brings the reviews of a released workspace, and the entries of a released review folder, into
// today's flow. A released entry keeps its line, and gains the binding that it lacks.
import { canonicalJson } from '#shared/json/exact.ts';
import { isAccepted, isStatus } from '#shared/review.ts';
import { hashText } from '../files/encoding.ts';
import { isUnreadable, type LoadedRecord } from '../records/load.ts';
import { loadInPlaceOf, surroundingsOf } from '../records/stored-links.ts';
import type { StoredRecord } from '../store/records.ts';
import { DUE } from '../store/review-states.ts';
import type { Store } from '../store/store.ts';
import { bindingOf, contentDigest, contentOf } from './binding.ts';
import { ReviewContext, reviewIn } from './context.ts';
import { entriesAbout, markSubjectDue } from './entries.ts';
import { isObjection, type NewEntry, ofType } from './entry.ts';
import { rememberFileVerdict } from './filed.ts';
import { dismissalEntries, repairEntry, retractionOf } from './intentions.ts';
import type { ReleasedEntry } from './released-entries.ts';
import { remarksBetween, remarkTextsIn } from './remarks.ts';

interface RecordVersion {
  /** It is absent for the text of a repair that the record never had. */
  at?: string;
  releasedJudged: string;
  content: string;
  judged: string;
  answer: string;
  pair: string;
  wasPartlyHidden: boolean;
}

const wasPartlyHidden = ({ kind, value }: LoadedRecord): boolean =>
  kind.review?.wasPartlyHidden?.(value) ?? false;

function versionOf(store: Store, record: StoredRecord, text: string, at?: string): RecordVersion {
  const loaded: LoadedRecord = loadInPlaceOf(store, record, text);
  const surroundings = surroundingsOf(store, record);
  const prompt = loaded.kind.review?.prompt(loaded.value, surroundings.follow) ?? null;
  const isWhole = isUnreadable(loaded) || !loaded.isJson;
  const releasedJudged = hashText(isWhole ? text : canonicalJson([contentOf(loaded), prompt]));
  return {
    at,
    releasedJudged,
    content: contentDigest(loaded),
    wasPartlyHidden: wasPartlyHidden(loaded),
    ...bindingOf(loaded, surroundings),
  };
}

function versionsOf(store: Store, record: StoredRecord): RecordVersion[] {
  const distinct = store.revisions
    .history(record.key)
    .filter(({ hash }, index, all) => hash !== all[index - 1]?.hash);
  return distinct.map(({ number, at }) =>
    versionOf(store, record, store.revisions.text(record.key, number), at),
  );
}

/**
 * Where no text of the record gives the entry's hash, as after a change to its prompt, the answer
 * is a guess. An objection from elsewhere is then taken to be about the answer that is here.
 */
function guessedAnswer(said: ReleasedEntry, isOurs: boolean, versions: RecordVersion[]): string {
  const stored = versions.filter(({ at }) => at !== undefined);
  if (isOurs) return (stored.findLast(({ at = '' }) => at <= said.at) ?? stored[0])?.answer ?? '';
  return said.type === 'opinion' && isObjection(said) ? (stored.at(-1)?.answer ?? '') : 'unknown';
}

interface ReleasedBinding {
  pair?: string;
  isGuess?: boolean;
  [part: string]: unknown;
}

function bindingFor(
  said: ReleasedEntry,
  isOurs: boolean,
  versions: RecordVersion[],
): ReleasedBinding {
  if (said.type === 'assignment') return {};
  const find = (hash: string) => versions.find(({ releasedJudged }) => releasedJudged === hash);
  const found = find(said.type === 'repair' ? said.from : said.judged);
  const answer = found?.answer ?? guessedAnswer(said, isOurs, versions);
  if (said.type === 'repair')
    return { isGuess: !found, before: { content: found?.content ?? '', answer } };
  const isObjecting = said.type === 'opinion' && isObjection(said);
  // An acceptance of what its reviewer could not see whole is bound to no version, and so is stale.
  const isVoid = said.type === 'opinion' && isAccepted(said.status) && found?.wasPartlyHidden;
  return {
    isGuess: !found,
    releasedJudged: said.judged,
    judged: found && !isVoid ? found.judged : said.judged,
    answer,
    pair: (isObjecting && found?.pair) || undefined,
  };
}

/** Binds the record's released entries that have no binding yet, or only a guess. */
export function bindReleasedEntries(store: Store, key: number): void {
  const rows = store.entries.unboundOf(key);
  if (rows.length === 0) return;
  const record = store.records.get(key);
  const lines = rows.map(({ line }): ReleasedEntry => JSON.parse(line));
  const repaired = lines.map((said) =>
    said.type === 'repair' ? versionOf(store, record, said.text) : undefined,
  );
  const ofBoundRepairs = ofType(entriesAbout(store, [record.subject]), 'repair').map(({ text }) =>
    versionOf(store, record, text),
  );
  const versions = [
    ...versionsOf(store, record),
    ...ofBoundRepairs,
    ...repaired.flatMap((each) => each ?? []),
  ];

  for (const [index, row] of rows.entries()) {
    const said = lines[index] as ReleasedEntry;
    const binding = bindingFor(said, row.isOurs === 1, versions);
    // The first guess is the best, since the record may have changed again since.
    if (binding.isGuess && row.binding !== null) continue;
    const after = repaired[index];
    if (after) binding.after = { content: after.content, answer: after.answer };
    if (said.type === 'pick' && row.otherKey !== null) {
      const others = versionsOf(store, store.records.get(row.otherKey));
      binding.otherJudged = others.find((each) => each.releasedJudged === said.otherJudged)?.judged;
    }
    const { subject } = record;
    store.entries.bind(row.seq, subject, binding.pair, JSON.stringify({ ...binding, subject }));
  }
  markSubjectDue(store, record.subject);
}

/** Makes entries of what was done to a record before workspaces had any. */
function adoptChanges(context: ReviewContext, before: StoredRecord): void {
  const { store, record, binding, review } = context;
  const history = store.revisions.history(record.key);
  const { number = 1 } = history.findLast(({ action }) => action === 'import') ?? {};
  const imported = context.with({
    loaded: loadInPlaceOf(store, record, store.revisions.text(record.key, number)),
  });
  const was = reviewIn({ ...imported.loaded, storedReview: '' });
  const given = history.findLast(({ action }) => action === 'verdict');
  const { author, at } = given ?? context.header;

  const { answer } = binding;
  const entries: NewEntry[] = remarksBetween(remarkTextsIn(was), remarkTextsIn(review), answer);
  if (contentDigest(imported.loaded) !== contentDigest(context.loaded))
    entries.push(repairEntry(imported, context));
  const status =
    given && before.audit !== 'arrived' && isStatus(review.status) ? review.status : null;
  if (status !== null || review.flags.join() !== was.flags.join()) {
    const isVoid = isAccepted(status) && wasPartlyHidden(context.loaded);
    entries.push({
      type: 'verdict',
      judged: before.audit === 'stale' || isVoid ? '' : binding.judged,
      answer,
      pair: (isObjection({ status, flags: review.flags }) && binding.pair) || undefined,
      status,
      flags: review.flags,
      replaces: context.resolution.judgments.map(({ id }) => id),
      onFile: { status: was.status, reviewer: was.reviewer, flags: was.flags },
    });
  }
  context.enter(entries, { author, at });
}

/** A record's text used to outrank its entries. An acceptance that it no longer shows stays gone. */
function retractDroppedAcceptances(context: ReviewContext, before: StoredRecord): void {
  if (isAccepted(before.status) && before.audit !== 'arrived') return;
  const dropped = context.resolution.judgments.flatMap(({ status, verdict }) =>
    verdict?.isOurs && verdict.key === before.key && isAccepted(status) ? verdict : [],
  );
  for (const verdict of dropped)
    context.enter([retractionOf(verdict)], { author: verdict.reviewer, at: context.header.at });
}

function adoptDismissals(context: ReviewContext): void {
  const { store, record, header } = context;
  const history = header.dismissed === '' ? [] : store.revisions.history(record.key);
  for (const match of header.dismissed.split(' ').filter(Boolean)) {
    const { author, at } = history.find(({ dismissed }) => dismissed.includes(match)) ?? header;
    context.enter(dismissalEntries([match], true), { author, at });
  }
}

/** Runs once for each record of a released workspace. `before` is the record as that showed it. */
export function upgradeReview(store: Store, before: StoredRecord): void {
  if (before.revision === 1 && before.audit !== 'stale') return;
  const context = new ReviewContext(store, store.records.get(before.key));
  if (context.kind.review && context.reviewState?.due === DUE.toAdopt)
    adoptChanges(context, before);
  if (context.reviewState?.due === DUE.toCompare) retractDroppedAcceptances(context, before);
  adoptDismissals(context);
  const hasVerdicts = ofType(context.entries, 'verdict').some(({ status }) => status !== null);
  if (before.audit === 'stale' && !hasVerdicts) rememberFileVerdict(context, '');
  if (context.entries.length > 0) store.reviewStates.markDue(before.key);
}

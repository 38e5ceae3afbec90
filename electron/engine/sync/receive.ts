// Reads the shared folder, and takes in the entries that this workspace lacks.
import type { SyncReport } from '#shared/team.ts';
import { rootRelative } from '../files/paths.ts';
import { causeOf } from '../files/system-errors.ts';
import { walk } from '../files/walk.ts';
import type { Job } from '../job.ts';
import { eachInTransactions } from '../pace.ts';
import { storeEntry } from '../review/entries.ts';
import { type Entry, WORKSPACE_SUBJECT } from '../review/entry.ts';
import { applyHiddenText } from '../review/hidden-text.ts';
import type { ReleasedEntry } from '../review/released-entries.ts';
import { readTrust } from '../signing/trust.ts';
import { entryId } from '../store/entries.ts';
import type { Store } from '../store/store.ts';
import { placeOf } from './attach.ts';
import { BadFile, isReviewFile, parseEntry, type ReviewFile, readReviewFile } from './folder.ts';

export interface SharedFolder {
  folder: string;
  requiresSignatures: boolean;
}

export interface Received extends Pick<SyncReport, 'received' | 'problems'> {
  /** The numbers of our own entries that sound files have, each with whether a signed one does. */
  inFolder: Map<number, boolean>;
}

interface ReceivedEntry {
  id: string;
  line: string;
  entry: Entry | ReleasedEntry;
}

function storeReceived(store: Store, { id, line, entry }: ReceivedEntry): void {
  if (!('subject' in entry)) {
    const unplaced = { key: null, otherKey: null, subject: null, pair: null, movedFrom: null };
    store.entries.add({ id, line, clock: entry.clock, isOurs: 0, ...unplaced });
    return;
  }
  // A repair finds its row only once the moves that came with it are here.
  const isPlacedLater = entry.subject === WORKSPACE_SUBJECT || entry.type === 'repair';
  const place = isPlacedLater ? { key: null, otherKey: null } : placeOf(store, entry);
  storeEntry(store, entry, { id, line, isOurs: 0, ...place });
}

/** The only entries that are about no record are those that say what is hidden. */
const isOfHiddenText = ({ entry }: ReceivedEntry): boolean =>
  'subject' in entry && entry.subject === WORKSPACE_SUBJECT;

/** Updating the list of hidden texts reads every one of them, so it is done once for all these entries. */
function storeHiddenText(store: Store, received: ReceivedEntry[]): void {
  if (received.length === 0) return;
  store.transaction(() => {
    for (const each of received) storeReceived(store, each);
    applyHiddenText(store);
  });
}

/** Gives the entries of a file that the store lacks, and notes in `inFolder` those that are our own. */
function unknownLinesOf(
  store: Store,
  file: ReviewFile,
  inFolder: Received['inFolder'],
): [id: string, line: string][] {
  const lines = new Map(file.lines.map((line) => [entryId(line), line]));
  for (const { id, seq, isOurs } of store.entries.withIds([...lines.keys()])) {
    lines.delete(id);
    if (isOurs) inFolder.set(seq, file.isSigned || !!inFolder.get(seq));
  }
  return [...lines];
}

/** Goes through the folder's files, and hands `take` the entries of each that this workspace lacks. */
async function readFolder(
  store: Store,
  { folder, requiresSignatures }: SharedFolder,
  job: Job,
  take?: (received: ReceivedEntry[]) => Promise<void>,
): Promise<Received> {
  const result: Received = { received: 0, problems: [], inFolder: new Map() };
  const trust = readTrust();
  // A folder may hold millions of entries, so only those are kept here that the store does not get.
  const onlySeen = new Set<string>();
  let done = 0;
  const doubted: { path: string; doubt: string; ids: string[] }[] = [];
  const report = (path: string, severity: 'error' | 'warning', message: string): void =>
    void result.problems.push({ path: rootRelative(folder, path), severity, message });

  const readFile = async (path: string, file: ReviewFile): Promise<void> => {
    done += file.lines.length;
    const news = unknownLinesOf(store, file, result.inFolder).filter(([id]) => !onlySeen.has(id));
    if (file.doubt && requiresSignatures)
      return void doubted.push({ path, doubt: file.doubt, ids: news.map(([id]) => id) });
    // All are checked before any is taken, so that a file counts whole or not at all.
    const received = news.map(([id, line]) => ({ id, line, entry: parseEntry(line, file) }));
    if (take) await take(received);
    else for (const { id } of received) onlySeen.add(id);
    result.received += news.length;
    if (file.doubt && file.isSigned && news.length > 0) report(path, 'warning', file.doubt);
  };

  for (const found of walk(folder, folder, isReviewFile)) {
    if (found.type === 'unreadable')
      report(found.path, 'error', `It cannot be read: ${causeOf(found.error)}.`);
    if (found.type !== 'file') continue;
    try {
      await readFile(found.path, readReviewFile(found.path, trust));
    } catch (error) {
      if (!(error instanceof BadFile)) throw error;
      report(found.path, 'error', error.message);
    }
    await job.yieldAndReport({ label: 'Reading the shared folder', done });
  }
  // A file that has since been written again with a signature is no loss.
  for (const { path, doubt, ids } of doubted)
    if (ids.some((id) => !onlySeen.has(id) && !store.entries.has(id)))
      report(path, 'error', `${doubt} Only trusted signatures are accepted here.`);
  return result;
}

export function receive(store: Store, shared: SharedFolder, job: Job): Promise<Received> {
  const storeAll = (received: ReceivedEntry[]): Promise<void> => {
    storeHiddenText(store, received.filter(isOfHiddenText));
    const ofRecords = received.filter((each) => !isOfHiddenText(each));
    return eachInTransactions(store, job, ofRecords, (each) => storeReceived(store, each));
  };
  return readFolder(store, shared, job, storeAll);
}

/** Tells what a sync would receive, and stores nothing. */
export function lookForNews(store: Store, shared: SharedFolder, job: Job): Promise<Received> {
  return readFolder(store, shared, job);
}

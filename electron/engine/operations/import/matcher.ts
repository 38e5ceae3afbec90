// Decides which record each text from a source is: by its own id, then by content or path, and
// never by position. Whatever is not plainly new or unchanged waits until every file has been seen,
// because only then can a move be told from a copy.

import type { ImportReport } from '#shared/reports.ts';
import { countOf } from '#shared/wording.ts';
import { BUILT_IN } from '../../families/index.ts';
import { hashText } from '../../files/encoding.ts';
import { STANDARD_INPUT } from '../../files/paths.ts';
import { kindsOf } from '../../records/kinds.ts';
import { isUnreadable, type LoadedRecord, loadRecord } from '../../records/load.ts';
import { addressOf, moveRecord, refitRecord, type Stamp } from '../../records/revisions.ts';
import { loadLatest, StoredLinks } from '../../records/stored-links.ts';
import { bindingOf, contentOf } from '../../review/binding.ts';
import {
  CHANGED_IN_SOURCE,
  keepFileVerdictAndFindConflict,
  rememberIncomingObjection,
  takeSourceText,
} from '../../review/source-change.ts';
import { conflictFinding, fileFindings } from '../../sources/reporting.ts';
import type { ConflictingText } from '../../store/conflicts.ts';
import { DeferredTexts } from '../../store/deferred-texts.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { StoredFile } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';
import type { PlaceInSource } from '../../store/summaries.ts';
import { EarlierTwins, type Twins } from './earlier-twins.ts';
import type { PreparedInBatch } from './look-ahead.ts';
import { NewRecords } from './new-records.ts';
import { adoptOwnWrite } from './own-writes.ts';
import { type Candidates, RewrittenRows } from './rewritten-rows.ts';

export interface IncomingText {
  file: StoredFile;
  place: PlaceInSource;
  loaded: LoadedRecord;
  prepared?: PreparedInBatch;
}

type HashedText = IncomingText & { hash: string };
type MatchResult = 'added' | 'updated' | 'unchanged' | 'conflicts';

/** The order in which waiting texts may claim a record: the surest match first. */
const PRIORITY = {
  afterEdit: 0,
  beforeEdit: 1,
  sameContent: 2,
  sameFile: 3,
  otherFile: 4,
  rewritten: 5,
  guess: 6,
};

export class Matcher {
  /** Files whose present content is fully known, or that are gone. */
  readonly fullyReadFiles = new Set<number>();
  /** Files that hold a record which another file now claims. They must be read too. */
  readonly contestedFiles = new Set<number>();
  /** Records with rules about change that this import has changed, or found gone. */
  readonly withHistory = new Set<number>();
  readonly raisedConflicts = new Set<number>();
  /** Records with a higher key are of this import. */
  readonly lastEarlierKey: number;

  readonly #store: Store;
  readonly #stamp: Stamp;
  readonly #report: ImportReport;
  readonly #deferred = new DeferredTexts();
  /** These records of earlier imports have been found in a source. */
  readonly #seen = new Set<number>();
  /** These had gone from their file, and have been found again in the present transaction. */
  readonly #returned: number[] = [];
  readonly #twins: EarlierTwins;
  readonly #rewritten: RewrittenRows;

  constructor(store: Store, stamp: Stamp, report: ImportReport) {
    this.#store = store;
    this.#stamp = stamp;
    this.#report = report;
    this.lastEarlierKey = store.records.lastKey();
    this.#twins = new EarlierTwins(store, this.lastEarlierKey, (key) => this.hasSeen(key));
    this.#rewritten = new RewrittenRows(store, this.lastEarlierKey);
  }

  /** Tells whether this import has found the record in a source. */
  hasSeen(key: number): boolean {
    return key > this.lastEarlierKey || this.#seen.has(key);
  }

  /** Stores what is plainly new or unchanged, and sets the rest aside. */
  takeBatch(batch: IncomingText[]): void {
    const added: string[] = [];
    for (const fileId of new Set(batch.map(({ file }) => file.id)))
      this.#store.imports.noteBegun(this.#stamp.at, fileId);
    this.#store.batchRows.markJoinDue();
    for (const ofRoot of Map.groupBy(batch, ({ file }) => file.root.id).values()) {
      const { root } = (ofRoot[0] as IncomingText).file;
      const newRecords = new NewRecords(this.#store, root, this.#stamp);
      for (const incoming of ofRoot) {
        const hash = incoming.prepared?.row.hash ?? hashText(incoming.loaded.text);
        if (this.#take({ ...incoming, hash }, newRecords) === 'added') added.push(hash);
      }
      newRecords.finish();
    }
    if (added.length > 0) this.#logAdded(added);
    this.#logReturned();
  }

  /** Matches some of the texts that were set aside, and gives false when there is none left. */
  matchSomeDeferred(count: number): boolean {
    const hasMore = Array.from({ length: count }).every(() => this.#matchNextDeferred());
    this.#logReturned();
    return hasMore;
  }

  #matchNextDeferred(): boolean {
    const deferred = this.#deferred.take();
    if (!deferred) return false;
    const file = this.#store.sources.file(deferred.fileId);
    const { text, position } = deferred;
    const loaded = loadRecord(text, position > 0, file.path, kindsOf(this.#store));
    const incoming = { file, place: deferred, loaded, hash: hashText(text) };
    this.#count(incoming, this.#matchDeferred(incoming));
    return true;
  }

  dispose(): void {
    this.#deferred[Symbol.dispose]();
  }

  #take(incoming: HashedText, newRecords: NewRecords): MatchResult | 'deferred' {
    const { file, loaded, hash } = incoming;
    if (loaded.matchKey !== null && newRecords.heldIds.has(loaded.matchKey)) newRecords.flush();
    const twins = this.#twinsOf(incoming);
    const namesake = this.#namesakeOf(incoming);
    const isUnchanged = (record: StoredRecord): boolean =>
      record.fileId === file.id && record.sourceHash === hash && !this.hasSeen(record.key);
    const same =
      twins?.unseenIn(file.id) ?? (namesake && isUnchanged(namesake) ? namesake : undefined);
    // A teammate may have written the edit to another line, and this row is then only a copy.
    if (twins && same && same.hash !== hash) return this.#defer(PRIORITY.beforeEdit, incoming);
    if (same) {
      // When a record comes back, those that refer to it are checked again, and so must be stored.
      if (same.missing) newRecords.flush();
      return this.#count(incoming, this.#update(same, incoming));
    }
    return this.#takeUnmatched(incoming, newRecords, twins, namesake);
  }

  /** Adds the text as a new record, unless it may yet turn out to be an earlier one. */
  #takeUnmatched(
    incoming: HashedText,
    newRecords: NewRecords,
    twins: Twins | undefined,
    namesake: StoredRecord | undefined,
  ): MatchResult | 'deferred' {
    const owner = twins ? { fileId: twins.fileId, sourceHash: incoming.hash } : namesake;
    const candidates = owner ? undefined : this.#earlierRecordsFor(incoming, newRecords.links);
    const earlier = candidates?.all.at(-1);
    const priority = this.#priorityOf(incoming, owner, candidates);
    if (priority === undefined) {
      newRecords.add(incoming);
      return this.#count(incoming, 'added');
    }
    for (const fileId of [...(twins?.takeFiles() ?? []), namesake?.fileId, earlier?.fileId])
      if (fileId !== undefined) this.contestedFiles.add(fileId);
    return this.#defer(priority, incoming);
  }

  #defer(priority: number, { file, place, loaded }: HashedText): 'deferred' {
    this.#deferred.hold(priority, { ...place, fileId: file.id, text: loaded.text });
    return 'deferred';
  }

  #priorityOf(
    incoming: HashedText,
    owner: Pick<StoredRecord, 'fileId' | 'sourceHash'> | undefined,
    candidates: Candidates | undefined,
  ): number | undefined {
    // The id in broken text is only a guess, and must not take a record from a sound row.
    if (!incoming.loaded.isJson && incoming.loaded.matchKey !== null) return PRIORITY.guess;
    // The kind file that tells what this row is may be another row of the same export.
    if (incoming.file.form.isUnwrapped && isUnreadable(incoming.loaded)) return PRIORITY.guess;
    const edited = candidates?.byEditedHash.get(incoming.hash);
    if (edited?.some(({ fileId }) => fileId === incoming.file.id)) return PRIORITY.afterEdit;
    if (candidates?.all.length) return PRIORITY.rewritten;
    if (!owner) return this.#atSamePath(incoming) ? PRIORITY.guess : undefined;
    if (owner.fileId === incoming.file.id) return PRIORITY.sameFile;
    return owner.sourceHash === incoming.hash ? PRIORITY.sameContent : PRIORITY.otherFile;
  }

  #subjectOf({ loaded, prepared, file }: HashedText, links: StoredLinks): string {
    return (prepared?.row.summary?.binding ?? bindingOf(loaded, links.around(file.path))).subject;
  }

  /** Gives the earlier records that a row without an id may be, by its prompt and answer. */
  #earlierRecordsFor(incoming: HashedText, links: StoredLinks): Candidates | undefined {
    if (!this.#rewritten.mayBeOne(incoming.loaded)) return undefined;
    return this.#rewritten.candidatesFor(incoming.file.root, this.#subjectOf(incoming, links));
  }

  #vacantEarlierRecord(incoming: HashedText): StoredRecord | undefined {
    const { file, loaded, hash } = incoming;
    if (!this.#rewritten.mayBeOne(loaded)) return undefined;
    const subject = this.#subjectOf(incoming, new StoredLinks(this.#store, file.root));
    const isVacant = (record: StoredRecord): boolean => this.#isVacant(record, incoming);
    return this.#rewritten.formerOf(file.root, { subject, hash, ownId: loaded.ownId }, isVacant);
  }

  #twinsOf({ file, loaded, hash }: HashedText): Twins | undefined {
    const needsHash = loaded.matchKey === null || !loaded.isJson;
    return needsHash ? this.#twins.of(file.root.id, hash) : undefined;
  }

  /** Gives the record that has the text's id. */
  #namesakeOf({ file, loaded: { matchKey } }: HashedText): StoredRecord | undefined {
    return matchKey === null ? undefined : this.#store.records.withSourceId(file.root.id, matchKey);
  }

  #atSamePath({ file, place, loaded }: HashedText): StoredRecord | undefined {
    if (place.position > 0 || file.path === STANDARD_INPUT) return undefined;
    const record = this.#store.records.wholeOfFile(file.id);
    // As a revision, something else in its place would carry the record's history off unseen.
    const isReplaced =
      record &&
      BUILT_IN.named(record.kind).checks.history &&
      !isUnreadable(loaded) &&
      loaded.kind.name !== record.kind;
    return isReplaced ? undefined : record;
  }

  /** Whether a record's old place no longer holds it. */
  #isVacant(record: StoredRecord, incoming: HashedText): boolean {
    if (this.hasSeen(record.key)) return false;
    if (record.missing || record.fileId === incoming.file.id) return true;
    if (this.fullyReadFiles.has(record.fileId)) return true;
    const cameFromInput = this.#store.sources.file(record.fileId).path === STANDARD_INPUT;
    return cameFromInput && record.sourceHash === incoming.hash;
  }

  #matchDeferred(incoming: HashedText): MatchResult {
    const { loaded, file } = incoming;
    const isVacant = (record: StoredRecord): boolean => this.#isVacant(record, incoming);
    const namesake = this.#namesakeOf(incoming);
    const twins = this.#twinsOf(incoming);
    const vacant =
      twins?.unseenIn(file.id) ??
      twins?.findUnseen(isVacant) ??
      (namesake && isVacant(namesake) ? namesake : undefined);
    if (vacant) return this.#update(vacant, incoming);

    if (namesake && loaded.isJson) return this.#contest(namesake, incoming);
    const former = this.#vacantEarlierRecord(incoming) ?? this.#atSamePath(incoming);
    if (former && !this.hasSeen(former.key)) return this.#update(former, incoming);

    const anonymous = namesake
      ? { ...incoming, loaded: { ...loaded, ownId: null, matchKey: null } }
      : incoming;
    this.#logAdded([incoming.hash]);
    const newRecords = new NewRecords(this.#store, file.root, this.#stamp);
    newRecords.add(anonymous);
    newRecords.finish();
    return 'added';
  }

  #logAdded(hashes: string[]): void {
    this.#store.log.append(null, {
      ...this.#stamp,
      action: 'import',
      reason: `Imported ${countOf(hashes.length, 'record')}`,
      digest: hashText(hashes.join('')),
    });
  }

  #logReturned(): void {
    const keys = this.#returned.splice(0);
    if (keys.length > 0) this.#store.log.append(null, { ...this.#stamp, action: 'returned', keys });
  }

  /** The text is this record's source now. */
  #update(found: StoredRecord, incoming: HashedText): MatchResult {
    const store = this.#store;
    const { file, place, loaded, hash } = incoming;
    this.#seen.add(found.key);
    if (found.missing) this.#returned.push(found.key);
    if (found.fileId !== file.id) this.#report.moved += 1;
    const record = moveRecord(store, found, file, place);

    if (hash === record.sourceHash) {
      if (record.hash !== hash) refitRecord(store, record, this.#stamp);
      return 'unchanged';
    }
    if (adoptOwnWrite(store, record, hash, loaded.matchKey)) return 'unchanged';
    const conflict = keepFileVerdictAndFindConflict(store, record, loaded, hash);
    if (conflict) return this.#raise(record, incoming, conflict);
    const cause = { ...this.#stamp, ...CHANGED_IN_SOURCE };
    takeSourceText(store, record, loaded, cause);
    if (loaded.kind.checks.history) this.withHistory.add(record.key);
    return 'updated';
  }

  /** The text has the id of a record that still stands elsewhere. */
  #contest(owner: StoredRecord, incoming: HashedText): MatchResult {
    const { revisions, conflicts } = this.#store;
    const isKnown = revisions.numberWithHash(owner.key, incoming.hash) !== undefined;
    return isKnown ||
      conflicts.isDeclined(owner.key, incoming.hash) ||
      this.#isSameRow(owner, incoming)
      ? 'unchanged'
      : this.#raise(owner, incoming, 'same-id');
  }

  #isSameRow(owner: StoredRecord, { loaded }: HashedText): boolean {
    const isSameRow = loaded.kind.identity?.isSameRow;
    return isSameRow?.(contentOf(loadLatest(this.#store, owner)), contentOf(loaded)) ?? false;
  }

  #raise(record: StoredRecord, incoming: HashedText, cause: ConflictingText['cause']): MatchResult {
    const { file, place, loaded, hash } = incoming;
    const conflicting = { ...place, cause, fileId: file.id, hash, text: loaded.text };
    this.raisedConflicts.add(this.#store.conflicts.raise(record.key, conflicting));
    rememberIncomingObjection(this.#store, record, loaded);
    const home = addressOf(this.#store.sources.file(record.fileId).path, record.position);
    const what = {
      'both-changed': 'has changed both in this file and in Winnow',
      overruled: 'is marked accepted in this file, but somebody has turned it down or flagged it',
      dropped:
        'lacks a verdict, flag, note or repair in this file that it has in Winnow, or has another',
      'same-id': `is already imported from ${home} with other text`,
    }[cause];
    const message = `"${record.id}" ${what}. Neither was overwritten.`;
    this.#report.findings.push(conflictFinding(file.path, place, message));
    return 'conflicts';
  }

  /** Each text is counted once. One that cannot be read counts as that, though it is stored too. */
  #count({ file, place, loaded }: HashedText, outcome: MatchResult): MatchResult {
    if (!isUnreadable(loaded) || outcome === 'conflicts') {
      this.#report[outcome] += 1;
      return outcome;
    }
    this.#report.unreadable += 1;
    const origin = { line: place.line, column: place.column };
    const findings = fileFindings(file.path, { text: loaded.text, origin }, loaded.problems);
    for (const finding of findings) this.#report.findings.push(finding);
    return outcome;
  }
}

import { Attachments } from './attachments.ts';
import { BatchRows } from './batch-rows.ts';
import { IntegrityChecks } from './checks.ts';
import { Conflicts } from './conflicts.ts';
import type { Connection } from './connection.ts';
import { ConsultedFiles } from './consulted-files.ts';
import { Decisions } from './decisions.ts';
import { Dependents } from './dependents.ts';
import { storedDigests } from './digests.ts';
import { Drafts } from './drafts.ts';
import { Entries } from './entries.ts';
import { Eraser } from './eraser.ts';
import { Exports } from './exports.ts';
import { HiddenTexts } from './hidden-texts.ts';
import { Imports } from './imports.ts';
import { LateObjections } from './late-objections.ts';
import { Likeness } from './likeness.ts';
import { Lists } from './lists.ts';
import { Log } from './log.ts';
import { Meanings } from './meanings.ts';
import { Readings } from './readings.ts';
import { Records } from './records.ts';
import { RemovalScope } from './removal-scope.ts';
import { ReviewStates } from './review-states.ts';
import { Revisions } from './revisions.ts';
import { RubricAnswers } from './rubric-answers.ts';
import { Samples } from './samples.ts';
import { Scans } from './scans.ts';
import { SearchIndex } from './search-index.ts';
import { SeenFiles } from './seen-files.ts';
import { Sources } from './sources.ts';
import { Summaries } from './summaries.ts';
import { SuspendedIndexes } from './suspended-indexes.ts';
import { Texts } from './texts.ts';
import { UndoSteps } from './undo-steps.ts';
import { Vectors } from './vectors.ts';
import { Verdicts } from './verdicts.ts';
import { Views } from './views.ts';
import { WriteJournal } from './write-journal.ts';
import { WrittenFiles } from './written-files.ts';

/** The tables of one workspace. All SQL lives in this folder. */
export function createStore(db: Connection) {
  const search = new SearchIndex(db);
  const scans = new Scans(db);
  const texts = new Texts(db);
  const log = new Log(db);
  return {
    sources: new Sources(db),
    records: new Records(db),
    search,
    summaries: new Summaries(db),
    revisions: new Revisions(db, texts),
    suspendedIndexes: new SuspendedIndexes(db),
    log,
    imports: new Imports(db),
    decisions: new Decisions(db, log),
    digests: storedDigests(db),
    consulted: new ConsultedFiles(db),
    lists: new Lists(db),
    dependents: new Dependents(db, scans),
    scans,
    meanings: new Meanings(db),
    vectors: new Vectors(db),
    hiddenTexts: new HiddenTexts(db),
    exports: new Exports(db),
    likeness: new Likeness(db),
    conflicts: new Conflicts(db),
    journal: new WriteJournal(db),
    writtenFiles: new WrittenFiles(db),
    undoSteps: new UndoSteps(db),
    drafts: new Drafts(db),
    entries: new Entries(db),
    reviewStates: new ReviewStates(db),
    lateObjections: new LateObjections(db),
    verdicts: new Verdicts(db),
    attachments: new Attachments(db),
    rubricAnswers: new RubricAnswers(db),
    readings: new Readings(db, texts),
    samples: new Samples(db),
    views: new Views(db),
    batchRows: new BatchRows(db),
    seenFiles: new SeenFiles(db),
    checks: new IntegrityChecks(db, texts),
    eraser: new Eraser(db, texts),
    removalScope: new RemovalScope(db),
    copyTo: db.copyTo.bind(db),

    setting: (name: string): string | undefined =>
      db.value('SELECT value FROM settings WHERE name = ?', name),
    saveSetting(name: string, value: string): void {
      db.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', name, value);
    },
    path: db.path,
    wasInUse: db.wasInUse,
    /** Changes when another connection commits. */
    outsideVersion: (): number => db.number('PRAGMA data_version'),
    transaction: <Result>(work: () => Result): Result => db.transaction(() => search.after(work)),
    shortTransaction: <Result>(work: () => Result): Result =>
      db.shortTransaction(() => search.after(work)),
    /** A short transaction that does not wait for the disk. Work that a power cut undoes must simply be done again. */
    repeatable: <Result>(work: () => Result): Result =>
      db.unsynced(() => db.shortTransaction(() => search.after(work))),
    unsynced: db.unsynced.bind(db),
    reading: db.reading.bind(db),
    [Symbol.dispose]: (): void => db.close(),
  };
}

export type Store = ReturnType<typeof createStore>;

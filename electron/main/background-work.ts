// Decides when the window's engine does the work that nobody has asked for yet.

import type { Engine } from '#engine/engine.ts';
import { explain } from '#engine/files/system-errors.ts';
import type { Job } from '#engine/job.ts';
import { chosenModel } from '#engine/model/model.ts';
import { checkWaitingMeanings, isMeaningPaused } from '#engine/operations/meaning.ts';
import { findNearDuplicates } from '#engine/operations/near-duplicates.ts';
import { hasRechecksQueued } from '#engine/operations/recheck.ts';
import { hasScansWaiting, scanWithoutModel } from '#engine/operations/scan.ts';
import { fillSearchIndex } from '#engine/operations/search-index.ts';
import { isBackupDue } from '#engine/operations/upkeep/backup-schedule.ts';
import { refreshKinds } from '#engine/records/kinds.ts';
import { noticeModel } from '#engine/records/meaning.ts';
import { recheckIfDayChanged, recheckIfTypesChanged, type Workspace } from '#engine/workspace.ts';
import type { RunningJob, RunningJobs } from './running-jobs.ts';

/** It works off the rechecks and scans that a change has left waiting. */
const CHECKING = 'checking';
/** It fills the search index, and finds near-duplicates. */
const INDEXING = 'indexing';
const MEANING = 'meaning';
const BACKUP = 'backup';
const BACKUP_CHECK_MS = 30 * 60 * 1000;
const SHOW_EVERY_MS = 1500;
const LONG_JOB_MS = 2000;

/**
 * Indexing stops for such a job. Beside an export, it would take half of the turns and add its own
 * memory, and the export's snapshot would keep all that it writes in the log. The counts that follow
 * each verdict report no progress, so a reviewer at work does not keep it from ever finishing.
 */
function isLong({ startedAt, hasReportedProgress = false }: RunningJob): boolean {
  return hasReportedProgress && performance.now() - startedAt > LONG_JOB_MS;
}

function hasChecksBehind(workspace: Workspace): boolean {
  const lacksIndexes = workspace.store.suspendedIndexes.due().length > 0;
  return lacksIndexes || hasRechecksQueued(workspace) || hasScansWaiting(workspace);
}

function hasIndexingBehind({ store }: Workspace): boolean {
  return Boolean(store.search.waiting()) || store.likeness.isOutdated;
}

/** Work that is cancelled here starts again at a later look. */
export class BackgroundWork {
  readonly #engine: Engine;
  readonly #workspace: Workspace;
  readonly #jobs: RunningJobs;
  #outsideVersion: number;
  #nextBackupCheck = 0;

  constructor(engine: Engine, jobs: RunningJobs) {
    this.#engine = engine;
    this.#workspace = engine.workspaceFile.open();
    this.#jobs = jobs;
    this.#outsideVersion = this.#workspace.store.outsideVersion();
  }

  /** Notices other programs' commits, and work that is waiting. */
  look(): void {
    if (this.#giveWayToOtherProgram()) return;
    this.#checkMeanings();
    // These two may need minutes or hours, so they hold no other work up.
    const others = this.#jobs.allBut(MEANING, INDEXING);
    if (others.some(isLong)) this.#jobs.cancel(INDEXING);
    if (others.length > 0) return;
    this.#noticeChangedRules();
    if (!this.#backUpIfDue()) this.#catchUp();
  }

  /** This work would take half of an import's turns. */
  giveWayToImport(): void {
    this.#jobs.cancel(CHECKING, INDEXING);
  }

  /** What can wait does, so that verdicts have only the other program to compete with. */
  #giveWayToOtherProgram(): boolean {
    const version = this.#workspace.store.outsideVersion();
    if (version === this.#outsideVersion) return false;
    this.#outsideVersion = version;
    this.#jobs.send({ type: 'records-changed', isByOtherProgram: true });
    this.#jobs.cancel(MEANING, CHECKING, INDEXING);
    return true;
  }

  #checkMeanings(): void {
    const { store } = this.#workspace;
    const isDue = (): boolean =>
      store.meanings.nextWaiting() !== undefined && Boolean(chosenModel()?.model);
    if (isMeaningPaused(store)) this.#jobs.cancel(MEANING);
    else if (!this.#jobs.has(MEANING) && isDue())
      this.#startShowingChanges(MEANING, (job) => checkWaitingMeanings(store, job));
  }

  #noticeChangedRules(): void {
    const { store } = this.#workspace;
    if (noticeModel(store)) this.#showChanges();
    refreshKinds(store);
    recheckIfDayChanged(store);
    recheckIfTypesChanged(store);
  }

  /** A backup that fails is reported to the window, and tried again at the next check. */
  #backUpIfDue(): boolean {
    if (performance.now() < this.#nextBackupCheck) return false;
    this.#nextBackupCheck = performance.now() + BACKUP_CHECK_MS;
    if (!isBackupDue(this.#workspace)) return false;
    this.#jobs.start(BACKUP, (job) =>
      Promise.resolve(this.#engine.run('backUpIfDue', {}, { job })).catch((error) => {
        const { code, message } = explain(error);
        if (code !== 'cancelled') this.#jobs.send({ type: 'trouble', message });
      }),
    );
    return true;
  }

  #catchUp(): void {
    const workspace = this.#workspace;
    if (hasChecksBehind(workspace))
      this.#startShowingChanges(CHECKING, (job) => scanWithoutModel(workspace, job));
    else if (!this.#jobs.has(INDEXING) && hasIndexingBehind(workspace))
      this.#jobs.start(INDEXING, (job) => this.#index(job));
  }

  /** No screen changes before the end. To ask sooner would only start an export's preview again. */
  async #index(job: Job): Promise<void> {
    await fillSearchIndex(this.#workspace, job);
    await findNearDuplicates(this.#workspace, job);
    this.#showChanges();
  }

  /** Lists fill in as the work goes. */
  #startShowingChanges(name: string, work: (job: Job) => Promise<void>): void {
    this.#jobs.start(name, async (job) => {
      const showing = setInterval(() => this.#showChanges(), SHOW_EVERY_MS);
      try {
        await work(job);
      } finally {
        clearInterval(showing);
        this.#showChanges();
      }
    });
  }

  #showChanges(): void {
    this.#jobs.send({ type: 'records-changed' });
  }
}

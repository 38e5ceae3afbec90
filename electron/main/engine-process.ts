// This utility process holds one workspace open, so that the database never blocks a window.

import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { Engine } from '#engine/engine.ts';
import { explain } from '#engine/files/system-errors.ts';
import { Job } from '#engine/job.ts';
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
import { createTurns } from '#shared/turns.ts';
import type { EngineCall, FromEngine, ToEngine } from './engine-messages.ts';

const WATCH_EVERY_MS = 500;
const QUIET_MS = 40;
const MAX_WAIT_MS = 250;
/** After the longest wait, jobs share the thread with calls for this long, so that they are never starved. */
const SHARED_MS = 150;
const CATCH_UP_JOB = 'catch-up';
const MEANING_JOB = 'meaning';
const BACKUP_JOB = 'backup';
const BACKUP_CHECK_MS = 30 * 60 * 1000;
const SHOW_EVERY_MS = 1500;

const running = new Map<string, { abort: AbortController; done: Promise<void> }>();

function send(message: FromEngine): void {
  process.parentPort.postMessage(message);
}

let lastCallAt = 0;
let sharedUntil = 0;

const inTurn = createTurns();

/**
 * One key press makes several calls in a row. A job waits for the burst to end, but not for ever.
 * Jobs then go on one at a time, so that a call waits for one slice, however many are running.
 */
async function giveWay(): Promise<void> {
  const deadline = performance.now() + MAX_WAIT_MS;
  await inTurn(async () => {
    await nextTurn();
    while (performance.now() > sharedUntil && performance.now() < lastCallAt + QUIET_MS) {
      if (performance.now() < deadline) await delay(QUIET_MS / 4);
      else sharedUntil = performance.now() + SHARED_MS;
    }
  });
}

function start(job: string, work: (job: Job) => unknown): void {
  const abort = new AbortController();
  const handle = new Job({
    signal: abort.signal,
    giveWay,
    onProgress: (progress) => send({ type: 'progress', job, progress }),
  });
  const done = Promise.try(work, handle)
    .then(
      (value) => send({ type: 'result', job, outcome: { ok: true, value } }),
      (error) => send({ type: 'result', job, outcome: { ok: false, failure: explain(error) } }),
    )
    .finally(() => running.delete(job));
  running.set(job, { abort, done });
}

function answer(engine: Engine, { job, name, request, author }: EngineCall): void {
  lastCallAt = performance.now();
  // Catching up starts again afterwards. Meanwhile it would take half of the import's turns.
  if (name === 'importFiles') running.get(CATCH_UP_JOB)?.abort.abort();
  start(job, (handle) =>
    engine.run(name, request as never, { job: handle, author, isInWindow: true }),
  );
}

/** Lists fill in as the work goes. */
async function showingChanges(work: () => Promise<void>): Promise<void> {
  const showing = setInterval(() => send({ type: 'records-changed' }), SHOW_EVERY_MS);
  try {
    await work();
  } finally {
    clearInterval(showing);
    send({ type: 'records-changed' });
  }
}

/** Works off the rechecks and scans that a change has left waiting. */
async function catchUp(workspace: Workspace, job: Job): Promise<void> {
  await scanWithoutModel(workspace, job);
  await fillSearchIndex(workspace, job);
  await findNearDuplicates(workspace, job);
}

/** The model may need hours, so its pass runs beside the other work and holds none of it up. */
function checkMeanings({ store }: Workspace): void {
  const pass = running.get(MEANING_JOB);
  if (isMeaningPaused(store)) pass?.abort.abort();
  else if (!pass && store.meanings.nextWaiting() !== undefined && chosenModel()?.model)
    start(MEANING_JOB, (job) => showingChanges(() => checkWaitingMeanings(store, job)));
}

function hasIndexesBehind({ store }: Workspace): boolean {
  const { search, suspendedIndexes, likeness } = store;
  return Boolean(search.waiting()) || suspendedIndexes.due().length > 0 || likeness.isOutdated;
}

let nextBackupCheck = 0;

/** A backup that fails is reported to the window, and tried again at the next check. */
function backUpIfDue(engine: Engine): boolean {
  if (performance.now() < nextBackupCheck) return false;
  nextBackupCheck = performance.now() + BACKUP_CHECK_MS;
  if (!isBackupDue(engine.workspaceFile.open())) return false;
  start(BACKUP_JOB, (job) =>
    Promise.resolve(engine.run('backUpIfDue', {}, { job })).catch((error) => {
      const { code, message } = explain(error);
      if (code !== 'cancelled') send({ type: 'trouble', message });
    }),
  );
  return true;
}

/** Notices other programs' commits, and work that is waiting. */
function watch(engine: Engine): NodeJS.Timeout {
  const workspace = engine.workspaceFile.open();
  let version = workspace.store.outsideVersion();
  return setInterval(() => {
    const latest = workspace.store.outsideVersion();
    const isChangedOutside = latest !== version;
    version = latest;
    if (isChangedOutside) {
      send({ type: 'records-changed', isByOtherProgram: true });
      // What can wait does, so that verdicts have only the other program to compete with.
      running.get(MEANING_JOB)?.abort.abort();
      return running.get(CATCH_UP_JOB)?.abort.abort();
    }
    checkMeanings(workspace);
    if (running.keys().some((job) => job !== MEANING_JOB)) return;
    if (noticeModel(workspace.store)) send({ type: 'records-changed' });
    refreshKinds(workspace.store);
    recheckIfDayChanged(workspace.store);
    recheckIfTypesChanged(workspace.store);
    if (backUpIfDue(engine)) return;
    const hasWork = hasRechecksQueued(workspace) || hasScansWaiting(workspace);
    if (hasWork || hasIndexesBehind(workspace))
      start(CATCH_UP_JOB, (job) => showingChanges(() => catchUp(workspace, job)));
  }, WATCH_EVERY_MS);
}

async function close(engine: Engine): Promise<void> {
  for (const { abort } of running.values()) abort.abort();
  await Promise.all([...running.values()].map(({ done }) => done));
  engine[Symbol.dispose]();
  process.exit(0);
}

function serve(engine: Engine): void {
  const watcher = watch(engine);
  process.parentPort.on('message', ({ data }: { data: ToEngine }) => {
    if (data.type === 'call') return answer(engine, data);
    if (data.type === 'cancel') return running.get(data.job)?.abort.abort();
    clearInterval(watcher);
    void close(engine);
  });
}

try {
  const [path = '', backup] = process.argv.slice(2);
  const engine = new Engine(path);
  if (backup) await engine.run('restoreWorkspace', { backup });
  engine.workspaceFile.open({ creates: true });
  serve(engine);
  send({ type: 'opened', outcome: { ok: true, value: null } });
} catch (error) {
  send({ type: 'opened', outcome: { ok: false, failure: explain(error) } });
}

// Long work that the user started. The sidebar shows its progress and can cancel it.
import { create } from 'zustand';
import type { OperationName, RequestOf, ResponseOf } from '#shared/contract.ts';
import type { Progress } from '#shared/reports.ts';
import { call, callUntilAborted, refreshAll, refreshBetweenMoves } from './engine.ts';

export interface RunningJob {
  id: string;
  title: string;
  progress?: Progress;
}

/** A long job's first records show early. Later refreshes are rarer, since each holds the job up. */
const REFRESH_AFTER_MS = { first: 500, most: 1500 };
/** Another program counts as busy for this long after the engine has seen it write. */
const OTHER_PROGRAM_MS = 1200;
const SHOW_AFTER_MS = 400;

export const useJobs = create<{ jobs: RunningJob[]; isOtherProgramBusy?: boolean }>(() => ({
  jobs: [],
}));

/** Tells whether long work is under way in the workspace, here or in another program. */
export const useIsBusy = (): boolean =>
  useJobs(({ jobs, isOtherProgramBusy = false }) => jobs.length > 0 || isOtherProgramBusy);

function showJob(job: RunningJob): void {
  useJobs.setState(({ jobs }) => ({ jobs: [...jobs, job] }));
}

function hideJob(id: string): void {
  useJobs.setState(({ jobs }) => ({ jobs: jobs.filter((job) => job.id !== id) }));
}

/** A job commits as it goes, so lists can fill while it runs. Gives the function that stops this. */
function keepRefreshing(): () => void {
  let timer: number;
  const refreshAfter = (milliseconds: number): void => {
    timer = window.setTimeout(() => {
      refreshBetweenMoves();
      refreshAfter(Math.min(milliseconds * 1.2, REFRESH_AFTER_MS.most));
    }, milliseconds);
  };
  refreshAfter(REFRESH_AFTER_MS.first);
  return () => clearTimeout(timer);
}

export async function runJob<Name extends OperationName>(
  title: string,
  name: Name,
  request: RequestOf<Name>,
): Promise<ResponseOf<Name>> {
  const id = crypto.randomUUID();
  showJob({ id, title });
  const stopRefreshing = keepRefreshing();
  try {
    return await call(name, request, id);
  } finally {
    stopRefreshing();
    void refreshAll();
    hideJob(id);
  }
}

/** Runs a request that a screen waits for. It shows as a job only if it takes a while. */
export async function runWatched<Name extends OperationName>(
  title: string,
  name: Name,
  request: RequestOf<Name>,
  signal = new AbortController().signal,
): Promise<ResponseOf<Name>> {
  const id = crypto.randomUUID();
  const showing = setTimeout(() => showJob({ id, title }), SHOW_AFTER_MS);
  try {
    return await callUntilAborted(name, request, signal, id);
  } finally {
    clearTimeout(showing);
    hideJob(id);
  }
}

export function listenForProgress(): void {
  window.winnow.subscribe((event) => {
    if (event.type !== 'progress' || !useJobs.getState().jobs.some(({ id }) => id === event.job))
      return;
    useJobs.setState(({ jobs }) => ({
      jobs: jobs.map((job) => (job.id === event.job ? { ...job, progress: event.progress } : job)),
    }));
  });
}

export function listenForOtherPrograms(): void {
  let timer: number | undefined;
  window.winnow.subscribe((event) => {
    if (event.type !== 'records-changed' || !event.isByOtherProgram) return;
    useJobs.setState({ isOtherProgramBusy: true });
    clearTimeout(timer);
    timer = setTimeout(() => useJobs.setState({ isOtherProgramBusy: false }), OTHER_PROGRAM_MS);
  });
}

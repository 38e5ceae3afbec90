// The operator abandons a run, or reopens it. The caller holds the project's lock.
import { refuse, WinnowError } from '#shared/errors.ts';
import type { RunView } from '#shared/families/commonplace/runs.ts';
import { packetPath } from '../full-pass/packet.ts';
import { documentAt } from '../project-files.ts';
import { refuseIfEnded, setAsideAfter } from './answers.ts';
import { canReopen, progressOf, saveWithTemplates, stepOf, viewOf } from './progress.ts';
import { hashIfPresent, type Run } from './run.ts';
import { type Actor, LATEST_FORMAT } from './run-file.ts';
import type { Step } from './step.ts';

/** A damaged run is not done, and abandoning is the one way to end it. */
function isDone(run: Run): boolean {
  try {
    return progressOf(run).state === 'done';
  } catch (error) {
    if (error instanceof WinnowError) return false;
    throw error;
  }
}

/** Nothing is deleted, and the results that the run has stored still stand. */
export async function abandon(run: Run, reason: string, { at, author }: Actor): Promise<RunView> {
  if (reason.trim() === '') throw new WinnowError('usage', 'Give a reason for abandoning the run.');
  refuseIfEnded(run);
  if (isDone(run)) refuse('This review is done, so there is nothing to abandon.');
  run.record.format = LATEST_FORMAT;
  run.record.ended = { as: 'abandoned', at, by: author, approved: null, reason: reason.trim() };
  await run.save();
  return viewOf(run);
}

function stepToReopen(run: Run, name: string | undefined): Step {
  if (run.record.kind === 'review')
    refuse('An answer to a review is not reopened. Request the review again.');
  const finished = progressOf(run).steps.filter((step) => canReopen(run, step));
  const wanted = name === undefined ? finished.at(-1) : stepOf(run, name);
  if (wanted && canReopen(run, wanted)) return wanted;
  if (finished.length === 0) refuse('This run has no finished pass or step to reopen.');
  const names = finished.map((step) => step.name);
  return refuse(`"${name}" cannot be reopened. These can:`, names);
}

/** The pending packet stands until the pass ends again, and may then be replaced. */
function allowReplacingPacket(run: Run): void {
  const path = packetPath(run.record.note);
  const fields = documentAt(run.files, path)?.frontmatter;
  if (fields && (fields.run !== run.folder || fields.resolution !== 'pending'))
    refuse(`${path} has been resolved, or is that of a later pass. Start another full pass.`);
  run.record.replaces[path] = hashIfPresent(run.files, path);
}

/** The step's file keeps its text, as the start of the next answer. */
export async function reopen(
  run: Run,
  stepName: string | undefined,
  { at, author }: Actor,
): Promise<RunView> {
  const { record } = run;
  const { ended } = record;
  if (ended?.as === 'published')
    refuse('This run was published, and is never written again. Start another on the note.');
  const isOnlyResumed = ended?.as === 'abandoned' && stepName === undefined;
  const step = isOnlyResumed ? undefined : stepToReopen(run, stepName);
  if (ended?.as === 'handed-back') allowReplacingPacket(run);
  const earlier = Object.entries(record.answers);
  record.ended = undefined;
  // A damaged run is refused here, before anything is written.
  viewOf(run);
  if (step) {
    await setAsideAfter(run, step);
    delete record.answers[step.name];
  }
  const answers = Object.fromEntries(earlier.filter(([name]) => !record.answers[name]));
  record.format = LATEST_FORMAT;
  record.reopenings = [...(record.reopenings ?? []), { at, by: author, ended, answers }];
  return await saveWithTemplates(run);
}

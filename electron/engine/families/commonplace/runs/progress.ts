// Where a run stands, and what its workers are given next.

import { isDeepStrictEqual } from 'node:util';
import { refuse, toFailure, WinnowError } from '#shared/errors.ts';
import {
  isUnfinished,
  MAX_ATTEMPTS,
  type RunKind,
  type RunList,
  type RunView,
  type StepTexts,
  type StepView,
} from '#shared/families/commonplace/runs.ts';
import { withLineFeeds } from '#shared/markdown.ts';
import type { RootFiles } from '../../../files/root-files.ts';
import { readMarkdown } from '../../../markdown/document.ts';
import { packetPath } from '../full-pass/packet.ts';
import { fullPassWorkflow } from '../full-pass/workflow.ts';
import { reviewChoices } from '../review/form.ts';
import { reviewWorkflow } from '../review/request.ts';
import { chosenIn, itemsIn } from '../revision/selection.ts';
import { revisionWorkflow } from '../revision/workflow.ts';
import { obstaclesTo, permissionObstacles } from './obstacles.ts';
import { hashIfPresent, Run, runIds, storeFile } from './run.ts';
import { outputOf, type RunProgress, type Step, stateOf, type Workflow } from './step.ts';

export const WORKFLOWS: Record<RunKind, Workflow> = {
  review: reviewWorkflow,
  'full-pass': fullPassWorkflow,
  revision: revisionWorkflow,
};

/** A run may have been abandoned because its files are damaged, and it must still be shown. */
function readableSteps(run: Run): Step[] {
  try {
    const { steps } = WORKFLOWS[run.record.kind].progress(run);
    for (const { name } of steps) run.acceptedText(name);
    return steps;
  } catch (error) {
    if (error instanceof WinnowError) return [];
    throw error;
  }
}

/** Says what has become of the note. Nothing records it, so a note that is put back ends it. */
function noteChange(run: Run, candidate: string | undefined): string | undefined {
  const { kind, note, capture } = run.record;
  const { liveText } = run;
  if (liveText === undefined)
    return 'The note is gone, or has been replaced by a link. Put it back, or abandon this run.';
  if (hashIfPresent(run.files, note) === capture.sha256) return undefined;
  // A publication that was interrupted has written the candidate, and can still be finished.
  if (liveText === run.startText || liveText === candidate) return undefined;
  const result =
    kind === 'review' ? 'so answers judge its earlier text' : 'so nothing can be published';
  return `The note has changed since this run began, ${result}. Undo the change, or abandon this run and start again.`;
}

function whyUnpublishable(run: Run, candidate: string | undefined): string | undefined {
  if (candidate === undefined) return undefined;
  const obstacles = [...obstaclesTo(run, candidate), ...permissionObstacles(run, candidate)];
  return obstacles.length > 0 ? `This cannot be published. ${obstacles.join(' ')}` : undefined;
}

export function progressOf(run: Run): RunProgress {
  const { kind, ended } = run.record;
  if (ended?.as === 'abandoned') {
    const summary = `Abandoned by ${ended.by}: ${ended.reason}`;
    return { steps: readableSteps(run), state: 'abandoned', summary };
  }
  const progress = WORKFLOWS[kind].progress(run);
  if (ended?.as === 'published') {
    const summary = ended.approved
      ? `Approved and published by ${ended.by}.`
      : 'Finished without a change to the note.';
    return { ...progress, state: 'published', summary };
  }
  if (!isUnfinished(progress.state)) return progress;
  const cause = noteChange(run, progress.candidate) ?? whyUnpublishable(run, progress.candidate);
  return cause ? { ...progress, state: 'outdated', summary: cause } : progress;
}

export function canReopen(run: Run, step: Step): boolean {
  const isSettled = stateOf(run, step) !== 'open';
  return step.isReopenable === true && isSettled && run.record.ended?.as !== 'published';
}

/** Without a name, it gives the one step that the run is waiting for. */
export function stepOf(run: Run, name?: string): Step {
  const { steps, state, summary } = progressOf(run);
  const isWaiting = (step: Step): boolean => !step.isOptional && stateOf(run, step) === 'open';
  const waiting = state === 'abandoned' ? [] : steps.filter(isWaiting);
  const step =
    name === undefined
      ? waiting.length === 1 && waiting[0]
      : steps.find((each) => each.name === name.replaceAll('/', '.'));
  if (step) return step;
  const details = (name === undefined ? waiting : steps).map((each) => each.name);
  if (name !== undefined)
    throw new WinnowError('not-found', `This run has no step "${name}". It has:`, { details });
  return refuse(
    waiting.length > 0 ? 'Name one of the open steps:' : `No step is open. ${summary}`,
    details,
  );
}

/** Writes the template of each open step that has no file yet, and then the run itself. */
export async function saveWithTemplates(run: Run): Promise<RunView> {
  for (const step of progressOf(run).steps) {
    const output = outputOf(run, step.name);
    if (stateOf(run, step) === 'open' && !run.files.bytes(output))
      await storeFile(run.files, output, step.template());
  }
  await run.save();
  return viewOf(run);
}

function hasIgnoredEdits(run: Run, { name, takes }: Step): boolean {
  const accepted = run.acceptedText(name);
  const written = run.files.text(outputOf(run, name));
  if (accepted === undefined || written === undefined) return false;
  return takes === 'selection'
    ? !isDeepStrictEqual(chosenIn(accepted), chosenIn(written))
    : accepted !== withLineFeeds(written);
}

export function stepView(run: Run, step: Step): StepView {
  const { name, label, help, takes, intended, inputs, contract } = step;
  const { refused = [] } = run.record.answers[name] ?? {};
  const state = stateOf(run, step);
  return {
    name,
    label,
    help,
    takes,
    state,
    isOptional: step.isOptional ?? false,
    canSkip: step.canSkip ?? false,
    canReopen: canReopen(run, step),
    intended,
    inputs,
    contract,
    output: outputOf(run, name),
    attemptsLeft: Math.max(0, MAX_ATTEMPTS - refused.length),
    refusal: state === 'open' || state === 'stopped' ? (refused.at(-1)?.findings ?? []) : [],
    hasIgnoredEdits: hasIgnoredEdits(run, step),
  };
}

export function viewOf(run: Run): RunView {
  const { kind, note, startedAt, startedBy, direction, ended } = run.record;
  const { steps, state, summary, candidate } = progressOf(run);
  return {
    id: run.id,
    folder: run.folder,
    kind,
    note,
    startedAt,
    startedBy,
    direction,
    packet: kind === 'full-pass' && ended && state !== 'abandoned' ? packetPath(note) : null,
    hasCandidate: candidate !== undefined,
    state,
    summary,
    steps: steps.map((step) => stepView(run, step)),
  };
}

export function textsOf(run: Run, step: Step): StepTexts {
  const read = (path: string): string => withLineFeeds(run.files.text(path) ?? '');
  const isReview = step.takes === 'review';
  const text =
    run.acceptedText(step.name) ??
    withLineFeeds(run.files.text(outputOf(run, step.name)) ?? step.template());
  return {
    text,
    isStarted: text !== step.template(),
    before: step.before,
    inputs: step.inputs.map((input) => ({ ...input, text: read(input.path) })),
    items: step.takes === 'selection' ? itemsIn(text) : [],
    choices: isReview ? reviewChoices(run.files) : { outcome: [], attackOutcome: [], level: [] },
    body: isReview ? readMarkdown(step.template()).body.trim() : '',
  };
}

export function listRuns(files: RootFiles, limit: number): RunList {
  const ids = runIds(files);
  const list: RunList = { runs: [], damaged: [], hasMore: ids.length > limit };
  for (const id of ids.slice(0, limit)) {
    let canAbandon = false;
    try {
      const run = Run.open(files, id);
      canAbandon = run.record.ended === undefined;
      // A run that cannot be shown whole is listed as damaged, where it can be abandoned.
      const { kind, note, startedAt, startedBy, state, summary } = viewOf(run);
      list.runs.push({ id, kind, note, startedAt, startedBy, state, summary });
    } catch (error) {
      list.damaged.push({ id, message: toFailure(error).message, canAbandon });
    }
  }
  list.runs.sort((a, b) => b.startedAt.localeCompare(a.startedAt));
  return list;
}

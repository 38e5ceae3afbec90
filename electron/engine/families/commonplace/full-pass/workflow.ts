import { refuse } from '#shared/errors.ts';
import { asText, asTexts } from '#shared/json/value.ts';
import { sha256Of } from '../../../files/digests.ts';
import type { RootFiles } from '../../../files/root-files.ts';
import { RESULTS, TYPES } from '../layout.ts';
import { documentAt } from '../project-files.ts';
import { collectionOf } from '../review/criteria.ts';
import { freshnessOf } from '../review/freshness.ts';
import { storedResults } from '../review/table.ts';
import {
  beginRun,
  capturedInput,
  captureFiles,
  type RunRequest,
  readEditableNote,
} from '../runs/begin.ts';
import { editStep } from '../runs/edit-step.ts';
import type { Run } from '../runs/run.ts';
import type { Actor } from '../runs/run-file.ts';
import {
  answerInput,
  type RunProgress,
  type Step,
  type Workflow,
  waitingAt,
} from '../runs/step.ts';
import { connectStep, typedStep } from '../runs/typed-step.ts';
import { packetOf, readPacket } from './packet.ts';

export async function beginFullPass(
  files: RootFiles,
  request: RunRequest,
  actor: Actor,
): Promise<Run> {
  const note = readEditableNote(files, request.note);
  const packet = readPacket(files, note.path);
  if (packet?.resolution === 'pending' && !packet.isOutdated && !request.direction?.trim())
    refuse(
      `The last full pass left a pending packet, ${packet.path}. Resolve it, or give the new pass a direction.`,
    );
  const types = [TYPES.decision, TYPES.closing, TYPES.packet, TYPES.connect];
  const run = await beginRun(files, 'full-pass', { ...request, note, types }, actor);
  const freshResults = (storedResults(files, note.path).get(note.path) ?? []).filter((path) => {
    const result = documentAt(files, path);
    return result && freshnessOf(files, path, result).freshness === 'fresh';
  });
  await captureFiles(run, [...freshResults, collectionOf(files, note.path) ?? []].flat());
  return run;
}

function decisionStep(run: Run): Step {
  const prefix = `${RESULTS}${run.record.note}/`;
  const results = Object.keys(run.record.captures).filter((ref) => ref.startsWith(prefix));
  return typedStep(run, TYPES.decision, {
    name: 'decision',
    label: 'Decision',
    isReopenable: true,
    help: 'Decide what should become of the note, in the light of its fresh reviews.',
    inputs: [
      ...results.flatMap((ref) => capturedInput(run, ref.slice(prefix.length, -'.md'.length), ref)),
      ...answerInput(run, 'Connections', 'connect'),
      ...capturedInput(run, 'Collection', collectionOf(run.files, run.record.note)),
    ],
  });
}

function closingStep(run: Run, name: string, candidate: string, edit: string): Step {
  return typedStep(run, TYPES.closing, {
    name,
    label: name === 'closing' ? 'Closing' : 'Closing after repair',
    help: 'Judge the candidate against the captured note and the decision.',
    about: sha256Of(candidate),
    isReopenable: true,
    inputs: [...answerInput(run, 'Candidate', edit), ...answerInput(run, 'Decision', 'decision')],
  });
}

const handedBack = (steps: Step[], why: string): RunProgress => ({
  steps,
  state: 'handed-back',
  summary: `${why} The note is unchanged.`,
});

/** `step` is a closing that has been accepted, and does not lead to a repair. */
function afterClosing(run: Run, steps: Step[], step: Step, candidate: string): RunProgress {
  if (run.record.answers[step.name]?.about !== step.about) {
    const summary = 'The closing judged another candidate than this one.';
    return { steps, state: 'stopped', summary };
  }
  const status = run.acceptedFields(step.name)?.['closing-status'];
  if (status === 'ready')
    return { steps, candidate, state: 'ready', summary: 'The candidate is ready for approval.' };
  if (status === 'hand-back') return handedBack(steps, 'The closing handed it back.');
  return handedBack(steps, 'The one repair was not enough.');
}

function repairProgress(run: Run, steps: Step[], before: string): RunProgress {
  const repair = editStep(run, {
    name: 'repair',
    label: 'Repair',
    help: `Mend these, and nothing else: ${asTexts(run.acceptedFields('closing')?.defects).join('; ')}`,
    before,
    inputs: answerInput(run, 'Closing', 'closing'),
  });
  const repaired = run.acceptedText(repair.name);
  if (repaired === undefined) return waitingAt(run, [...steps, repair], repair);
  const closing = closingStep(run, 'closing-after-repair', repaired, repair.name);
  const all = [...steps, repair, closing];
  return run.acceptedFields(closing.name)
    ? afterClosing(run, all, closing, repaired)
    : waitingAt(run, all, closing);
}

function editProgress(run: Run, steps: Step[]): RunProgress {
  const inputs = answerInput(run, 'Decision', 'decision');
  const edit = editStep(run, {
    name: 'candidate',
    label: 'Candidate',
    help: 'Edit the note as the decision says.',
    before: run.startText,
    inputs,
  });
  const edited = run.acceptedText(edit.name);
  if (edited === undefined) return waitingAt(run, [...steps, edit], edit);

  const help = 'Polish the wording of the candidate, and leave its frontmatter alone.';
  const copyedit = editStep(
    run,
    { name: 'copyedit', label: 'Copyedit', help, before: edited, inputs, isOptional: true },
    { isCopyedit: true },
  );
  const polished = run.acceptedText(copyedit.name);
  const candidate = polished ?? edited;
  const lastEdit = polished === undefined ? edit : copyedit;
  const closing = closingStep(run, 'closing', candidate, lastEdit.name);
  const status = run.acceptedFields(closing.name)?.['closing-status'];
  // A closing holds for one text, so the chance to copyedit ends with it.
  const all = [...steps, edit, ...(status && polished === undefined ? [] : [copyedit]), closing];
  if (!status) return waitingAt(run, all, closing);
  return status === 'repair-needed'
    ? repairProgress(run, all, candidate)
    : afterClosing(run, all, closing, candidate);
}

function progress(run: Run): RunProgress {
  const decision = decisionStep(run);
  const fields = run.acceptedFields(decision.name);
  const hasConnect = !fields || run.record.answers.connect?.accepted !== undefined;
  const steps = [...(hasConnect ? [{ ...connectStep(run), isOptional: true }] : []), decision];
  if (!fields) return waitingAt(run, steps, decision);
  if (fields.disposition !== 'keep')
    return handedBack(steps, `The decision is to ${asText(fields.disposition)} it.`);
  if (fields.update !== 'determined')
    return handedBack(steps, 'The decision leaves the update undetermined.');
  const editing = editProgress(run, steps);
  return editing.state === 'stopped' ? handedBack(editing.steps, editing.summary) : editing;
}

export const fullPassWorkflow: Workflow = {
  progress,
  async afterAnswer(run, { at, author }) {
    if (progress(run).state !== 'handed-back') return;
    const { path, text } = packetOf(run);
    const obstacle = run.conflictAt(path, text);
    if (obstacle) refuse(obstacle);
    await run.deliver(path, text);
    run.record.ended = { as: 'handed-back', at, by: author, approved: null };
  },
};

// A revision: a plan, and then its passes in order, each editing what the last one left.
import { asList, asText, isObject, type JsonObject } from '#shared/json/value.ts';
import { countOf, humanise } from '#shared/wording.ts';
import { sha256Of } from '../../../files/digests.ts';
import type { RootFiles } from '../../../files/root-files.ts';
import type { MarkdownDocument } from '../../../markdown/document.ts';
import type { Problem } from '../../../validation/problem.ts';
import { TYPES } from '../layout.ts';
import {
  beginRun,
  briefOf,
  capturedInput,
  captureFiles,
  type RunRequest,
  readEditableNote,
} from '../runs/begin.ts';
import { editStep } from '../runs/edit-step.ts';
import { Run, runIds } from '../runs/run.ts';
import type { Actor } from '../runs/run-file.ts';
import {
  answerInput,
  commonInputs,
  judgeText,
  outputOf,
  type RunProgress,
  type Step,
  stateOf,
  type Workflow,
  waitingAt,
} from '../runs/step.ts';
import { typedStep } from '../runs/typed-step.ts';
import { isProposing, passCatalog } from './catalog.ts';
import { boxProblems, chosenIn, itemsIn, selectionText } from './selection.ts';

export const PLAN = 'plan';
const NOTHING_PROPOSED = /^none\.?$/im;

/** Resumes the unpublished revision of the note as it now is, or else begins one. */
export async function beginRevision(
  files: RootFiles,
  request: RunRequest,
  actor: Actor,
): Promise<Run> {
  const note = readEditableNote(files, request.note);
  const brief = briefOf(files, note.path, note.document);
  const recorded = runIds(files)
    .filter((id) => id.includes('-revision-'))
    .flatMap((id) => openIfSound(files, id))
    .find(
      ({ record }) =>
        !record.ended &&
        record.note === note.path &&
        record.capture.sha256 === sha256Of(note.bytes) &&
        record.brief?.sha256 === (brief === undefined ? undefined : sha256Of(brief)),
    );
  if (recorded) {
    recorded.record.profile = request.profile ?? recorded.record.profile;
    recorded.record.direction = request.direction?.trim() || recorded.record.direction;
    return recorded;
  }
  const run = await beginRun(files, 'revision', { ...request, note, types: [TYPES.plan] }, actor);
  const passes = Array.from(passCatalog(files).values(), ({ ref }) => ref);
  await captureFiles(run, passes);
  return run;
}

function openIfSound(files: RootFiles, id: string): Run[] {
  try {
    const run = Run.open(files, id);
    progress(run);
    return [run];
  } catch {
    // It cannot be resumed, and the list of runs says why.
    return [];
  }
}

export function plannedPasses(run: Run): JsonObject[] {
  return asList(run.acceptedFields(PLAN)?.passes).filter(isObject);
}

export function planStep(run: Run): Step {
  const help =
    'Say what the revision is for, and list the passes that serve it. The template names them.';
  const step = typedStep(run, TYPES.plan, { name: PLAN, label: 'Plan', help });
  const choices = [...passCatalog(run.files).values()].map(
    ({ name, description }) => `#   ${name}: ${description.replace(/\s+/g, ' ')}\n`,
  );
  const listing = `# The passes, in the order in which they may come:\n${choices.join('')}`;
  return { ...step, template: () => step.template().replace(/^(?=passes:)/m, () => listing) };
}

function listProblems(text: string, document: MarkdownDocument): Problem[] {
  if (itemsIn(text).length > 0 || NOTHING_PROPOSED.test(text))
    return text.isWellFormed() ? boxProblems(text) : document.problems;
  const message =
    'Give each proposal on a line that starts with "- ", or write "None" on a line of its own.';
  return [{ rule: 'proposals', severity: 'error', pointer: '', message }];
}

/** The steps before a pass that edits only what the operator has selected. */
function selectionSteps(
  run: Run,
  { name, label, inputs }: Pick<Step, 'name' | 'label' | 'inputs'>,
): Step[] {
  const list = (suffix: string) => ({
    name: `${name}.${suffix}`,
    label: `${label}: ${suffix}`,
    intended: outputOf(run, `${name}.${suffix}`),
    inputs: [...commonInputs(run), ...inputs],
  });
  const proposals: Step = {
    ...list('proposals'),
    takes: 'proposals',
    canSkip: true,
    isReopenable: true,
    help: 'List each change that this pass would make, one to a "- " line, and make none yet.',
    template: () => '# Proposals\n\n',
    judge: ({ text }) => judgeText(text, (document) => listProblems(text, document)),
  };
  const items = itemsIn(run.acceptedText(proposals.name) ?? '');
  const selection: Step = {
    ...list('selection'),
    takes: 'selection',
    help: 'The operator approves which proposals are to be made.',
    template: () => selectionText(items),
    judge: ({ text }) => judgeText(text, () => boxProblems(text)),
  };
  return items.length > 0 ? [proposals, selection] : [proposals];
}

/** A pass's steps as far as they are known. The last may be unanswered. */
function passSteps(
  run: Run,
  entry: JsonObject,
  index: number,
  current: { text: string; step?: string },
): Step[] {
  const pass = asText(entry.pass);
  const scope = asText(entry.scope);
  const instruction = Object.keys(run.record.captures).find((ref) =>
    ref.endsWith(`simplification-passes/${pass}.md`),
  );
  const common = {
    name: `${index + 1}-${pass}`,
    label: humanise(pass),
    inputs: [
      ...answerInput(run, 'Current text', current.step ?? ''),
      ...capturedInput(run, 'Instruction', instruction),
      ...capturedInput(run, 'Review', asText(entry.finding)),
      ...answerInput(run, 'Plan', PLAN),
    ],
  };
  const earlier = isProposing(pass) ? selectionSteps(run, common) : [];
  const selection = `${common.name}.selection`;
  const ticked =
    earlier.length > 0 ? chosenIn(run.acceptedText(selection) ?? '').length : undefined;
  if (ticked === 0) return earlier;
  const task = ticked ? `Make the ${countOf(ticked, 'ticked change')}` : 'Make this pass';
  const help = `${task} in ${scope ? `this part: ${scope}` : 'the whole note'}.`;
  const inputs = [...answerInput(run, 'Selection', selection), ...common.inputs];
  const edit = editStep(run, { ...common, help, inputs, before: current.text, canSkip: true });
  return [...earlier, edit];
}

function progress(run: Run): RunProgress {
  const plan = planStep(run);
  const steps = [plan];
  const fields = run.acceptedFields(PLAN);
  if (!fields) return waitingAt(run, steps, plan);
  if (typeof fields.stop === 'string')
    return { steps, state: 'stopped', summary: `The plan stops without an edit: ${fields.stop}` };

  let current: { text: string; step?: string } = { text: run.startText };
  for (const [index, entry] of plannedPasses(run).entries()) {
    steps.push(...passSteps(run, entry, index, current));
    const last = steps.at(-1) ?? plan;
    const state = stateOf(run, last);
    if (state === 'open' || state === 'stopped') return waitingAt(run, steps, last);
    if (state === 'applied') current = { text: run.acceptedText(last.name) ?? '', step: last.name };
  }
  const summary = 'The candidate is ready for approval.';
  return { steps, candidate: current.text, state: 'ready', summary };
}

export const HOW_TO_GO_ON =
  'To go on, skip or reopen a stopped pass, or supply a plan of your own ("winnow kb revise NOTE --plan FILE").';

export const revisionWorkflow: Workflow = {
  progress(run) {
    const found = progress(run);
    return found.state === 'stopped'
      ? { ...found, summary: `${found.summary} ${HOW_TO_GO_ON}` }
      : found;
  },
  async afterAnswer(run) {
    const uncaptured = plannedPasses(run)
      .flatMap(({ pass, finding }) => [
        passCatalog(run.files).get(asText(pass))?.ref ?? '',
        asText(finding),
      ])
      .filter((ref) => ref !== '' && !run.record.captures[ref]);
    await captureFiles(run, uncaptured);
  },
};

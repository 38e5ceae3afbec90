// Takes a worker's answer, or the operator's, into a run. The caller holds the project's lock.
import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { refuse, WinnowError } from '#shared/errors.ts';
import { MAX_ATTEMPTS, type RunView, type Submission } from '#shared/families/commonplace/runs.ts';
import { type FileFinding, isError, placeInFile } from '#shared/findings.ts';
import { withLineFeeds } from '#shared/markdown.ts';
import { TEXT_START } from '#shared/text.ts';
import { sha256Of } from '../../../files/digests.ts';
import { decodeText } from '../../../files/plain-text.ts';
import { TOO_LARGE } from '../../../files/record-text.ts';
import { MAX_RECORD_BYTES } from '../../../limits.ts';
import { refuseIfErrors } from '../refuse.ts';
import { chosenIn } from '../revision/selection.ts';
import { HOW_TO_GO_ON } from '../revision/workflow.ts';
import { progressOf, saveWithTemplates, stepView, WORKFLOWS } from './progress.ts';
import { type Run, storeFile } from './run.ts';
import { type Actor, MANUAL, type Profile } from './run-file.ts';
import { type AnswerCheck, outputOf, type Step, type SubmittedAnswer, stateOf } from './step.ts';

export interface AnswerFile {
  /** Without them, the step's own output file is read. */
  bytes?: Buffer;
  /** Findings call the file by this name, or else by the step's output. */
  name?: string;
  model?: string;
  profile?: Profile;
}

export function newAttempt(
  run: Run,
  step: Step,
  answer: AnswerFile,
  actor: Actor,
): SubmittedAnswer {
  const { model, profile } = answer;
  const output = outputOf(run, step.name);
  const bytes = answer.bytes ?? run.files.bytes(output);
  if (!bytes) throw new WinnowError('not-found', `There is no ${output} to hand in.`);
  if (bytes.length > MAX_RECORD_BYTES) refuse(TOO_LARGE);
  const launch = randomUUID().replaceAll('-', '');
  const requested = profile ?? run.record.profile;
  // A model's answer must never be on record as a person's.
  const isModelAsPerson = model !== undefined && isDeepStrictEqual(requested, MANUAL);
  const attempt = {
    launch,
    at: actor.at,
    by: actor.author,
    file: run.pathOf(`attempts/${step.name}.${launch.slice(0, 8)}.md`),
    sha256: sha256Of(bytes),
    model: model ?? null,
    profile: isModelAsPerson ? { harness: 'unstated' } : requested,
  };
  return { bytes, attempt, text: withLineFeeds(decodeText(bytes)) };
}

export function findingsInFile(
  { findings }: AnswerCheck,
  text: string,
  path: string,
): FileFinding[] {
  return findings.map((finding) => placeInFile(finding, { path, text, origin: TEXT_START }));
}

export function refuseIfEnded({ record: { ended } }: Run): void {
  if (ended) refuse(`This run has ended: it was ${ended.as.replace('-', ' ')}.`);
}

function requireOpen(run: Run, step: Step): void {
  refuseIfEnded(run);
  if (step.takes === 'selection')
    refuse('A selection is approved by the operator, and not handed in.');
  const state = stateOf(run, step);
  if (state === 'stopped')
    refuse(
      `"${step.name}" was refused ${MAX_ATTEMPTS} times, and takes no more. ${run.record.kind === 'revision' ? HOW_TO_GO_ON : 'Request it anew.'}`,
    );
  if (state !== 'open') refuse(`"${step.name}" is settled already: ${state}.`);
}

async function advanceRun(run: Run, actor: Actor): Promise<RunView> {
  await WORKFLOWS[run.record.kind].afterAnswer?.(run, actor);
  return await saveWithTemplates(run);
}

/** Makes the step's output file say what was accepted. Another text that was there is kept. */
async function accept(run: Run, step: Step, { bytes, attempt }: SubmittedAnswer): Promise<void> {
  await storeFile(run.files, attempt.file, bytes);
  const output = outputOf(run, step.name);
  if (run.files.text(output) === step.template()) await storeFile(run.files, output, bytes);
  else await run.deliver(output, bytes);
  const { refused = [] } = run.record.answers[step.name] ?? {};
  run.record.answers[step.name] = { refused, accepted: attempt, about: step.about };
}

export function judgeAnswer(
  run: Run,
  step: Step,
  answer: AnswerFile,
  actor: Actor,
): { submitted: SubmittedAnswer; findings: FileFinding[]; stored?: string } {
  requireOpen(run, step);
  const submitted = newAttempt(run, step, answer, actor);
  const check = step.judge(submitted);
  const findings = findingsInFile(check, submitted.text, answer.name ?? outputOf(run, step.name));
  return { submitted, findings, stored: check.stored };
}

export async function submit(
  run: Run,
  step: Step,
  answer: AnswerFile,
  actor: Actor,
): Promise<Submission> {
  const { submitted, findings, stored } = judgeAnswer(run, step, answer, actor);
  const isAccepted = !findings.some(isError);
  if (isAccepted) await accept(run, step, submitted);
  else {
    await storeFile(run.files, submitted.attempt.file, submitted.bytes);
    const { refused = [] } = run.record.answers[step.name] ?? {};
    run.record.answers[step.name] = { refused: [...refused, { ...submitted.attempt, findings }] };
  }
  const isStored = isAccepted && stored !== undefined;
  if (isStored) await run.deliver(step.intended, stored);
  const view = await advanceRun(run, actor);
  const { attemptsLeft } = stepView(run, step);
  const path = isStored ? step.intended : null;
  return { accepted: isAccepted, findings, stored: path, attemptsLeft, run: view };
}

export async function skip(run: Run, step: Step, actor: Actor): Promise<RunView> {
  refuseIfEnded(run);
  if (!step.canSkip) refuse('Only a pass of a revision can be skipped.');
  if (stateOf(run, step) !== 'stopped') requireOpen(run, step);
  const { refused = [] } = run.record.answers[step.name] ?? {};
  run.record.answers[step.name] = { refused, instead: 'skipped' };
  return await advanceRun(run, actor);
}

/** What was built on an answer goes with it. The files stay in the run. */
export async function setAsideAfter(run: Run, step: Step): Promise<void> {
  const laterNames = (): string[] => {
    const names = progressOf(run).steps.map(({ name }) => name);
    return names.slice(names.indexOf(step.name) + 1);
  };
  const answered = laterNames();
  for (const name of answered) delete run.record.answers[name];
  // An optional step that was passed over is offered again, and its template is of the earlier text.
  for (const name of new Set([...answered, ...laterNames()])) {
    const written = run.files.bytes(outputOf(run, name));
    if (written) await run.retain(`replaced/${name}.${sha256Of(written).slice(0, 8)}.md`, written);
    await rm(join(run.files.root, outputOf(run, name)), { force: true });
    delete run.record.answers[name];
  }
}

/** Only the operator may put a plan or a selection in the place of an earlier one. */
export async function overrule(
  run: Run,
  step: Step,
  answer: AnswerFile,
  actor: Actor,
): Promise<RunView> {
  const submitted = newAttempt(run, step, answer, actor);
  refuseIfEnded(run);
  const what = step.takes === 'selection' ? 'selection' : 'plan';
  refuseIfErrors(`This ${what} cannot be used.`, step.judge(submitted).findings);
  const earlier = run.acceptedText(step.name);
  const meaningOf = (text: string): unknown => (step.takes === 'selection' ? chosenIn(text) : text);
  const isSame =
    earlier !== undefined && isDeepStrictEqual(meaningOf(earlier), meaningOf(submitted.text));
  // The same plan again is a way to retry a pass that was stopped.
  if (!isSame || WORKFLOWS[run.record.kind].progress(run).state === 'stopped')
    await setAsideAfter(run, step);
  await accept(run, step, submitted);
  return await advanceRun(run, actor);
}

// Requests, answers, approvals and publication. Whatever writes does so under the project's lock.

import type { RequestOf } from '#shared/contract.ts';
import { refuse, WinnowError } from '#shared/errors.ts';
import type { Item, RunView } from '#shared/families/commonplace/runs.ts';
import { isError } from '#shared/findings.ts';
import { withLineFeeds } from '#shared/markdown.ts';
import { decodeText, readNamedFile } from '../../../files/plain-text.ts';
import type { RootFiles } from '../../../files/root-files.ts';
import { beginFullPass } from '../full-pass/workflow.ts';
import { RUNS, TYPES } from '../layout.ts';
import { CODE_OWNED } from '../review/acceptance.ts';
import { reviewText } from '../review/form.ts';
import { QuotedText } from '../review/quotes.ts';
import { requestReviews } from '../review/request.ts';
import { planChoices, readPlanForm, withPlanForm } from '../revision/plan-form.ts';
import { itemsIn, selectionText } from '../revision/selection.ts';
import { beginRevision, PLAN, planStep } from '../revision/workflow.ts';
import {
  type AnswerFile,
  findingsInFile,
  judgeAnswer,
  newAttempt,
  overrule,
  skip,
  submit,
} from '../runs/answers.ts';
import { type RunRequest, readEditableNote } from '../runs/begin.ts';
import { abandon, reopen } from '../runs/ending.ts';
import {
  listRuns,
  saveWithTemplates,
  stepOf,
  stepView,
  textsOf,
  viewOf,
} from '../runs/progress.ts';
import { publicationOf, publish } from '../runs/publication.ts';
import { inProjectLock, Run } from '../runs/run.ts';
import { type Actor, MANUAL } from '../runs/run-file.ts';
import type { Step } from '../runs/step.ts';
import { judgeAs } from '../runs/typed-step.ts';
import { assist } from '../types/assistance.ts';
import {
  importWritten,
  type ProjectContext,
  type ProjectHandlers,
  refuseIfUnwritten,
} from './context.ts';

type AtStep = Pick<RequestOf<'readStep'>, 'run' | 'step'>;

function openStep({ files }: ProjectContext, at: AtStep): { run: Run; step: Step } {
  const run = Run.open(files, at.run);
  return { run, step: stepOf(run, at.step) };
}

async function startRun<Request extends RunRequest>(
  context: ProjectContext,
  request: Request,
  begin: (files: RootFiles, request: Request, actor: Actor) => Promise<Run>,
): Promise<RunView> {
  await refuseIfUnwritten(context, request.note);
  return await inProjectLock(context.files.root, async (files) =>
    saveWithTemplates(await begin(files, request, context)),
  );
}

function changeRun<Result>(
  { files }: ProjectContext,
  id: string,
  change: (run: Run) => Promise<Result>,
): Promise<Result> {
  // A mistyped id must not leave a lock in a project that has no runs.
  Run.open(files, id);
  return inProjectLock(files.root, (locked) => change(Run.open(locked, id)));
}

const typedByPerson = (text: string): AnswerFile => ({ bytes: Buffer.from(text), profile: MANUAL });

async function answerOf(
  { input }: ProjectContext,
  { text, file, model, profile }: RequestOf<'submitAnswer'>,
): Promise<AnswerFile> {
  if (text !== undefined) return { ...typedByPerson(text), model };
  if (!file) return { model, profile };
  return { model, profile, name: file, bytes: await readNamedFile(file, input) };
}

function chosenItems(step: Step, chosen: number[]): Item[] {
  const proposed = itemsIn(step.template());
  const unknown = chosen.find((number) => !proposed[number - 1]);
  if (unknown !== undefined)
    throw new WinnowError('usage', `There is no item ${unknown}. The list has ${proposed.length}.`);
  return proposed.map(({ text }, index) => ({ text, isChosen: chosen.includes(index + 1) }));
}

export const runHandlers = {
  requestReviews: (context, request) => startRun(context, request, requestReviews),
  startFullPass: (context, request) => startRun(context, request, beginFullPass),
  startRevision: (context, request) => startRun(context, request, beginRevision),

  async reviseByPlan(context, request) {
    await refuseIfUnwritten(context, request.note);
    const bytes = await readNamedFile(request.plan, context.input);
    return await inProjectLock(context.files.root, async (files) => {
      const text = withLineFeeds(decodeText(bytes));
      const note = readEditableNote(files, request.note).path;
      const place = { files, path: `${RUNS}run/outputs/plan.md`, note };
      const findings = findingsInFile(judgeAs(TYPES.plan, text, place), text, request.plan);
      if (findings.some(isError)) return { findings, run: null };
      const run = await beginRevision(files, request, context);
      return { findings, run: await overrule(run, planStep(run), { bytes }, context) };
    });
  },

  replacePlan: (context, request) =>
    changeRun(context, request.run, (run) =>
      overrule(run, stepOf(run, PLAN), typedByPerson(request.plan), context),
    ),

  readPlanForm({ files }, { run, text }) {
    const reading = readPlanForm(text);
    return 'form' in reading ? { ...reading, choices: planChoices(Run.open(files, run)) } : reading;
  },

  previewPlan(context, request) {
    const { run, step } = openStep(context, { run: request.run, step: PLAN });
    const text = withPlanForm(request.text, request.form);
    const { findings } = step.judge(newAttempt(run, step, { bytes: Buffer.from(text) }, context));
    return { text, findings };
  },

  abandonRun: (context, request) =>
    changeRun(context, request.run, (run) => abandon(run, request.reason, context)),

  reopenRun: (context, request) =>
    changeRun(context, request.run, (run) => reopen(run, request.step, context)),

  listRuns: ({ files }, { limit }) => listRuns(files, limit),
  readRun: ({ files }, { run }) => viewOf(Run.open(files, run)),

  readStep(context, request) {
    const { run, step } = openStep(context, request);
    return textsOf(run, step);
  },

  async submitAnswer(context, request) {
    const answer = await answerOf(context, request);
    const submission = await changeRun(context, request.run, (run) =>
      submit(run, stepOf(run, request.step), answer, context),
    );
    if (submission.stored !== null) await importWritten(context, [submission.stored]);
    return submission;
  },

  async rehearseAnswer(context, request) {
    const answer = await answerOf(context, request);
    const { run, step } = openStep(context, request);
    const { findings } = judgeAnswer(run, step, answer, context);
    const { attemptsLeft } = stepView(run, step);
    const accepted = !findings.some(isError);
    return { accepted, findings, stored: null, attemptsLeft, run: viewOf(run) };
  },

  checkAnswer(context, request) {
    const { run, step } = openStep(context, request);
    const bytes = Buffer.from(request.text);
    return step.judge(newAttempt(run, step, { bytes }, context)).findings;
  },

  assistAnswer(context, request) {
    const { run, step } = openStep(context, request);
    const omit = step.takes === 'review' ? CODE_OWNED : [];
    return assist(run.files, { ...request, path: step.intended, omit });
  },

  previewReview(context, request) {
    const { run, step } = openStep(context, request);
    const text = reviewText(request.form, step.contract ?? 'verdict');
    const note = new QuotedText(run.startText);
    const marks = request.form.findings.map(({ quotes }) =>
      quotes.flatMap((quote) => note.rangeOf(quote) ?? []),
    );
    const { findings } = step.judge(newAttempt(run, step, { bytes: Buffer.from(text) }, context));
    return { text, marks, findings };
  },

  quoteSelection({ files }, { run, range }) {
    const note = new QuotedText(Run.open(files, run).startText);
    return note.quoteFor(range) ?? refuse('Select some words of the note first.');
  },

  skipStep: (context, request) =>
    changeRun(context, request.run, (run) => skip(run, stepOf(run, request.step), context)),

  approveSelection: (context, request) =>
    changeRun(context, request.run, (run) => {
      const step = stepOf(run, request.step);
      if (step.takes !== 'selection') refuse(`"${step.name}" is not a selection.`);
      const items = request.chosen ? chosenItems(step, request.chosen) : request.items;
      const bytes = items && Buffer.from(selectionText(items));
      return overrule(run, step, { bytes, profile: MANUAL }, context);
    }),

  readPublication: ({ files }, { run }) => publicationOf(Run.open(files, run)),

  async publish(context, { run: id, approve }) {
    await refuseIfUnwritten(context, viewOf(Run.open(context.files, id)).note);
    const published = await changeRun(context, id, (run) => publish(run, approve, context));
    const { note, packet } = published;
    await importWritten(context, packet === null ? [note] : [note, packet]);
    return published;
  },
} satisfies ProjectHandlers;

// These commands request work on a note, and hand it in.
import { type Command, InvalidArgumentError } from 'commander';
import {
  RUN_LABELS,
  type RunView,
  type StepView,
  type Submission,
} from '#shared/families/commonplace/runs.ts';
import { isObject, type JsonObject } from '#shared/json/value.ts';
import { countOf } from '#shared/wording.ts';
import { filled, wholeNumber } from '../../arguments.ts';
import { printResult, run } from '../../context.ts';
import { EXIT, findingLine, tell } from '../../output.ts';
import { locate, locateNote, locateRun } from './locate.ts';

interface StartFlags {
  profile?: JsonObject;
  direction?: string;
  connect?: boolean;
  again?: boolean;
  plan?: string;
}

interface SubmitFlags {
  step?: string;
  model?: string;
  profile?: JsonObject;
  check?: boolean;
}

function stepLines(step: StepView): string[] {
  const { name, state, help, isOptional, inputs, output, refusal, hasIgnoredEdits } = step;
  const files = inputs.map(({ label, path }) => `${label}: ${path}`);
  const details = state === 'open' ? [help, ...files, `Write: ${output}`] : [];
  details.push(...refusal.map(findingLine));
  if (hasIgnoredEdits) details.push(`${output} has been edited since. That is ignored.`);
  const heading = `${name}: ${state}${isOptional && state === 'open' ? ', optional' : ''}`;
  return [heading, ...details.map((line) => `  ${line}`)];
}

function runLines({ id, kind, note, state, summary, direction, steps }: RunView): string[] {
  return [
    `${RUN_LABELS[kind]} ${id} of ${note}`,
    summary,
    ...(direction ? [`Direction: ${direction}`] : []),
    ...steps.filter((step) => state !== 'abandoned' || step.state !== 'open').flatMap(stepLines),
  ];
}

export const printRun = (view: RunView): Promise<void> => printResult(view, runLines(view));

function describeSubmission(submission: Submission, isCheck = false): string {
  const { accepted, stored, attemptsLeft, run: view } = submission;
  if (isCheck) return `It would be ${accepted ? 'accepted' : 'refused'}.`;
  if (!accepted) return `Refused, with ${countOf(attemptsLeft, 'attempt')} left. ${view.summary}`;
  return `${stored ? `Accepted, and stored as ${stored}.` : 'Accepted.'} ${view.summary}`;
}

function jsonMapping(text: string): JsonObject {
  try {
    const value = JSON.parse(text);
    if (isObject(value)) return value;
  } catch {
    // The same advice serves for any slip.
  }
  throw new InvalidArgumentError('Give a JSON object, such as {"harness":"my-script"}.');
}

export const withReviewer = (command: Command): Command =>
  command.option('--reviewer <name>', 'who does this', filled);

function addStartCommand(kb: Command, name: string, description: string): Command {
  const profileHelp = 'how the worker is run; without it, a person is the worker';
  return withReviewer(kb.command(name))
    .description(description)
    .argument('<note>')
    .option('--profile <json>', profileHelp, jsonMapping);
}

function addStarts(kb: Command): void {
  addStartCommand(kb, 'request', 'request reviews of a note, and write a template for each')
    .argument('[criteria...]', 'a gate, a lens for its bundle, gates, type, collection or critique')
    .option('--connect', 'also request a connect report')
    .option('--again', 'ask even where a stored answer could be reused')
    .action(async (note: string, criteria: string[], { profile, connect, again }: StartFlags) => {
      const request = { ...(await locateNote(note)), criteria, profile, connect, again };
      await printRun(await run('requestReviews', request));
    });
  addStartCommand(kb, 'full-pass', 'begin a full pass over a note')
    .option(
      '--direction <text>',
      'your instruction to the workers; it overrides a pending packet',
      filled,
    )
    .action(async (note: string, { profile, direction }: StartFlags) => {
      const request = { ...(await locateNote(note)), profile, direction };
      await printRun(await run('startFullPass', request));
    });
  addStartCommand(kb, 'revise', "begin a note's revision, or resume it")
    .option('--plan <file>', 'your own plan, in the place of a recorded or stopped one')
    .option('--direction <text>', 'your instruction to the workers', filled)
    .action(async (note: string, { profile, direction, plan }: StartFlags) => {
      const request = { ...(await locateNote(note)), profile, direction };
      if (plan === undefined) return await printRun(await run('startRevision', request));
      const { findings, run: view } = await run('reviseByPlan', { ...request, plan });
      if (!view) process.exitCode = EXIT.refused;
      await printResult({ ...view, findings }, [
        ...findings.map(findingLine),
        ...(view ? runLines(view) : ['The plan was refused.']),
      ]);
    });
}

export function addWork(kb: Command): void {
  addStarts(kb);
  kb.command('runs')
    .description('list the runs, or show one with its open steps')
    .argument('[run]', "a run's id or folder")
    .option('--limit <n>', 'how many of the latest to list', wholeNumber, 100)
    .action(async (id: string | undefined, { limit }: { limit: number }) => {
      if (id !== undefined) return await printRun(await run('readRun', await locateRun(id)));
      const { root } = await locate();
      const list = await run('listRuns', { root, limit });
      const damaged = list.damaged.map(({ message }) => message);
      for (const message of damaged) tell(message);
      const lines = list.runs.map((each) => [each.id, each.state, each.note].join('\t'));
      await printResult({ ...list, damaged }, lines);
    });
  withReviewer(kb.command('submit'))
    .description("hand in a worker's file; exit 1 with findings if it is refused")
    .argument('<run>', "a run's id or folder")
    .argument(
      '[file]',
      "the answer, or - for standard input; without it, the step's own output file",
    )
    .option('--step <name>', 'needed when several are open, or for an optional one')
    .option('--model <name>', 'the model that wrote it', filled)
    .option(
      '--profile <json>',
      "how it was run, where that is not the request's profile",
      jsonMapping,
    )
    .option('--check', 'only say what would be found, without using up an attempt')
    .action(async (id: string, file: string | undefined, flags: SubmitFlags) => {
      const { check, step, model, profile } = flags;
      const request = { ...(await locateRun(id)), file, step, model, profile };
      const submission = await run(check ? 'rehearseAnswer' : 'submitAnswer', request);
      if (!submission.accepted) process.exitCode = EXIT.refused;
      const findings = submission.findings.map(findingLine);
      await printResult(submission, [...findings, describeSubmission(submission, check)]);
    });
}

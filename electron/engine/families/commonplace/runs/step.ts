// A run is a list of steps, derived from what has been accepted so far. Each step asks for one file.

import {
  MAX_ATTEMPTS,
  type RunState,
  type StepState,
  type StepView,
} from '#shared/families/commonplace/runs.ts';
import type { Finding } from '#shared/findings.ts';
import { type MarkdownDocument, readMarkdown } from '../../../markdown/document.ts';
import type { Problem } from '../../../validation/problem.ts';
import { toFindings } from '../check.ts';
import type { Run } from './run.ts';
import type { Actor, Attempt } from './run-file.ts';

/** An answer that is being judged. Its bytes can be read at `attempt.file`, even if nothing is written. */
export interface SubmittedAnswer {
  text: string;
  bytes: Buffer;
  attempt: Attempt;
}

export interface AnswerCheck {
  /** Their ranges are in the text that was handed in. */
  findings: Finding[];
  /** What is to stand at the intended path. */
  stored?: string;
}

export interface Step
  extends Pick<StepView, 'name' | 'label' | 'help' | 'takes' | 'intended' | 'inputs' | 'contract'> {
  isOptional?: boolean;
  canSkip?: boolean;
  /** Its answer stays inside the run, so the operator may take it back. */
  isReopenable?: boolean;
  /** For an edit, the text that it starts from. */
  before?: string;
  /** For a closing, the hash of the candidate that it judges. */
  about?: string;
  template(): string;
  judge(submitted: SubmittedAnswer): AnswerCheck;
}

export interface RunProgress {
  steps: Step[];
  state: RunState;
  summary: string;
  /** The edited text, once it may be published. */
  candidate?: string;
}

export interface Workflow {
  progress(run: Run): RunProgress;
  /** Runs after each answer has been recorded, and before the run is saved. */
  afterAnswer?(run: Run, actor: Actor): Promise<void>;
}

export function stateOf(run: Run, { name, before }: Pick<Step, 'name' | 'before'>): StepState {
  const { accepted, instead, refused = [] } = run.record.answers[name] ?? {};
  if (instead) return instead;
  if (!accepted) return refused.length >= MAX_ATTEMPTS ? 'stopped' : 'open';
  if (before === undefined) return 'accepted';
  return run.textOf(accepted) === before ? 'no-change' : 'applied';
}

export function judgeText(
  text: string,
  problemsOf: (document: MarkdownDocument) => Problem[],
): AnswerCheck {
  const document = readMarkdown(text);
  return { findings: toFindings(document, text, problemsOf(document)) };
}

export const outputOf = (run: Run, step: string): string => run.pathOf(`outputs/${step}.md`);

/** Where a run stands while its last step is unanswered. */
export function waitingAt(run: Run, steps: Step[], step: Step): RunProgress {
  return stateOf(run, step) === 'stopped'
    ? { steps, state: 'stopped', summary: `${step.label} was refused ${MAX_ATTEMPTS} times.` }
    : { steps, state: 'open', summary: `Waiting for: ${step.label}.` };
}

export function commonInputs({ record: { capture, brief } }: Run): Step['inputs'] {
  return [
    { label: 'Note', path: capture.file },
    ...(brief ? [{ label: 'Brief', path: brief.file }] : []),
  ];
}

export function answerInput(run: Run, label: string, step: string): Step['inputs'] {
  const path = run.record.answers[step]?.accepted?.file;
  return path ? [{ label, path }] : [];
}

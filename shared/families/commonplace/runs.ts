// A run is one request for work on one note: reviews, a full pass or a revision.
import { z } from 'zod';
import type { FileFinding, Finding } from '../../findings.ts';
import type { TextRange } from '../../text.ts';
import type { Contract } from './reviews.ts';

export const MAX_ATTEMPTS = 3;

export const RUN_KINDS = ['review', 'full-pass', 'revision'] as const;
export type RunKind = (typeof RUN_KINDS)[number];

export const RUN_LABELS: Record<RunKind, string> = {
  review: 'Review',
  'full-pass': 'Full pass',
  revision: 'Revision',
};

/**
 * `ready` waits for the operator's approval. `handed-back` has left a pending packet. `outdated`
 * is unfinished, and its note has changed or gone since it began.
 */
export type RunState =
  'open' | 'stopped' | 'ready' | 'outdated' | 'done' | 'published' | 'handed-back' | 'abandoned';

export const isUnfinished = (state: RunState): boolean =>
  ['open', 'stopped', 'ready', 'outdated'].includes(state);

export type StepState =
  'open' | 'stopped' | 'accepted' | 'reused' | 'applied' | 'no-change' | 'skipped';

export interface Input {
  label: string;
  path: string;
}

export interface StepView {
  name: string;
  label: string;
  help: string;
  takes: 'review' | 'document' | 'edit' | 'proposals' | 'selection';
  state: StepState;
  isOptional: boolean;
  canSkip: boolean;
  canReopen: boolean;
  attemptsLeft: number;
  /** This file starts as the template, and is handed in unless another is named. */
  output: string;
  /** The answer is checked as though it stood at this path. */
  intended: string;
  inputs: Input[];
  contract?: Contract;
  /** The last attempt was refused for these. */
  refusal: FileFinding[];
  /** Its file no longer says what was accepted or approved. The change has no effect. */
  hasIgnoredEdits: boolean;
}

export interface RunSummary {
  id: string;
  kind: RunKind;
  note: string;
  startedAt: string;
  startedBy: string;
  state: RunState;
  /** Says where it stands, in a sentence. */
  summary: string;
}

export interface RunView extends RunSummary {
  folder: string;
  direction: string | null;
  /** Names the packet that a full pass has left. */
  packet: string | null;
  /** There is an edited text to compare with the note. */
  hasCandidate: boolean;
  steps: StepView[];
}

interface DamagedRun {
  id: string;
  /** Says why it cannot be read. */
  message: string;
  /** Its `run.json` is sound, and it has not ended. */
  canAbandon: boolean;
}

export interface RunList {
  runs: RunSummary[];
  damaged: DamagedRun[];
  hasMore: boolean;
}

/** An item is one of a pass's proposals. */
export interface Item {
  text: string;
  isChosen: boolean;
}

export interface StepTexts {
  /** Holds the accepted answer, or else the output file as it stands. */
  text: string;
  /** A worker has written to the output file. */
  isStarted: boolean;
  /** An edit starts from this text. */
  before?: string;
  inputs: (Input & { text: string })[];
  items: Item[];
  /** In a review, the result's schema lets a person choose among these. */
  choices: Record<'outcome' | 'attackOutcome' | 'level', string[]>;
  body: string;
}

export interface ReviewPreview {
  text: string;
  findings: Finding[];
  /** Says, for each finding, where its quotes are in the captured note. */
  marks: TextRange[][];
}

/** `from` is an entry's place in the plan's text, by which its comments and other keys follow it. */
const from = z.int().nonnegative().optional();

/** A person fills in this form for a revision plan. The plan's schema judges the values. */
export const planForm = z.strictObject({
  purpose: z.string(),
  defend: z.array(z.strictObject({ from, claim: z.string() })),
  passes: z.array(
    z.strictObject({ from, pass: z.string(), scope: z.string(), finding: z.string() }),
  ),
  stop: z.string().nullable(),
  body: z.string(),
});
export type PlanForm = z.infer<typeof planForm>;

export interface PlanChoices {
  /** They are in the order in which they may come. */
  passes: { name: string; description: string; answersFinding: boolean }[];
  /** A pass may answer one of these review results of the note. */
  results: Input[];
}

/** `obstacle` says why only the YAML can show this plan. */
export type PlanReading = { form: PlanForm; choices: PlanChoices } | { obstacle: string };

export interface Submission {
  accepted: boolean;
  findings: FileFinding[];
  /** Names the file that acceptance has stored in the knowledge base. */
  stored: string | null;
  attemptsLeft: number;
  run: RunView;
}

export interface Publication {
  note: string;
  start: string;
  candidate: string;
  /** Approves exactly this candidate, in exactly this context. */
  key: string;
  needsApproval: boolean;
  isPublished: boolean;
  /** These say why it cannot be published. */
  obstacles: string[];
  /** These other files of the knowledge base have changed since the run began. */
  changedFiles: string[];
}

export interface Published {
  note: string;
  /** It is false if the note had this text already. */
  written: boolean;
  packet: string | null;
  changedFiles: string[];
}

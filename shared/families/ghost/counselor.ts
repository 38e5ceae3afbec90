// Describes a GHOST counselor as the front ends show it.
import { addDays } from '../../days.ts';
import type { LoggedDecision } from '../../decisions.ts';
import type { Finding } from '../../findings.ts';
import type { ChangedFile, NamedDecision, Verification } from '../../signing.ts';

export const PERSONA_CLASSES = {
  composite: { status: 'composite', help: 'An invented subject, made from many sources' },
  simulated: { status: 'living', help: 'A living person who takes no part' },
  projection: { status: 'deceased', help: 'A person who has died' },
  official: { status: 'living', help: 'Published by the living subject' },
} as const;
export type PersonaClass = keyof typeof PERSONA_CLASSES;

/** A grade's index is the rung that it needs. */
export const GRADES = ['question', 'observation', 'recommendation'] as const;
export const RUNGS = ['Asks questions', 'Also makes observations', 'Also recommends'] as const;
export const ASSESSMENTS = ['right', 'partially-right', 'wrong', 'unknown'] as const;
export const TIERS = [
  'No tier',
  'Honest Simulation',
  'Governed Counsel',
  'Certified Official',
] as const;

export function tierName(tier: number): string {
  return tier === 0 ? TIERS[0] : `Tier ${tier}, ${TIERS[tier]}`;
}

export interface FiledRecord {
  key: number;
  revision: number;
  path: string;
}

export interface FiledFinding extends Finding {
  key: number;
  path: string;
}

export interface CorpusSource {
  id: string;
  title: string;
  facts: string[];
  copy: 'matches' | 'differs' | 'unavailable' | 'not-held';
}

export interface Trial {
  seed: string;
  required: string;
  result: string;
  note: string;
}

export interface Reliance extends FiledRecord {
  date: string;
  grade: string;
  text: string;
  action: string;
  outcome: string;
  outcomeDate: string;
  /** Names the rules that it breaks. */
  errors: string[];
  isAssessed: boolean;
}

export interface CalibrationEntry {
  date: string;
  counsel: string;
  assessment: string;
  magnitude: string;
  note: string;
}

export type Schedule =
  | { state: 'unscheduled' }
  /** `due` is the last day on which a review is in time. */
  | { state: 'in-time' | 'overdue'; due: string; intervalDays: number };

export function describeSchedule(schedule: Schedule): string {
  if (schedule.state === 'unscheduled') return 'Review unscheduled';
  return schedule.state === 'overdue'
    ? `Review overdue from ${addDays(schedule.due, 1)}`
    : `Next review by ${schedule.due}`;
}

export interface FailureClassState {
  id: string;
  title: string;
  /** There is no "passed": every class has a part that only a person can judge. */
  state: 'error' | 'warning' | 'needs-review' | 'not-applicable';
  personCheck: string;
}

export interface TierStanding {
  /** This is the highest tier that the records support, or 0. */
  supported: number;
  /** These keep it from the next tier. */
  blockers: string[];
  /** The supported tier and the next also ask for these, and no record shows them. */
  needsReview: string[];
}

export interface CounselorSummary extends FiledRecord {
  name: string;
  personaClass: string;
  rung: number | null;
  tier: TierStanding;
  signatures: { creation: Verification; manifest: Verification };
}

export interface CounselorView extends CounselorSummary {
  subject: string;
  subjectStatus: string;
  lens: string;
  budget: string;
  evidenceSources: string[];
  boundaries: string[];
  frame: { promise: string; isMade: boolean }[];
  manifest?: FiledRecord;
  creation?: FiledRecord & { date: string; operator: string; rationale: string };
  corpus: CorpusSource[];
  exclusions: string[];
  selfTest: Trial[];
  reliance: Reliance[];
  calibration: { record?: FiledRecord; schedule: Schedule; entries: CalibrationEntry[] };
  decisions: LoggedDecision[];
  failureClasses: FailureClassState[];
  findings: FiledFinding[];
  /** These records changed with no logged reason, and a reason would mend that. */
  unexplained: FiledRecord[];
}

export interface Invariant {
  number: number;
  title: string;
  /** It is null when the records cannot show it. */
  count: number | null;
  shouldBeZero: boolean;
  remark?: string;
  cases: { key: number; path: string; message: string }[];
}

export interface HealthReport {
  from: string | null;
  to: string | null;
  invariants: Invariant[];
  counselors: CounselorSummary[];
}

export interface Acknowledgement {
  id: string;
  sort: 'warning' | 'unknown' | 'person';
  /** Names the rule or failure class. */
  rule: string;
  text: string;
}

export interface Amendment {
  number: number;
  /** These are the differences since the last link. */
  changes: ChangedFile[];
  decisions: NamedDecision[];
  /** It is false when the last link covers everything already. */
  isNeeded: boolean;
}

/** An operator is shown this before signing. */
export interface SigningReview {
  subject: 'creation' | 'manifest';
  /** The documents' paths count from this folder. */
  root: string;
  /** Names who has to sign. Anybody may sign a manifest. */
  operator?: string;
  documents: { label: string; path: string; text: string; sha256: string }[];
  /** An item holds when it has no obstacles. */
  checklist: { label: string; obstacles: string[] }[];
  toAcknowledge: Acknowledgement[];
  hasUnwrittenEdits: boolean;
  /** It is there when signing would add an amendment to the chain. */
  amendment?: Amendment;
  /** Something is wrong with the chain, which a new creation signature could replace. */
  mayStartOver: boolean;
  /** Stands for all of the above, so that nothing else is signed. */
  seal: string;
}

export interface SignedBundle {
  files: string[];
  /** Checks the chain's signatures, in a POSIX shell. */
  command: string;
  /** The bundle holds what was signed, and so lacks these later changes. */
  hasChangedSince: boolean;
}

import { z } from 'zod';

export const STATUSES = [
  'draft',
  'accepted',
  'accepted_as_draft',
  'useful_needs_revision',
  'rejected',
  'superseded',
] as const;
export type Status = (typeof STATUSES)[number];

export const STATUS_LABELS: Record<Status, string> = {
  draft: 'No verdict',
  accepted: 'Accepted',
  accepted_as_draft: 'Accepted as draft',
  useful_needs_revision: 'Needs revision',
  rejected: 'Rejected',
  superseded: 'Superseded',
};

export function isStatus(value: unknown): value is Status {
  return STATUSES.includes(value as Status);
}

export function isAccepted(status: unknown): boolean {
  return status === 'accepted' || status === 'accepted_as_draft';
}

/**
 * Where a record's status comes from: a verdict given `here`; one given here on an answer or prompt
 * that has changed since (`stale`); the file it `arrived` in; or it has `none`.
 */
export const AUDIT_STATES = ['here', 'stale', 'arrived', 'none'] as const;
export type AuditState = (typeof AUDIT_STATES)[number];

export const AUDIT_LABELS: Record<AuditState, string> = {
  here: 'Audited here',
  stale: 'Changed since its verdict',
  arrived: 'Arrived with this status',
  none: 'Not audited',
};

export interface Intervention {
  type: string;
  description: string;
}

export interface Note {
  pointer: string;
  text: string;
}

/** What a record's review fields say. `status` is as written, so it may be no known status. */
export interface Review {
  status: string;
  reviewer: string;
  flags: string[];
  labels: string[];
  notes: Note[];
  interventions: Intervention[];
}

const phrase = z.string().trim().min(1);

export const reviewChange = z.strictObject({
  status: z.enum(STATUSES).optional(),
  flag: z.array(phrase).optional(),
  clear: z.array(phrase).optional(),
  addLabels: z.array(phrase).optional(),
  removeLabel: z.string().optional(),
  addNote: phrase.optional(),
  removeNote: z.string().optional(),
  addIntervention: z.strictObject({ type: phrase, description: phrase }).optional(),
  removeIntervention: z.int().nonnegative().optional(),
});
export type ReviewChange = z.infer<typeof reviewChange>;

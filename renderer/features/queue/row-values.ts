// The values in a row's standard columns, each with the term of a query that finds it.
import { termFor } from '#shared/query/parse.ts';
import type { CellValue, QueueRow } from '#shared/queue.ts';
import { AUDIT_LABELS, isStatus, STATUS_LABELS } from '#shared/review.ts';
import { countOf } from '#shared/wording.ts';
import { useSession } from '../../app/session.ts';

/** A value that the field does not list goes in quotes, or it might be taken for a slip. */
export function fieldValues(field: string, value: string, text = value): CellValue[] {
  if (value === '') return [];
  const { fields } = useSession.getState().catalogue;
  const listed = fields.find(({ name }) => name === field)?.values ?? [];
  const isQuoted = listed.length > 0 && !listed.includes(value);
  return [{ text, term: termFor(field, value, { isQuoted }) }];
}

export function statusValues({ status, isBlind, isDisputed }: QueueRow): CellValue[] {
  if (isBlind) return [{ text: 'Blind' }];
  if (isDisputed) return [{ text: 'Disagreement', term: 'is:disputed' }];
  return fieldValues('status', status, isStatus(status) ? STATUS_LABELS[status] : status);
}

export function auditValues({ audit, isBulk }: QueueRow): CellValue[] {
  if (audit === 'none') return [];
  if (audit !== 'here') return [{ text: AUDIT_LABELS[audit], term: `audit:${audit}` }];
  return isBulk
    ? [{ text: 'Given in bulk', term: 'is:bulk' }]
    : [{ text: AUDIT_LABELS.here, term: 'is:read' }];
}

export const reviewerValues = ({ audit, reviewer }: QueueRow): CellValue[] =>
  audit === 'none' ? [] : fieldValues('reviewer', reviewer);

export const evidenceValues = ({ evidence }: QueueRow): CellValue[] =>
  evidence === 0 ? [] : [{ text: countOf(evidence, 'match', 'matches'), term: 'has:evidence' }];

export const flagValues = ({ flags }: QueueRow): CellValue[] =>
  flags === 0 ? [] : [{ text: countOf(flags, 'flag'), term: 'has:flag' }];

export function findingValues({ conflicted, missing, errors, warnings }: QueueRow): CellValue[] {
  return [
    conflicted && { text: 'Conflict', term: 'is:conflicted' },
    missing && { text: 'Gone', term: 'is:missing' },
    errors > 0 && { text: countOf(errors, 'error'), term: 'has:error' },
    warnings > 0 && { text: countOf(warnings, 'warning'), term: 'has:warning' },
  ].filter((value) => value !== false);
}

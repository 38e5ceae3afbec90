// What a record's status rests on, and whether it still describes the record.
import { canonicalJson, parseExact } from '#shared/json/exact.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { type AuditState, isAccepted, type Review } from '#shared/review.ts';
import { hashText } from '../files/encoding.ts';
import type { FollowRef } from '../validation/rule.ts';
import type { Reading } from './reading.ts';

const SHORT_HASH = 16;

export interface Standing {
  /** The log entry of the latest verdict given here. */
  verdict?: JsonObject;
  /** For a status that came with the file: a hash of who gave which, then one of what it was about. */
  arrival: string | null;
  /** The text has just been read from its source, so it may bring a new status. */
  isFromSource?: boolean;
}

/** A hash of what a verdict is about: the record without its review fields, and its prompt. */
export function judgedHash({ kind, text, value }: Reading, follow: FollowRef): string {
  const members = Object.entries(parseExact(text, value) as JsonObject);
  const answer = Object.fromEntries(
    members.filter(([key]) => !kind.review?.reviewKeys.includes(key)),
  );
  return hashText(canonicalJson([answer, kind.review?.prompt(value, follow) ?? null]));
}

const shortHash = (parts: unknown[]): string =>
  hashText(JSON.stringify(parts)).slice(0, SHORT_HASH);

export function assess(
  reading: Reading,
  review: Review,
  standing: Standing,
  follow: FollowRef,
): { audit: AuditState; arrival: string | null } {
  const giver = shortHash([review.status, review.reviewer]);
  const kept =
    standing.isFromSource && !standing.arrival?.startsWith(giver) ? null : standing.arrival;
  if (review.status === 'draft') return { audit: 'none', arrival: kept };

  const judged = judgedHash(reading, follow);
  const { verdict } = standing;
  if (verdict && verdict.judged !== judged) return { audit: 'stale', arrival: kept };
  if (verdict)
    return { audit: verdict.status === review.status ? 'here' : 'arrived', arrival: kept };

  // With the flags, so that clearing one does not turn somebody else's acceptance into gold.
  const subject = shortHash([judged, isAccepted(review.status) ? review.flags : []]);
  // A status cannot be bound until its prompt has been seen.
  const hasPrompt = reading.kind.review?.prompt(reading.value, follow) !== undefined;
  const arrival = kept ?? (hasPrompt ? giver + subject : null);
  return { audit: arrival === null || arrival.endsWith(subject) ? 'arrived' : 'stale', arrival };
}

/** Whether a text claims acceptance for the very answer that a verdict given here turned down. */
export function overrules(
  reading: Reading,
  verdict: JsonObject | undefined,
  follow: FollowRef,
): boolean {
  const claimsAcceptance = isAccepted(reading.kind.review?.read(reading.value).status);
  return (
    claimsAcceptance &&
    verdict !== undefined &&
    !isAccepted(verdict.status) &&
    verdict.judged === judgedHash(reading, follow)
  );
}

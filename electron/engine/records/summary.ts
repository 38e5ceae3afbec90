// Derives what the store keeps about a record's latest revision.
import { isError } from '#shared/findings.ts';
import { canonicalJson, parseExact } from '#shared/json/exact.ts';
import { valueAt } from '#shared/json/pointer.ts';
import { asText, type JsonObject } from '#shared/json/value.ts';
import type { AuditState, Review } from '#shared/review.ts';
import { shorten } from '#shared/wording.ts';
import { hashText } from '../files/encoding.ts';
import type { Summary } from '../store/records.ts';
import type { Problem } from '../validation/problem.ts';
import type { FollowRef } from '../validation/rule.ts';
import { isUnreadable, problemsOf, type Reading } from './reading.ts';
import type { StoredLinks } from './stored-links.ts';

const CELL_LENGTH = 160;
const PROMPT_HASH_LENGTH = 16;

/** What a record's status rests on. */
export interface Standing {
  /** The log entry of the latest verdict given here. */
  verdict?: JsonObject;
  /** Null until the record's prompt has been seen. */
  arrivalPrompt: string | null;
}

/** A hash of what a verdict is about: the record without its review fields, and its prompt. */
export function judgedHash({ kind, text, value }: Reading, follow: FollowRef): string {
  const members = Object.entries(parseExact(text, value) as JsonObject);
  const answer = Object.fromEntries(
    members.filter(([key]) => !kind.review?.reviewKeys.includes(key)),
  );
  return hashText(canonicalJson([answer, kind.review?.prompt(value, follow) ?? null]));
}

function auditState(
  reading: Reading,
  review: Review,
  verdict: JsonObject | undefined,
  promptChanged: boolean,
  follow: FollowRef,
): AuditState {
  if (review.status === 'draft') return 'none';
  if (!verdict) return promptChanged ? 'stale' : 'arrived';
  if (verdict.judged !== judgedHash(reading, follow)) return 'stale';
  return verdict.status === review.status ? 'here' : 'arrived';
}

function tagsOf(review: Review | undefined, problems: Problem[]): Summary['tags'] {
  const values = {
    rule: problems.map(({ rule }) => rule),
    flag: review?.flags ?? [],
    label: review?.labels ?? [],
    intervention: review?.interventions.map(({ type }) => type) ?? [],
  };
  return Object.entries(values).flatMap(([name, list]) =>
    [...new Set(list)].map((value): [string, string] => [name, value]),
  );
}

const cell = (value: unknown): string => shorten(asText(value), CELL_LENGTH).toWellFormed();

export function summarise(reading: Reading, links: StoredLinks, standing: Standing): Summary {
  const { kind, value, ownId } = reading;
  const problems = problemsOf(reading, links.follow);
  const errors = problems.filter(isError).length;
  const review = kind.review?.read(value);
  const prompt = kind.review?.prompt(value, links.follow);
  const promptHash = prompt === undefined ? null : hashText(prompt).slice(0, PROMPT_HASH_LENGTH);
  const arrivalPrompt = standing.arrivalPrompt ?? promptHash;

  return {
    ownId,
    kind: kind.name,
    status: cell(review?.status ?? (kind.statusPointer && valueAt(value, kind.statusPointer))),
    audit: review
      ? auditState(reading, review, standing.verdict, promptHash !== arrivalPrompt, links.follow)
      : 'none',
    reviewer: cell(review?.reviewer),
    errors,
    warnings: problems.length - errors,
    flags: review?.flags.length ?? 0,
    excerpt: cell(isUnreadable(reading) ? problems[0]?.message : kind.excerpt(value)),
    columns: kind.columns.map(({ pointer }) => cell(valueAt(value, pointer))),
    arrivalPrompt,
    tags: tagsOf(review, problems),
    refs: kind.refs(value).flatMap(({ role, target }) => {
      const { path } = links.resolve(target);
      return path === undefined ? [] : [{ role, path }];
    }),
    searchText: `${ownId ?? ''}\n${isUnreadable(reading) ? reading.text : kind.searchText(value)}`,
  };
}

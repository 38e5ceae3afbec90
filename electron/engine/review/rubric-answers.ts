// The answers to rubric questions that stand on a record, as they follow from its entries alone. No
// rubric plays a part, so editing one changes none of them.

import type { Json } from '#shared/json/value.ts';
import {
  type AnswerRole,
  type Asked,
  isAskedAlike,
  isFrom,
  resolvedAnswer,
  type ShownAnswer,
} from '#shared/rubrics/answers.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import { personOf } from '#shared/team.ts';
import { askableIn } from '../rubrics/askable.ts';
import type { ReviewContext } from './context.ts';
import { isForOneRow, type NewEntry, ofType, type StoredEntry } from './entry.ts';

type AnswerEntry = StoredEntry<'rubric-answer'> & { isRetracted?: boolean };

/** Says whose answer it is. `name` is the author's, unless a judge answers. */
export interface Answerer {
  role: AnswerRole;
  name: string;
  isBlind?: boolean;
  column?: string;
}

/**
 * An answer is about a prompt and what the model wrote. It outlasts a new column, a mask and a
 * correction, which a verdict may not.
 */
function versionOf({ kind, binding }: ReviewContext): string {
  return kind.training?.isPair ? binding.judged : binding.pair || binding.judged;
}

function roleOf({ judge, isRuling }: AnswerEntry): AnswerRole {
  if (judge !== undefined) return 'judge';
  return isRuling ? 'ruling' : 'person';
}

/** A later entry takes the place of an earlier one in the same slot. One ruling replaces another. */
function slotOf(entry: AnswerEntry): string {
  const { asked, version, judge, reviewer, isRuling } = entry;
  const who = isRuling ? '' : personOf(judge ?? reviewer);
  return JSON.stringify([asked.question, asked.type, asked.scale, version, roleOf(entry), who]);
}

/** Copies of a row share their answers, except where a column has given each its own. */
function latestIn(slot: AnswerEntry[], key: number): AnswerEntry | undefined {
  // A shared entry comes to have this key when the copy that it was made on is removed.
  const isOwn = slot.some(isForOneRow) ? isForOneRow : (each: AnswerEntry) => each.key === key;
  const hasOwn = slot.some(isOwn);
  return slot.findLast((each) => !hasOwn || isOwn(each) || each.column === undefined);
}

function entriesInForce(context: ReviewContext): AnswerEntry[] {
  const all: AnswerEntry[] = ofType(context.entries, 'rubric-answer');
  return all.filter(({ isRetracted }) => !isRetracted);
}

function standingEntries(context: ReviewContext): AnswerEntry[] {
  return [...Map.groupBy(entriesInForce(context), slotOf).values()]
    .flatMap((slot) => latestIn(slot, context.record.key) ?? [])
    .filter(({ value }) => value !== null)
    .sort((a, b) => a.clock - b.clock);
}

function toAnswer(entry: AnswerEntry): ShownAnswer {
  const { asked, judge, reviewer, value, at, column, isBlind = false } = entry;
  return { ...asked, role: roleOf(entry), name: judge ?? reviewer, value, isBlind, at, column };
}

/** They are in the order in which they were given. */
export function standingAnswers(context: ReviewContext): ShownAnswer[] {
  const version = versionOf(context);
  const record = askableIn(context);
  return standingEntries(context)
    .filter((entry) => entry.version === version)
    .map(toAnswer)
    .map((each) => ({ ...each, value: typeOf(each).refit?.(each.value, record) ?? each.value }));
}

/** These were given before the prompt or the model's answer changed, and count for nothing now. */
export function answersOnOtherVersions(context: ReviewContext): ShownAnswer[] {
  const version = versionOf(context);
  return standingEntries(context)
    .filter((entry) => entry.version !== version)
    .map(toAnswer);
}

/** Makes the test of whether a column gave an entry, as this answerer's answer to the question. */
function isFromColumn(
  context: ReviewContext,
  asked: Asked,
  answerer: Answerer,
): (entry: AnswerEntry) => boolean {
  const version = versionOf(context);
  return (entry) =>
    entry.column !== undefined &&
    entry.version === version &&
    isAskedAlike(entry.asked, asked) &&
    isFrom(toAnswer(entry), answerer);
}

/** Gives the entry of somebody's standing answer, if that was taken from a column. */
export function columnAnswerOf(
  context: ReviewContext,
  asked: Asked,
  answerer: Answerer,
): AnswerEntry | undefined {
  return standingEntries(context).find(isFromColumn(context, asked, answerer));
}

/**
 * Only the first copy that a column answers for shares its entry, which thus follows the row to
 * another file. If all did, each of thousands of copies would have to read the entries of all.
 */
function isLaterCopy(context: ReviewContext, asked: Asked, answerer: Answerer): boolean {
  const { store, record } = context;
  // A row takes the place of a copy that has gone from its file.
  const isOfCopy = ({ key }: AnswerEntry): boolean =>
    key !== null && key !== record.key && !!(record.missing || !store.records.get(key).missing);
  return entriesInForce(context)
    .filter(isFromColumn(context, asked, answerer))
    .some((entry) => isForOneRow(entry) || isOfCopy(entry));
}

/** Gives the entry for an answer, unless that stands already. Null takes an answer back. */
export function answerEntries(
  context: ReviewContext,
  asked: Asked,
  value: Json,
  answerer: Answerer,
): NewEntry<'rubric-answer'>[] {
  const { role, name, isBlind, column } = answerer;
  const standing = standingAnswers(context).find(
    (each) => isAskedAlike(each, asked) && isFrom(each, answerer),
  );
  const isOwnRow = (entry: AnswerEntry): boolean =>
    entry.key === context.record.key && entry.at === standing?.at && entry.column === column;
  // A row needs its own entry from a column, or a later copy's answer would take the place of this one.
  const isFromCopy = column !== undefined && !!standing && !standingEntries(context).some(isOwnRow);
  if (JSON.stringify(standing?.value ?? null) === JSON.stringify(value) && !isFromCopy) return [];
  return [
    {
      type: 'rubric-answer',
      version: versionOf(context),
      asked,
      value,
      judge: role === 'judge' ? name : undefined,
      isRuling: role === 'ruling' || undefined,
      isBlind: isBlind || undefined,
      column,
      isForOneRow: (column !== undefined && isLaterCopy(context, asked, answerer)) || undefined,
    },
  ];
}

/** Stores what queries, charts and exports know of a record's answers. */
export function storeAnswers(context: ReviewContext): void {
  if (!context.entries.some(({ type }) => type === 'rubric-answer')) return;
  const answers = standingAnswers(context);
  const byQuestion = Map.groupBy(answers, ({ question, type, scale }) =>
    JSON.stringify([question, type, scale]),
  );
  const resolved = [...byQuestion.values()].flatMap((alike) => {
    const value = resolvedAnswer(alike);
    return alike[0] && value !== undefined ? { ...alike[0], value } : [];
  });
  context.store.rubricAnswers.replace(context.record.key, answers, resolved);
}

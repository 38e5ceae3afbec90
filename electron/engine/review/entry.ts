// An entry is one thing that somebody has said of a record. Entries are only ever added, and a
// record's review is a function of their set, so the order in which they arrive plays no part.

import { z } from 'zod';
import { OUTCOMES } from '#shared/alternatives.ts';
import { hiddenTextInput } from '#shared/evidence.ts';
import { isTurnedDown, STATUSES } from '#shared/review.ts';
import { QUESTION_TYPES } from '#shared/rubrics/question-types/index.ts';

/** The subject of the entries that are about no one record. */
export const WORKSPACE_SUBJECT = 'workspace';

const name = z.string().min(1);
const digest = z.string();

/** The limit leaves room to count on from. */
export const clock = z
  .int()
  .min(0)
  .max(2 ** 52);

export const authored = {
  reviewer: name,
  at: z.iso.datetime(),
  /** It counts milliseconds, but is always past every entry that its author had seen. */
  clock,
};

/** `subject` finds the record. Its `id` chooses among several that have the same subject. */
const about = { subject: digest, record: z.object({ id: z.string() }) };

const authoredAbout = { ...authored, ...about };

const fileVerdict = z.object({
  status: z.string(),
  reviewer: z.string(),
  flags: z.array(z.string()),
  isBulk: z.boolean().optional(),
});

const verdict = z.object({
  type: z.literal('verdict'),
  ...authoredAbout,
  judged: digest,
  answer: digest,
  /** Only an objection has it, so that other records with this prompt and answer can find it. */
  pair: digest.optional(),
  /** Null says nothing, and `draft` withdraws. */
  status: z.enum(STATUSES).nullable(),
  flags: z.array(z.string()).nullable(),
  /** The ids of the judgments that it was given in view of, and takes the place of. */
  replaces: z.array(z.string()),
  /** What the source file said at the time. An undo returns to it, even after a write-back. */
  onFile: fileVerdict.optional(),
  isRuling: z.boolean().optional(),
  isBulk: z.boolean().optional(),
  isBlind: z.boolean().optional(),
  /** Stands for the masks that reviewers had set at the time, if there were any. */
  masks: digest.optional(),
  /** Stands for the correction that the answer had at the time, if it had one. */
  correction: digest.optional(),
});

/** Takes a verdict, a correction or a rubric's answer back as though never given, or puts it in force again. */
const retraction = z.object({
  type: z.literal('retraction'),
  ...authoredAbout,
  verdict: z.string(),
  isRetracted: z.boolean(),
  /** What it takes back is for one row. */
  isForOneRow: z.boolean().optional(),
});

export const remarkFields = {
  field: z.enum(['note', 'label', 'intervention']),
  text: name,
  /** How many with the same text stand before it. */
  repeat: z.int().min(1).optional(),
  isPresent: z.boolean(),
  /** An undo takes back only its author's, and leaves the same from anybody else. */
  isOnlyOwn: z.boolean().optional(),
};

const remark = z.object({
  type: z.literal('remark'),
  ...authoredAbout,
  answer: digest,
  ...remarkFields,
  /** Taking a note away, or bringing it back, does not make it one's own. */
  writtenBy: z.object({ author: z.string().optional(), at: z.string().optional() }).optional(),
});

const dismissal = z.object({
  type: z.literal('dismissal'),
  ...authoredAbout,
  match: name,
  isDismissed: z.boolean(),
});

const mask = z.object({
  type: z.literal('mask'),
  ...authoredAbout,
  /** Names an assistant turn by its words. */
  turn: name,
  /** Null leaves it to the row again. */
  isMasked: z.boolean().nullable(),
  /** Stands for the turn with all before it, so that another form of the row can find the mask. */
  pair: digest.optional(),
});

const correction = z.object({
  type: z.literal('correction'),
  ...authoredAbout,
  /** Stands for the answer that the model wrote. */
  answer: digest,
  /** A correction objects to that answer, so other records with it must be able to find this. */
  pair: digest.optional(),
  /** Null withdraws the correction. */
  text: z.string().nullable(),
});

const rubricAnswer = z
  .object({
    type: z.literal('rubric-answer'),
    ...authoredAbout,
    /** Stands for the prompt and for what the model wrote. */
    version: digest,
    asked: z.object({ question: name, type: name, scale: z.string() }),
    /** Null takes the answer back. */
    value: z.json(),
    /** It is this judge's answer, which the author has only entered. */
    judge: name.optional(),
    /** It was taken from this column. */
    column: name.optional(),
    /** A copy of this row already had its answer from a column, so this one is not shared. */
    isForOneRow: z.boolean().optional(),
    isRuling: z.boolean().optional(),
    isBlind: z.boolean().optional(),
  })
  .refine(({ asked, value }) =>
    QUESTION_TYPES.some(
      (type) => type.name === asked.type && type.stored.nullable().safeParse(value).success,
    ),
  );

const repairedVersion = z.object({ content: digest, answer: digest });

const repair = z.object({
  type: z.literal('repair'),
  ...authoredAbout,
  before: repairedVersion,
  after: repairedVersion,
  /** The id of the record's repair before this one. */
  follows: z.string().optional(),
  /** Which of the rows with this subject it is, counting from 0. */
  copy: z.int().min(1).optional(),
  text: z.string(),
});

const assignment = z.object({
  type: z.literal('assignment'),
  ...authoredAbout,
  judged: digest,
  to: z.array(name),
  isBlind: z.boolean(),
});

/** Of two answers, `record` is the one whose `judged` sorts first. */
const pick = z.object({
  type: z.literal('pick'),
  ...authoredAbout,
  judged: digest,
  other: z.object({ id: z.string(), subject: digest }),
  otherJudged: digest,
  outcome: z.enum(OUTCOMES).nullable(),
});

/** The user has chosen the verdict that the file once had over the one that it has now. */
const keptVerdict = z.object({
  type: z.literal('kept'),
  ...authoredAbout,
  judged: digest,
  kept: fileVerdict,
  over: fileVerdict,
});

// The next two have no author and no time, so every workspace that sees the same makes the same.
// They can only hold a record back, which is why anybody's file may carry them.

/** A source file has said this of the record, and may no longer say it. */
const filed = z.object({
  type: z.literal('filed'),
  ...about,
  judged: digest,
  answer: digest,
  pair: digest.optional(),
  said: fileVerdict,
});

/** What was said under the subject `from` is about this subject too. */
const move = z.object({
  type: z.literal('move'),
  subject: digest,
  from: digest,
  /** The record's text is the same, and its answer now reads otherwise, as when a picture changes. */
  answers: z.object({ before: digest, after: digest }).optional(),
});

const hiddenText = z.object({
  type: z.literal('hidden-text'),
  ...authored,
  subject: z.literal(WORKSPACE_SUBJECT),
  /** It is the same wherever the same text is marked in the same way. */
  mark: digest,
  /** Null takes the mark away. */
  hidden: hiddenTextInput.nullable(),
});

const systemPrompts = z.object({
  type: z.literal('system-prompts'),
  ...authored,
  subject: z.literal(WORKSPACE_SUBJECT),
  areHidden: z.boolean(),
});

export const entry = z.discriminatedUnion('type', [
  verdict,
  retraction,
  remark,
  dismissal,
  mask,
  correction,
  rubricAnswer,
  repair,
  assignment,
  pick,
  keptVerdict,
  filed,
  move,
  hiddenText,
  systemPrompts,
]);

export type Entry = z.infer<typeof entry>;
export type EntryType = Entry['type'];
export type FileVerdict = z.infer<typeof fileVerdict>;

/** An entry with what this workspace knows of it. */
export type StoredEntry<Type extends EntryType = EntryType> = Extract<Entry, { type: Type }> & {
  id: string;
  isOurs: boolean;
  /** The record that it was made on, or first found. */
  key: number | null;
  otherKey: number | null;
};
export type Verdict = StoredEntry<'verdict'> & { isRetracted?: boolean };
export type Remark = StoredEntry<'remark'>;
export type Repair = StoredEntry<'repair'>;

type RecordEntryType = Exclude<EntryType, 'filed' | 'move' | 'hidden-text' | 'system-prompts'>;

/** What a person says of a record, before it has its author, its time and its record. */
export type NewEntry<Type extends RecordEntryType = RecordEntryType> = Type extends unknown
  ? Omit<Extract<Entry, { type: Type }>, keyof typeof authored | keyof typeof about> & {
      otherKey?: number | null;
    }
  : never;

export function ofType<Type extends EntryType>(
  entries: StoredEntry[],
  type: Type,
): StoredEntry<Type>[] {
  return entries.filter((each): each is StoredEntry & StoredEntry<Type> => each.type === type);
}

/**
 * Such an entry is about one row, even where several rows have the same prompt and answer. The
 * store's column `only_for` follows the same rule, so a change to it needs a migration.
 */
export const isForOneRow = (said: { type: EntryType; isForOneRow?: boolean }): boolean =>
  said.type === 'assignment' || said.type === 'pick' || said.isForOneRow === true;

/** Keeps the last of the entries that have one name. `entries` are in order, and so is the result. */
export function latestBy<Item>(entries: Item[], nameOf: (item: Item) => string): Item[] {
  if (entries.length < 2) return entries;
  const last = new Set(new Map(entries.map((each) => [nameOf(each), each])).values());
  return entries.filter((each) => last.has(each));
}

/** Tells whether it gives a status, and does not merely withdraw one or set flags. */
export const isDecisive = ({ status }: { status: string | null }): boolean =>
  status !== null && status !== 'draft';

/** Tells whether it is said against a record. A flag that only states a fact is not. */
export function isObjection(
  { status, flags }: { status: string | null; flags: string[] | null },
  flagsAreFacts = false,
): boolean {
  return isTurnedDown(status) || (!flagsAreFacts && (flags?.length ?? 0) > 0);
}

/** An objection, a correction or a mask names the prompt and answer that must not be taught. */
export const isAgainstAnswer = (entry: Entry): boolean => 'pair' in entry && Boolean(entry.pair);

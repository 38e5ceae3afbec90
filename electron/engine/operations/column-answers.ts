// Takes a column of the records as one person's or one judge's answers to a rubric's question.
import { refuse } from '#shared/errors.ts';
import type { Json } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import type { BulkReport } from '#shared/queues.ts';
import { askedAs } from '#shared/rubrics/answers.ts';
import type { AnswerColumn, ColumnAnswers } from '#shared/rubrics/column-answers.ts';
import type { Question } from '#shared/rubrics/rubric.ts';
import { likelyMeant, listOf, quote } from '#shared/wording.ts';
import { RecordGroups } from '../export/record-groups.ts';
import type { Job } from '../job.ts';
import { kindOf } from '../records/kinds.ts';
import { keyNamed, ownValuesIn, RecordValues } from '../records/values.ts';
import { ReviewContext } from '../review/context.ts';
import { currentContext } from '../review/refresh.ts';
import { type Answerer, answerEntries, columnAnswerOf } from '../review/rubric-answers.ts';
import {
  canBeAsked,
  inBrief,
  isNoAnswer,
  questionNamed,
  readAnswer,
} from '../rubrics/answering.ts';
import { type Cell, ColumnCells } from '../rubrics/column-cells.ts';
import type { Workspace } from '../workspace.ts';
import { type BulkAction, keysOf, runBulk } from './bulk.ts';
import { inWorkspace } from './handler.ts';
import { whenRubricsAreReady } from './rubrics.ts';
import { lockSources } from './source-lock.ts';
import { commitStep } from './write.ts';

const LISTED_VALUES = 20;
const LISTED_KEYS = 30;

interface ReadColumn {
  /** It is spelt as the records have it. */
  column: string;
  cells: ColumnCells;
  /** Has each record that the question is asked of. */
  byKey: Map<number, Cell>;
}

function refuseAsAbsent(column: string, keys: string[]): never {
  const likely = likelyMeant(column, keys);
  const advice = likely
    ? `Did you mean ${quote(likely)}?`
    : `The first has ${listOf(keys.slice(0, LISTED_KEYS).map(quote))}.`;
  return refuse(`None of these records has the key ${quote(column)}. ${advice}`);
}

/** What a ranking takes depends on the record, so the targets are tried on one. */
function checkTargets(context: ReviewContext, question: Question, map: ColumnAnswers['map']): void {
  for (const [, to] of map ?? []) if (!isNoAnswer(to)) readAnswer(context, question, to);
}

/** Every cell is read before anything is stored, so that a slip in the request changes nothing. */
async function readColumn(
  workspace: Workspace,
  question: Question,
  request: AnswerColumn & Pick<ColumnAnswers, 'map'>,
  job: Job,
): Promise<ReadColumn> {
  const { store } = workspace;
  const keys = await keysOf(workspace, request, job);
  const asked = await whenRubricsAreReady(
    workspace,
    job,
    () => new Set(store.lists.keys(workspace.rubrics.whereAsked(question))),
  );
  const values = new RecordValues(store);
  const cells = new ColumnCells(question, request.map ?? []);
  const byKey = new Map<number, Cell>();
  let column: string | undefined;
  for (const { key, kind, text } of store.readings.latest(keys)) {
    if (job.isDue)
      await job.yieldAndReport({ label: 'Reading', done: byKey.size, total: keys.length });
    if (!kindOf(store, { kind }).review) continue;
    const context = new ReviewContext(store, store.records.get(key));
    if (!asked.has(key) || !canBeAsked(context, question)) {
      cells.counts.notAsked += 1;
      continue;
    }
    const all = values.of(key, ownValuesIn(text));
    const name = keyNamed(all, request.column);
    column ??= name;
    byKey.set(key, cells.read(context, name === undefined ? undefined : all[name]));
  }
  const [firstKey] = byKey.keys();
  if (firstKey === undefined)
    refuse(`${quote(question.id)} is asked of none of the selected records.`);
  if (column === undefined) refuseAsAbsent(request.column, Object.keys(values.of(firstKey)));
  checkTargets(new ReviewContext(store, store.records.get(firstKey)), question, request.map);
  return { column, cells, byKey };
}

/** Gives the answer to enter, null to withdraw the one that stands, or nothing to leave it. */
function answerFor(
  context: ReviewContext,
  cell: Cell,
  question: Question,
  answerer: Answerer,
): Json | undefined {
  if (cell.state === 'answer') return cell.value;
  const earlier = columnAnswerOf(context, askedAs(question), answerer);
  if (!earlier) return undefined;
  if (cell.state === 'empty') return null;
  // Another column may have answered for the records that lack this one.
  if (earlier.column !== answerer.column) return undefined;
  // A value that does not fit takes nothing away, but the row must not get the answer of its copy.
  return cell.state === 'absent' || earlier.key !== context.record.key ? null : undefined;
}

/** Makes the function that gives each record its cell's answer. The undo step is the author's. */
function answering(
  workspace: Workspace,
  { byKey }: ReadColumn,
  question: Question,
  { answerer, author, source }: { answerer: Answerer; author: string; source: string },
): BulkAction['apply'] {
  const asked = askedAs(question);
  const enteredBy = answerer.role === 'judge' ? author : answerer.name;
  return (record, batch) => {
    const stamp = workspace.stamp(author);
    const context = currentContext(workspace.store, record, stamp.at);
    const cell = byKey.get(record.key);
    const value = cell && answerFor(context, cell, question, answerer);
    if (value === undefined) return false;
    const said = answerEntries(context, asked, value, answerer);
    if (said.length === 0) return false;
    const entries = context.enter(said, { ...stamp, author: enteredBy });
    const reason = `${inBrief(question, value)} · ${source}`;
    commitStep(workspace, context, {
      cause: { ...stamp, action: 'review', reason },
      entries,
      batch,
    });
    return true;
  };
}

/** The rows without an answer come last, so that each can give up what it has got from a copy. */
function keysInOrder({ byKey }: ReadColumn): number[] {
  const { answer = [], none = [] } = Object.groupBy(byKey.keys(), (key) =>
    byKey.get(key)?.state === 'answer' ? 'answer' : 'none',
  );
  return [...answer, ...none];
}

function unreadableRecords(
  { store, namedLists }: Workspace,
  { byKey }: ReadColumn,
  { id }: Question,
): BulkReport['refused'] {
  const groups = new RecordGroups();
  const listNames = new Map<string, string>();
  for (const [key, cell] of byKey) {
    if (cell.state !== 'unreadable') continue;
    const text = `The value is no answer to ${quote(id)}. Give ${cell.allowed}.`;
    const code = memoised(listNames, text, () => `unreadable-${listNames.size + 1}`);
    groups.add({ code, text }, store.records.get(key), quote(cell.text));
  }
  return groups
    .publish(namedLists)
    .map(({ text, code: _, ...rest }) => ({ reason: text, ...rest }));
}

export const columnAnswerHandlers = inWorkspace({
  async previewColumnAnswers(workspace, request, { job }) {
    const question = questionNamed(workspace.rubrics, request.question);
    const { cells } = await readColumn(workspace, question, request, job);
    const all = [cells.values({ fit: false }), cells.values({ fit: true })];
    const values = all.flatMap((each) => each.slice(0, LISTED_VALUES));
    return { ...cells.counts, values, omitted: all.flat().length - values.length };
  },

  async takeColumnAnswers(workspace, request, caller) {
    const question = questionNamed(workspace.rubrics, request.question);
    // An import in between would have a new answer rated by the cell of the old one.
    using _lock = await lockSources(workspace, caller.job);
    const read = await readColumn(workspace, question, request, caller.job);
    const { column, cells } = read;
    const { role, name } = request.answerer;
    const who = { person: name, ruling: `${name}, as a ruling`, judge: `the judge ${name}` }[role];
    const summary = `${question.label}, by ${who}, from ${column}`;
    const apply = answering(workspace, read, question, {
      answerer: { role, name, column },
      author: caller.author,
      source: `By ${who}, from ${column}`,
    });
    const details = { query: request.selection.query, map: request.map ?? [] };
    const action = { summary, details, keys: keysInOrder(read), apply };
    return {
      ...(await runBulk(workspace, action, caller)),
      ...cells.counts,
      refused: unreadableRecords(workspace, read, question),
      unreadableValues: cells.values({ fit: false }).slice(0, LISTED_VALUES),
    };
  },
});

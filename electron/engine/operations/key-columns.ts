// The records' own and attached keys, and the answers to rubric questions, as columns of a list.
import { explicitComparison } from '#shared/query/compare.ts';
import { parseQuery, type Query } from '#shared/query/parse.ts';
import { isPath, stepsOf } from '#shared/query/path.ts';
import type { QueueRow, Selection } from '#shared/queue.ts';
import { askedAs, describeAnswer, NO_MAJORITY } from '#shared/rubrics/answers.ts';
import { type Question, questionOfColumn } from '#shared/rubrics/rubric.ts';
import { quote, shorten } from '#shared/wording.ts';
import { asWritten } from '../conversation/values.ts';
import { kindOf } from '../records/kinds.ts';
import { ownValuesIn, RecordValues, valuesAtTypedPath } from '../records/values.ts';
import { questionsOf } from '../rubrics/applying.ts';
import { rubricsOf } from '../rubrics/stored-rubrics.ts';
import { readingOfSort } from '../store/readings.ts';
import type { Store } from '../store/store.ts';
import { needsOfList, someKeysOf, sortReadingOf } from './browse.ts';
import { inWorkspace } from './handler.ts';
import { readFor, whenReady } from './readings.ts';
import { whenRubricsAreReady } from './rubrics.ts';

const CELL_LENGTH = 160;

function answerCell({ rubricAnswers }: Store, key: number, question: Question): string {
  const asked = askedAs(question);
  const value = rubricAnswers.resolvedTo(key, asked);
  if (value !== undefined) return describeAnswer({ ...asked, value });
  return rubricAnswers.isAnsweredByPerson(key, asked) ? NO_MAJORITY : '';
}

/** Review fields, attached columns and answers may hold others' judgments, so a blind reviewer gets none. */
export function withValues(store: Store, rows: QueueRow[], paths: string[] = []): QueueRow[] {
  if (paths.length === 0) return rows;
  const values = new RecordValues(store);
  const { questions } = rubricsOf(store);
  return rows.map((row) => {
    const own = values.ownOf(row.key);
    const reviewKeys = kindOf(store, row).review?.reviewKeys ?? [];
    const shown = row.isBlind
      ? Object.fromEntries(Object.entries(own).filter(([key]) => !reviewKeys.includes(key)))
      : values.of(row.key, own);
    const cellAt = (path: string): string => {
      if (isPath(path)) return valuesAtTypedPath(shown, stepsOf(path)).map(asWritten).join(', ');
      const question = questionOfColumn(path, questions);
      return question && !row.isBlind ? answerCell(store, row.key, question) : '';
    };
    const cells = paths.map((path) => [path, shorten(cellAt(path), CELL_LENGTH)]);
    return { ...row, values: Object.fromEntries(cells) };
  });
}

export function attachedNamesIn(store: Store, { kind }: Selection): string[] {
  const names = store.attachments
    .all()
    .filter(({ kinds }) => kind === undefined || kinds.includes(kind))
    .flatMap(({ columns }) => columns.map(({ name }) => name));
  return [...new Set(names)];
}

function comparedPathsIn(query: Query): string[] {
  if (query.type === 'not') return comparedPathsIn(query.operand);
  if (query.type !== 'term') return query.operands.flatMap(comparedPathsIn);
  return query.field?.startsWith('$') && explicitComparison(query) ? [query.field] : [];
}

export const keyColumnHandlers = inWorkspace({
  async listKeyColumns(workspace, selection, { job }) {
    const { store } = workspace;
    // This runs the list's query twice more, so the list's own rows go first.
    await job.giveWay();
    await readFor(workspace, selection, job);
    const records = [...store.readings.latest(someKeysOf(workspace, selection))];
    const own = records.flatMap(({ text }) => Object.keys(ownValuesIn(text)));
    const attached = attachedNamesIn(store, selection);
    const names = [...new Set([...attached, ...own])];
    return names.map((name) => ({ name, isAttached: attached.includes(name) }));
  },

  async listAskedQuestions(workspace, selection, { job }) {
    const { store } = workspace;
    if (workspace.catalogue.questions.length === 0) return [];
    await job.giveWay();
    await readFor(workspace, selection, job);
    const keys = someKeysOf(workspace, selection).filter(
      (key) => kindOf(store, store.records.get(key)).review,
    );
    return await whenRubricsAreReady(workspace, job, () => {
      const { rubrics } = workspace;
      return questionsOf(keys.flatMap((key) => rubrics.applyingTo(key))).map(({ id }) => id);
    });
  },

  findUnclearNumbers(workspace, request, { job }) {
    const { store } = workspace;
    const { view = '', query } = request.selection;
    return whenReady(workspace, needsOfList(workspace, request), job, () => {
      const paths = [view, query].map(parseQuery).flatMap(comparedPathsIn);
      const readings = new Map(paths.map((path) => [path, path]));
      const sort = sortReadingOf(store, request);
      if (sort && !readings.has(sort.path)) readings.set(sort.path, readingOfSort(sort));
      return [...readings].flatMap(([path, reading]) => {
        const value = store.readings.unclearNumberIn(reading);
        if (value === undefined) return [];
        const either = `${value.replace(',', '')} or ${value.replace(',', '.')}`;
        return `${path} has values such as ${quote(value)}, which may mean ${either}. They match no comparison, and sort as text.`;
      });
    });
  },
});

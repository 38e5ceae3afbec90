// Which of the records' keys, and which rubric questions, a list can show as columns.
import { explicitComparison } from '#shared/query/compare.ts';
import { parseQuery, termsOf } from '#shared/query/parse.ts';
import { isPath } from '#shared/query/path.ts';
import type { Selection } from '#shared/queue.ts';
import { quote } from '#shared/wording.ts';
import type { Job } from '../job.ts';
import { kindOf } from '../records/kinds.ts';
import { ownValuesIn } from '../records/values.ts';
import { questionsOf } from '../rubrics/applying.ts';
import type { QueryFields } from '../store/conditions.ts';
import { findField } from '../store/find-field.ts';
import { readingOfSort } from '../store/readings.ts';
import type { Store } from '../store/store.ts';
import { needsOfList, someKeysOf, sortReadingOf } from './browse.ts';
import { inWorkspace } from './handler.ts';
import { readFor, whenReady } from './readings.ts';
import { whenRubricsAreReady } from './rubrics.ts';

export function attachedNamesIn(store: Store, { kind }: Selection): string[] {
  const names = store.attachments
    .all()
    .filter(({ kinds }) => kind === undefined || kinds.includes(kind))
    .flatMap(({ columns }) => columns.map(({ name }) => name));
  return [...new Set(names)];
}

/** Gives the top-level keys of these records. It holds one record at a time, since each may be huge. */
export async function ownNamesIn(store: Store, keys: number[], job: Job): Promise<string[]> {
  const names = new Set<string>();
  await job.each(keys, (key) => {
    for (const { text } of store.readings.latest([key]))
      for (const name of Object.keys(ownValuesIn(text))) names.add(name);
  });
  return [...names];
}

function comparedPathsIn(query: string, fields: QueryFields, kind?: string): string[] {
  return termsOf(parseQuery(query)).flatMap((term) => {
    const name = term.field === undefined ? '' : findField(term, fields, kind).name;
    return isPath(name) && explicitComparison(term) ? [name] : [];
  });
}

export const keyColumnHandlers = inWorkspace({
  async listKeyColumns(workspace, selection, { job }) {
    const { store } = workspace;
    // This runs the list's query twice more, so the list's own rows go first.
    await job.giveWay();
    await readFor(workspace, selection, job);
    const own = await ownNamesIn(store, someKeysOf(workspace, selection), job);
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
    const { kind, view = '', query } = request.selection;
    return whenReady(workspace, needsOfList(workspace, request), job, () => {
      const paths = [view, query].flatMap((each) => comparedPathsIn(each, workspace.fields, kind));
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

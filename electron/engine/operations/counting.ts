// Counts of a list's records by the values of a field, for completion, samples and the overview.
import { WinnowError } from '#shared/errors.ts';
import type { Selection } from '#shared/queue.ts';
import type { Job } from '../job.ts';
import type { Kind } from '../kind.ts';
import type { ValueRows } from '../store/conditions.ts';
import { findField } from '../store/find-field.ts';
import { selectionCondition } from '../store/query-sql.ts';
import type { Workspace } from '../workspace.ts';
import { whenReady } from './readings.ts';

export const both = (...queries: (string | undefined)[]): string =>
  queries.flatMap((query) => (query?.trim() ? `(${query})` : [])).join(' ');

export const narrowed = (selection: Selection, view: string): Selection => ({
  ...selection,
  view: both(selection.view, view),
});

/** Folds ASCII letters only, as SQLite's NOCASE does when a query is matched. */
export const foldCase = (value: string): string =>
  value.replace(/[A-Z]+/g, (run) => run.toLowerCase());

export async function rowsOf(
  workspace: Workspace,
  field: string,
  selection: Selection,
  job: Job,
): Promise<ValueRows> {
  const { fields } = workspace;
  const { rows } = findField({ field, range: { start: 0, end: 0 } }, fields, selection.kind);
  if (!rows) throw new WinnowError('usage', `Records cannot be grouped by "${field}".`);
  const where = selectionCondition(selection, fields);
  const readings = [...(where.readings ?? []), ...(rows.readings ?? [])];
  return await whenReady(workspace, { ...where, readings }, job, () => rows);
}

/** Gives the commonest value first. */
export async function countByValue(
  { store, fields }: Workspace,
  selection: Selection,
  rows: ValueRows,
  job: Job,
): Promise<Map<string, { value: string; count: number }>> {
  const totals = new Map<string, { value: string; count: number }>();
  for (const slice of store.lists.countByValue(selectionCondition(selection, fields), rows)) {
    for (const each of slice) {
      const name = foldCase(String(each.value));
      const { value = String(each.value), count = 0 } = totals.get(name) ?? {};
      totals.set(name, { value, count: count + each.count });
    }
    await job.yieldAndReport();
  }
  return new Map([...totals].sort(([a, x], [b, y]) => y.count - x.count || (a < b ? -1 : 1)));
}

/** The query for a record that has a leak, or in a kind that knows of none, any flag. */
export function faultOf({ review }: Kind): { measure: 'leak' | 'flag'; query: string } {
  const leaks = review?.vocabulary.leaks;
  if (!leaks) return { measure: 'flag', query: 'has:flag' };
  const isEveryFlag = leaks.length === review.vocabulary.checklist.length;
  return {
    measure: 'leak',
    query: isEveryFlag ? 'has:flag' : leaks.map((id) => `flag:${id}`).join(' OR '),
  };
}

/** The kind of a selection, or else the first one with verdicts that it finds. */
export function kindIn({ store, fields, catalogue }: Workspace, selection: Selection): string {
  const hasAny = ({ name: kind }: { name: string }): boolean =>
    store.lists.hasAny(selectionCondition({ ...selection, kind }, fields));
  const reviewed = catalogue.kinds.filter(({ vocabulary }) => vocabulary);
  const kind = selection.kind
    ? reviewed.find(({ name }) => name === selection.kind)
    : (reviewed.filter(({ lanes }) => lanes).find(hasAny) ?? reviewed.find(hasAny));
  if (!kind) throw new WinnowError('refused', 'No record that takes a verdict is selected.');
  return kind.name;
}

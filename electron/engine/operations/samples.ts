// Seeded samples, and what the part that has been read shows of the whole.
import { WinnowError } from '#shared/errors.ts';
import { memoised } from '#shared/memoised.ts';
import type { Selection } from '#shared/queue.ts';
import type { SampleDesign, SampleReport } from '#shared/queues.ts';
import { countOf, formatNumber, quote } from '#shared/wording.ts';
import type { Job } from '../job.ts';
import { allocate, shuffled } from '../measures/draw.ts';
import { estimate } from '../measures/interval.ts';
import { kindsOf } from '../records/kinds.ts';
import { selectionCondition } from '../store/query-sql.ts';
import { strataOf } from '../store/samples.ts';
import type { Workspace } from '../workspace.ts';
import { both, countByValue, faultOf, foldCase, kindIn, narrowed, rowsOf } from './counting.ts';
import { inWorkspace } from './handler.ts';
import { recheckAll } from './recheck.ts';
import { scanIfAskedFor } from './scan.ts';

type SampledRecord = { key: number; id: string };

/** A record with several values is in the stratum of the first, and one with none in the empty one. */
async function stratify(
  workspace: Workspace,
  selection: Selection,
  by: string | undefined,
  job: Job,
): Promise<[string, SampledRecord[]][]> {
  const where = selectionCondition(selection, workspace.fields);
  const members = new Map<number, SampledRecord & { value: string }>();
  for (const field of ['kind', ...(by ? [by] : [])]) {
    const rows = await rowsOf(workspace, field, selection, job);
    for (const slice of workspace.store.lists.valuesOf(where, rows)) {
      for (const { key, id, value } of slice) {
        const member = memoised(members, key, () => ({ key, id, value: '' }));
        if (field === by) member.value ||= foldCase(value);
      }
      await job.yieldAndReport({ label: 'Drawing the sample', done: members.size });
    }
  }
  const strata = Map.groupBy(members.values(), ({ value }) => value);
  return [...strata].sort(([a], [b]) => (a < b ? -1 : 1));
}

async function report(workspace: Workspace, design: SampleDesign, job: Job): Promise<SampleReport> {
  const { measure, query } = faultOf(kindsOf(workspace.store).named(design.kind));
  const count = (view: string) =>
    countByValue(workspace, { view, query: '' }, strataOf(design.name), job);
  const read = await count('is:read');
  const found = await count(both('is:read', query));
  const strata = design.strata.map(({ population }, index) => ({
    population,
    read: read.get(String(index))?.count ?? 0,
    found: found.get(String(index))?.count ?? 0,
  }));
  const total = (part: keyof (typeof strata)[number]): number =>
    strata.reduce((sum, stratum) => sum + stratum[part], 0);
  return {
    ...design,
    strata: design.strata.filter(({ population }) => population > 0),
    measure,
    estimate: estimate(strata),
    population: total('population'),
    read: total('read'),
    found: total('found'),
  };
}

export const sampleHandlers = inWorkspace({
  async drawSample(workspace, request, { author, job }) {
    const { store } = workspace;
    const { name, size, seed, by } = request;
    if (store.samples.has(name))
      throw new WinnowError(
        'refused',
        `There is a sample ${quote(name)} already. Choose another name.`,
      );
    await recheckAll(workspace, job);
    await scanIfAskedFor(workspace, request.selection.query, job, request.selection.view);
    const present = narrowed(request.selection, '-is:missing');
    const kind = kindIn(workspace, present);
    const groups = await stratify(workspace, { ...present, kind }, by, job);
    if (groups.length === 0) throw new WinnowError('refused', 'No record is selected.');
    if (groups.length > size) {
      throw new WinnowError(
        'refused',
        `"${by}" has ${formatNumber(groups.length)} values, and a sample of ${countOf(size, 'record')} cannot have one of each.`,
      );
    }
    const populations = groups.map(([, group]) => group.length);
    const sizes = allocate(populations, size);
    const keys = groups.map(([, group]) => shuffled(group, seed).map(({ key }) => key));
    const members = keys.map((each, index) => each.slice(0, sizes[index]));
    const undrawn = keys.map((each, index) => each.slice(sizes[index]));
    const strata = groups.map(([value, { length }], index) => ({
      value,
      population: length,
      size: sizes[index] ?? 0,
    }));
    const design = { ...request, size: members.flat().length, kind, strata };
    store.transaction(() => {
      store.samples.add(design, members, undrawn);
      const { query } = request.selection;
      workspace.log(author, { action: 'sample', name, query, size, seed });
    });
    return report(workspace, design, job);
  },

  async listSamples(workspace, _request, { job }) {
    const reports = [];
    for (const design of workspace.store.samples.all())
      reports.push(await report(workspace, design, job));
    return reports;
  },

  deleteSample({ store }, { name }) {
    if (!store.samples.has(name))
      throw new WinnowError('not-found', `There is no sample ${quote(name)}.`);
    store.samples.delete(name);
  },
});

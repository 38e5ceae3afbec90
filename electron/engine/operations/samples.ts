// Seeded samples, and what the part that has been read shows of the whole.
import { randomInt } from 'node:crypto';
import { WinnowError } from '#shared/errors.ts';
import { childPath, isPath } from '#shared/query/path.ts';
import type { Selection } from '#shared/queue.ts';
import type { SampleReport } from '#shared/queues.ts';
import { countOf, formatNumber, quote } from '#shared/wording.ts';
import type { Job } from '../job.ts';
import { allocate } from '../measures/draw.ts';
import { estimate, type Stratum } from '../measures/interval.ts';
import { findingsOfDraw } from '../quality/findings.ts';
import { progressOf, sampleNamed } from '../quality/progress.ts';
import { kindsOf } from '../records/kinds.ts';
import { Population } from '../store/population.ts';
import { selectionCondition } from '../store/query-sql.ts';
import { type StoredSample, strataOf } from '../store/samples.ts';
import type { Workspace } from '../workspace.ts';
import { keysOf } from './bulk.ts';
import { both, countByValue, faultOf, foldCase, kindIn, narrowed, rowsOf } from './counting.ts';
import { inWorkspace } from './handler.ts';
import { recheckAll } from './recheck.ts';
import { scanIfAskedFor } from './scan.ts';

const SEEDS = 1e9;

/** A name that is no field of the query language means the records' file, or else a key of theirs. */
function fieldNamed({ fields }: Workspace, by: string): string {
  if (isPath(by) || by.startsWith('q.')) return by;
  if (fields.named.some(({ name, rows }) => name === by && rows)) return by;
  return by === 'file' ? 'path' : childPath('$', by);
}

async function gather(
  workspace: Workspace,
  population: Population,
  { selection, by }: { selection: Selection; by: string | undefined },
  job: Job,
): Promise<{ value: string; population: number }[]> {
  const where = selectionCondition(selection, workspace.fields);
  const byField = by && fieldNamed(workspace, by);
  let done = 0;
  for (const field of ['kind', ...(byField ? [byField] : [])]) {
    const rows = await rowsOf(workspace, field, selection, job);
    for (const slice of workspace.store.lists.valuesOf(where, rows)) {
      for (const record of slice)
        population.add(record, field === byField ? foldCase(record.value) : '');
      done += slice.length;
      await job.yieldAndReport({ label: 'Drawing the sample', done });
    }
  }
  const strata = population.strata();
  // A slip in a field's name would otherwise give a sample without strata, and no word of it.
  if (by && byField !== by && strata.length === 1 && strata[0]?.value === '')
    throw new WinnowError('usage', `No selected record has a field or column ${quote(by)}.`);
  return strata;
}

const totalOf = (strata: Stratum[], part: keyof Stratum): number =>
  strata.reduce((sum, stratum) => sum + stratum[part], 0);

async function leaksIn(
  workspace: Workspace,
  { design }: StoredSample,
  job: Job,
): Promise<SampleReport['leaks']> {
  const { measure, query } = faultOf(kindsOf(workspace.store).named(design.kind));
  if (measure !== 'leak') return undefined;
  const count = (view: string) =>
    countByValue(workspace, { view, query: '' }, strataOf(design.name), job);
  const read = await count('is:read');
  const found = await count(both('is:read', query));
  const strata = design.strata.map(({ population }, index) => ({
    population,
    read: read.get(String(index))?.count ?? 0,
    found: found.get(String(index))?.count ?? 0,
  }));
  return { found: totalOf(strata, 'found'), estimate: estimate(strata) };
}

async function report(workspace: Workspace, sample: StoredSample, job: Job): Promise<SampleReport> {
  const { design, draw } = sample;
  const findings = await findingsOfDraw(workspace.store, draw, job);
  const readByStratum = Map.groupBy(
    findings.filter(({ isRead }) => isRead),
    ({ stratum }) => stratum,
  );
  const strata = design.strata.map(({ population }, index) => {
    const read = readByStratum.get(index) ?? [];
    return { population, read: read.length, found: read.filter(({ isFaulty }) => isFaulty).length };
  });
  return {
    ...design,
    strata: design.strata.filter(({ population }) => population > 0),
    estimate: estimate(strata),
    population: totalOf(strata, 'population'),
    read: totalOf(strata, 'read'),
    found: totalOf(strata, 'found'),
    leaks: await leaksIn(workspace, sample, job),
  };
}

export const sampleHandlers = inWorkspace({
  async drawSample(workspace, request, { author, job }) {
    const { store } = workspace;
    const { name, size, seed = randomInt(SEEDS), by } = request;
    if (store.samples.named(name))
      throw new WinnowError(
        'refused',
        `There is a sample ${quote(name)} already. Choose another name.`,
      );
    await recheckAll(workspace, job);
    await scanIfAskedFor(workspace, request.selection.query, job, request.selection.view);
    const present = narrowed(request.selection, '-is:missing');
    const kind = kindIn(workspace, present);
    using population = new Population();
    const groups = await gather(
      workspace,
      population,
      { selection: { ...present, kind }, by },
      job,
    );
    if (groups.length === 0) throw new WinnowError('refused', 'No record is selected.');
    if (groups.length > size) {
      throw new WinnowError(
        'refused',
        `"${by}" has ${formatNumber(groups.length)} values, and a sample of ${countOf(size, 'record')} cannot have one of each.`,
      );
    }
    const sizes = allocate(
      groups.map((group) => group.population),
      size,
    );
    const strata = groups.map((group, index) => ({ ...group, size: sizes[index] ?? 0 }));
    const design = {
      ...request,
      seed,
      size: sizes.reduce((sum, each) => sum + each),
      kind,
      strata,
    };
    store.transaction(() => {
      store.samples.add(design, population.draw(strata, seed));
      const { query } = request.selection;
      workspace.log(author, { action: 'sample', name, query, size, seed });
    });
    return report(workspace, sampleNamed(store, name), job);
  },

  async listSamples(workspace, _request, { job }) {
    const reports = [];
    for (const sample of workspace.store.samples.all())
      reports.push(await report(workspace, sample, job));
    return reports;
  },

  async listSamplesCovering(workspace, target, { job }) {
    const { samples } = workspace.store;
    const all = samples.all();
    const keys = all.length > 0 ? await keysOf(workspace, target, job) : [];
    const covering = [];
    for (const sample of all) {
      const covered = samples.countMembersAmong(sample.draw, keys);
      if (covered > 0) covering.push({ ...(await report(workspace, sample, job)), covered });
    }
    return covering;
  },

  readSampleProgress: ({ store }, { name }, { job }) =>
    progressOf(store, sampleNamed(store, name), job),

  deleteSample({ store }, { name }) {
    store.samples.delete(sampleNamed(store, name).design.name);
  },
});

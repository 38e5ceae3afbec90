// How an export's rows stand against the workspace today.

import { WinnowError } from '#shared/errors.ts';
import { exportRecipe } from '#shared/training.ts';
import type { OutdatedRow } from '#shared/verification.ts';
import { Candidates } from '../export/candidates.ts';
import { EvaluationSet } from '../export/evaluation.ts';
import {
  correctedHashOf,
  type Manifest,
  type ManifestRow,
  type RowSource,
} from '../export/manifest.ts';
import { type Plan, planFor } from '../export/recipe.ts';
import { RejectedAnswers } from '../export/rejected-answers.ts';
import { ScratchMap } from '../files/scratch.ts';
import type { Job } from '../job.ts';
import { kindsOf } from '../records/kinds.ts';
import { rubricsOf } from '../rubrics/stored-rubrics.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import { settledSnapshot } from './scan.ts';

/** Gives nothing for a recipe that this release cannot follow. Audits are ignored, being local. */
function planOf(store: Store, { recipe }: Manifest): Plan | undefined {
  const { data } = exportRecipe.safeParse(recipe);
  try {
    return (
      data &&
      planFor(
        { ...data, auditedOnly: false, agreeing: undefined },
        kindsOf(store),
        rubricsOf(store).questions,
      )
    );
  } catch (error) {
    if (error instanceof WinnowError) return undefined;
    throw error;
  }
}

/** Gives nothing for an unchanged record, and `unknown` for one that this workspace never had. */
function changeSince(
  store: Store,
  { id, sha256, audit, correctedSha256 }: RowSource,
  candidates: Candidates | undefined,
): OutdatedRow | 'unknown' | undefined {
  const record = store.records.withIdAndText(id, sha256) ?? store.records.onlyOneWithId(id);
  if (!record) return 'unknown';
  if (record.hash !== sha256)
    return { id, change: record.status === 'rejected' ? 'rejected' : 'changed' };
  if (record.missing) return { id, change: 'missing' };
  // Its prompt is another record, and a change to that makes the verdict stale.
  if (record.audit === 'stale' && audit !== 'stale') return { id, change: 'changed' };
  const today = candidates?.takes(record) ? candidates.of(record) : undefined;
  if (!today) return undefined;
  if ('excluded' in today) return { id, change: 'unfit', because: today.excluded.text };
  return correctedHashOf(today.example) === correctedSha256 ? undefined : { id, change: 'changed' };
}

/**
 * Gives each record once, as the first of its rows has it. Of a corrected record's rows, that is the
 * one with the correction, and the later ones hold an answer that no correction changes.
 */
function* distinctSources(rows: Iterable<ManifestRow>): Generator<RowSource> {
  using seen = new ScratchMap<string, true>();
  for (const row of rows)
    for (const source of row.rejected ? [row, row.rejected] : [row]) {
      const name = `${source.id} ${source.sha256}`;
      if (seen.get(name)) continue;
      seen.set(name, true);
      yield source;
    }
}

export async function outdatedIn(
  workspace: Workspace,
  manifest: Manifest,
  rows: Iterable<ManifestRow>,
  job: Job,
): Promise<{ outdated: OutdatedRow[]; unknown: number }> {
  using store = await settledSnapshot(workspace, '', job);
  const plan = planOf(store, manifest);
  const rejected = plan && (await RejectedAnswers.read(store, workspace.fields, plan, job));
  const candidates = rejected && new Candidates(store, plan, new EvaluationSet(), rejected);
  const result = { outdated: [] as OutdatedRow[], unknown: 0 };
  await job.each(distinctSources(rows), (source) => {
    const change = changeSince(store, source, candidates);
    if (change === 'unknown') result.unknown += 1;
    else if (change) result.outdated.push(change);
  });
  return result;
}

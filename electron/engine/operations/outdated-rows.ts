// How an export's rows stand against the workspace today.

import { WinnowError } from '#shared/errors.ts';
import { exportRecipe } from '#shared/training.ts';
import type { OutdatedRow } from '#shared/verification.ts';
import { Candidates } from '../export/candidates.ts';
import { EvaluationSet } from '../export/evaluation.ts';
import { correctedHashOf, type Manifest } from '../export/manifest.ts';
import { type Plan, planFor } from '../export/recipe.ts';
import { RejectedAnswers } from '../export/rejected-answers.ts';
import type { Job } from '../job.ts';
import { kindsOf } from '../records/kinds.ts';
import { rubricsOf } from '../rubrics/stored-rubrics.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import { scanWaiting } from './scan.ts';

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
  { id, sha256, audit, correctedSha256 }: Omit<Manifest['records'][number], 'split'>,
  candidates: Candidates | undefined,
): OutdatedRow | 'unknown' | undefined {
  const namesakes = store.records.withId(id);
  const hadText = namesakes.find(
    ({ key }) => store.revisions.numberWithHash(key, sha256) !== undefined,
  );
  const record = hadText ?? (namesakes.length === 1 ? namesakes[0] : undefined);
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

export async function outdatedIn(
  workspace: Workspace,
  manifest: Manifest,
  job: Job,
): Promise<{ outdated: OutdatedRow[]; unknown: number }> {
  await scanWaiting(workspace, job);
  using store = workspace.snapshot();
  const plan = planOf(store, manifest);
  const rejected = plan && (await RejectedAnswers.read(store, workspace.fields, plan, job));
  const candidates = rejected && new Candidates(store, plan, new EvaluationSet(), rejected);
  const sources = new Map(
    manifest.records
      // A correction's original is the same record, which its chosen side speaks for.
      .flatMap((row) => (row.rejected && row.rejected.id !== row.id ? [row, row.rejected] : [row]))
      .map((source) => [`${source.id} ${source.sha256}`, source]),
  );
  const result = { outdated: [] as OutdatedRow[], unknown: 0 };
  for (const source of sources.values()) {
    const change = changeSince(store, source, candidates);
    if (change === 'unknown') result.unknown += 1;
    else if (change) result.outdated.push(change);
    if (job.isDue) await job.yieldAndReport();
  }
  return result;
}

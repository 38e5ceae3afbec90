import type { RequestOf, ResponseOf } from '#shared/contract.ts';
import { WinnowError } from '#shared/errors.ts';
import { withoutSecrets } from '#shared/secrets.ts';
import {
  describeBehind,
  type ExportRecipe,
  type ExportSummary,
  RESPONDER,
} from '#shared/training.ts';
import { countOf } from '#shared/wording.ts';
import { Arrangement } from '../export/arrangement.ts';
import { type Candidate, Candidates } from '../export/candidates.ts';
import { EvaluationSet } from '../export/evaluation.ts';
import { QualityCheck } from '../export/quality.ts';
import { exportChoices, type Plan, planFor, usualFormatOf } from '../export/recipe.ts';
import { RejectedAnswers } from '../export/rejected-answers.ts';
import type { RowLayout } from '../export/row-layout.ts';
import { type ExportListener, RowSelector } from '../export/selection.ts';
import { checkReplaceable, checkStaysSigned, StagedFolder } from '../export/staged-folder.ts';
import { Tally } from '../export/tally.ts';
import { attachmentsUsedBy, changedSinceAttached } from '../export/used-attachments.ts';
import { ExportWriter, type Selected } from '../export/writer.ts';
import { FAMILY_OPERATIONS } from '../families/operations.ts';
import { realPathIfPresent } from '../files/paths.ts';
import { errorCode, unavailable } from '../files/system-errors.ts';
import { keepHeapsSmall, LITTLE_GARBAGE } from '../heaps.ts';
import type { Job } from '../job.ts';
import { kindOf, kindsOf } from '../records/kinds.ts';
import { unlockKey } from '../signing/keyring.ts';
import { type Signer, signerWith } from '../signing/signatures.ts';
import { selectionCondition } from '../store/query-sql.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { snapshotToExport } from './behind.ts';
import { meaningOfExport } from './export-meaning.ts';
import { inWorkspace } from './handler.ts';
import { whenReady } from './readings.ts';

/** The window can name only files that the user has chosen. */
function readEvaluation(
  { store }: Workspace,
  { evaluationFiles }: ExportRecipe,
  job: Job,
): Promise<EvaluationSet> {
  const unknown = evaluationFiles.find((path) => !store.exports.isEvaluationFile(path));
  if (unknown !== undefined)
    throw new WinnowError(
      'refused',
      `"${unknown}" was not chosen as an evaluation file in this workspace. Choose it again.`,
    );
  return EvaluationSet.read(evaluationFiles, job);
}

const REFS_STAY =
  'The records that these refer to are not included. To move a corpus, export every record.';
const VERDICTS_STAY =
  "These records have no review fields. Each row's status is beside its text, and is not imported again.";

function importCaveats({ store }: Workspace, { format, recipe, kind }: Plan): string[] {
  if (format.takes !== 'records' || recipe.allRecords) return [];
  return [kindOf(store, { kind }).review?.isStoredInWorkspace ? VERDICTS_STAY : REFS_STAY];
}

/** Small heaps cost time. Pairs and splits leave much more garbage, and so need them sooner. */
const manyFor = (plan: Plan): number => (Arrangement.isNeeded(plan) ? 10_000 : 100_000);

function countOfKind({ store, fields }: Workspace, kind: string): number {
  return store.lists
    .countInSlices(selectionCondition({ kind, query: '' }, fields))
    .reduce((sum, count) => sum + count, 0);
}

interface Outcome extends Selected {
  layout: RowLayout;
  attachments: { name: string; text: string }[];
}

/** Goes through the selected records on one snapshot of the workspace. */
async function select(
  workspace: Workspace,
  plan: Plan,
  others: ExportListener[],
  job: Job,
): Promise<Outcome> {
  const { recipe, kind } = plan;
  if (countOfKind(workspace, kind) > manyFor(plan)) keepHeapsSmall(LITTLE_GARBAGE);
  const condition = selectionCondition(
    { kind: recipe.allRecords ? undefined : kind, query: recipe.query },
    workspace.fields,
  );
  const evaluation = await readEvaluation(workspace, recipe, job);
  // Hidden text that is no record can change on disk without any import.
  workspace.store.scans.queueDiskReaders();
  const state = await snapshotToExport(workspace, recipe.query, job);
  using snapshot = state.snapshot;
  const { behind, caveats: unreachable } = state;
  const rejected = await RejectedAnswers.read(snapshot, workspace.fields, plan, job);
  const keys = snapshot.lists.keys(condition);
  const byWords = { keys, candidates: new Candidates(snapshot, plan, evaluation, rejected) };
  const meaning = await meaningOfExport(workspace.store, recipe, byWords, job);
  const candidates = new Candidates(snapshot, plan, evaluation, rejected, meaning.rephrased);
  const tally = new Tally(plan, candidates.values);
  const attaching = FAMILY_OPERATIONS.flatMap((each) => each.exportAttachment?.(snapshot) ?? []);
  const listeners = attaching.map((each) => ({
    include: ({ record }: Candidate) => each.include(record),
  }));
  const quality = await QualityCheck.of(snapshot, plan, job);
  const counters = quality ? [tally, quality] : [tally];
  const selector = new RowSelector(
    snapshot,
    plan,
    candidates,
    [...counters, ...listeners, ...others],
    job,
  );
  await selector.run(keys);
  const attachments = attaching.map((each) => each.finish());
  const caveats = evaluation.files
    .filter(({ tooShort }) => tooShort > 0)
    .map(
      ({ name, tooShort }) =>
        `Nothing was compared with ${countOf(tooShort, 'item')} of ${name}, for having fewer than eight words.`,
    );
  const { layout } = selector;
  const counted = tally.summary(
    workspace.namedLists,
    [
      ...layout.caveats,
      ...caveats,
      ...meaning.caveats,
      ...unreachable,
      ...changedSinceAttached(plan, snapshot),
      ...attachments.flatMap((each) => each.caveats),
      ...importCaveats(workspace, plan),
    ],
    selector.splitFault,
  );
  const ofQuality = counted.refusal || behind ? undefined : quality?.outcome(workspace.namedLists);
  const summary = { ...counted, ...ofQuality, suggestedFormat: candidates.fit.suggestion?.id };
  return {
    summary: behind
      ? { ...summary, behind, refusal: { cause: 'behind', message: describeBehind(behind) } }
      : summary,
    tally,
    layout,
    columns: layout.columns,
    evaluationFiles: evaluation.files,
    meaning: meaning.statement,
    attachedFiles: attachmentsUsedBy(plan, candidates.examples.values.attachments),
    attachments: attachments.filter(({ text }) => text !== ''),
  };
}

/**
 * Rows are streamed, so only the last of them settles which columns all of them need. Where those are
 * more than the recipe's own, the work is done again with them.
 */
async function withAllColumns(
  plan: Plan,
  attempt: (plan: Plan) => Promise<Outcome>,
): Promise<ExportSummary> {
  const { summary, layout, columns } = await attempt(plan);
  return layout.mustStartAgain ? await withAllColumns({ ...plan, columns }, attempt) : summary;
}

async function writeExport(
  workspace: Workspace,
  plan: Plan,
  { folder, signer }: { folder: string; signer?: Signer },
  { author, job }: Caller,
): Promise<Outcome> {
  const { store } = workspace;
  const { recipe } = plan;
  const lastLogged = store.log.length();
  using staged = new StagedFolder(folder);
  using writer = new ExportWriter(staged, plan, signer);
  const outcome = await select(workspace, plan, [writer], job);
  const { summary, layout, attachments } = outcome;
  if (summary.refusal || layout.mustStartAgain) return outcome;
  for (const { name, text } of attachments) staged.append(name, withoutSecrets(text));
  if (layout.needsParquetCopy) await writer.copyToParquet(layout.columns, job);
  writer.finish(outcome);
  await job.yieldAndReport();
  // The removal could not name this export among the places that still hold its text.
  if (store.log.hasActionAfter('remove', lastLogged))
    throw new WinnowError(
      'refused',
      'A source was removed from the workspace meanwhile, so nothing was exported. Export again.',
    );
  await staged.publish();

  const stamp = workspace.stamp(author);
  const { rows, splits } = summary;
  store.transaction(() => {
    const id = store.exports.add(
      { ...stamp, folder, recipe, rows, splits, signer: signer?.name ?? null },
      writer.records,
    );
    store.log.append(null, { ...stamp, action: 'export', id, folder, rows, query: recipe.query });
  });
  return outcome;
}

/** The named organ or else the first in which the query finds something, and its usual format if it has one. */
function suggestOrgan(
  { store, fields }: Workspace,
  { query, organ }: RequestOf<'suggestOrgan'>,
): ResponseOf<'suggestOrgan'> {
  const kinds = kindsOf(store).all.filter(({ training }) => training);
  const hasAny = (kind: string, view: string): boolean =>
    store.lists.hasAny(selectionCondition({ kind, view, query }, fields));
  const firstWith = (view: string) => kinds.find(({ name }) => hasAny(name, view));
  const kind = organ
    ? kinds.find(({ training }) => training?.id === organ)
    : (firstWith('status:accepted*') ?? firstWith(''));
  const format = kind?.training && usualFormatOf(kind.training);
  return { organ: organ ?? kind?.training?.id ?? RESPONDER, ...(format && { format }) };
}

export const exportHandlers = inWorkspace({
  previewExport: async (workspace, { recipe }, { job }) =>
    await withAllColumns(
      planFor(recipe, kindsOf(workspace.store), workspace.catalogue.questions),
      (plan) => select(workspace, plan, [], job),
    ),

  async exportTrainingSet(workspace, request, caller) {
    const { recipe, signing } = request;
    const folder = realPathIfPresent(request.folder);
    try {
      const signer = signing && signerWith(signing.signer, unlockKey(signing));
      const plan = planFor(recipe, kindsOf(workspace.store), workspace.catalogue.questions);
      await checkReplaceable(folder);
      checkStaysSigned(folder, signer !== undefined);
      const summary = await withAllColumns(plan, (each) =>
        writeExport(workspace, each, { folder, signer }, caller),
      );
      return { ...summary, folder: request.folder };
    } catch (error) {
      const isOfFiles = /^E[A-Z]+$/.test(errorCode(error));
      throw isOfFiles ? unavailable(`"${request.folder}" cannot be written`, error) : error;
    }
  },

  exportChoices(workspace) {
    const { formats, organs } = exportChoices(kindsOf(workspace.store));
    const isAbsent = (kind: string): boolean => countOfKind(workspace, kind) === 0;
    return {
      formats,
      organs: organs.map((organ) => ({ ...organ, isAbsent: isAbsent(organ.kind) })),
    };
  },

  suggestOrgan(workspace, request, { job }) {
    const condition = selectionCondition({ query: request.query }, workspace.fields);
    return whenReady(workspace, condition, job, () => suggestOrgan(workspace, request));
  },
});

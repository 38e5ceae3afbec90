// Writes a rubric's file for the builder. The page names no path: the file goes beside the data.
import { dirname, join } from 'node:path';
import type { RequestOf } from '#shared/contract.ts';
import { refuse, toFailure, WinnowError } from '#shared/errors.ts';
import { prettyJson } from '#shared/json/layout.ts';
import { asText, type JsonObject } from '#shared/json/value.ts';
import { BY_ID, type Selection } from '#shared/queue.ts';
import {
  RUBRIC_KIND,
  type RubricFile,
  type RubricTrial,
  rubricFileName,
  type SavedRubric,
} from '#shared/rubrics/rubric.ts';
import { createFile } from '../files/atomic.ts';
import { fromEditorText } from '../files/editor-text.ts';
import { realFolder, statIfPresent } from '../files/paths.ts';
import { unavailable } from '../files/system-errors.ts';
import type { Job } from '../job.ts';
import { loadRecord } from '../records/load.ts';
import { effectOnAnswers, faultsOfRubric } from '../rubrics/trial.ts';
import { DiskLinks } from '../sources/disk-links.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { countRecords, listRecords } from './browse.ts';
import { inWorkspace, onSources } from './handler.ts';
import { importFiles, importStoredFiles } from './import/import.ts';
import { lockSources } from './source-lock.ts';
import { writeRecord } from './write.ts';
import { writeIntoFile } from './write-back/write-file.ts';

/** A rubric asks nothing of a record that takes no verdict. */
function selectionOf(rubric: JsonObject): Selection {
  return { view: '-is:missing is:reviewable', query: asText(rubric.applies_to) };
}

async function tryRubric(
  workspace: Workspace,
  { rubric, key }: RequestOf<'tryRubric'>,
  { job }: { job: Job },
): Promise<RubricTrial> {
  const { store, path } = workspace;
  // A rubric refers to no other file, so any folder will do.
  const context = await new DiskLinks(dirname(path), job).checkContextOf(
    loadRecord('{}', false),
    '',
  );
  const faults = faultsOfRubric(store, rubric, key, context);
  const trial: RubricTrial = { faults, outdated: 0, revived: 0 };
  try {
    trial.records = await countRecords(workspace, selectionOf(rubric), { job });
  } catch (error) {
    const { code, message } = toFailure(error);
    if (code !== 'invalid-query') throw error;
    faults.push({ pointer: '/applies_to', message });
  }
  if (faults.length > 0) return trial;
  return { ...trial, ...effectOnAnswers(store, rubric as unknown as RubricFile, key) };
}

async function checkIsUsable(...request: Parameters<typeof tryRubric>): Promise<void> {
  const { faults } = await tryRubric(...request);
  const details = faults.map(({ message }) => message);
  if (faults.length > 0) refuse('This rubric cannot be used.', details);
}

function besideData(workspace: Workspace, rubric: JsonObject): { folder: string; root?: string } {
  const { records, sources } = workspace.store;
  const selection = selectionOf(rubric);
  const [first] = listRecords(workspace, { selection, sort: BY_ID, limit: 1 });
  if (!first)
    throw new WinnowError('unavailable', 'It applies to no record yet, so it has no folder.');
  const { root, path } = sources.file(records.get(first.key).fileId);
  if (!statIfPresent(root.path))
    throw new WinnowError('unavailable', `The folder ${root.path} is gone.`);
  return { folder: dirname(join(root.path, path)), root: root.path };
}

async function createRubric(
  workspace: Workspace,
  { rubric, folder: chosen }: RequestOf<'createRubric'>,
  caller: Caller,
): Promise<SavedRubric> {
  await checkIsUsable(workspace, { rubric }, caller);
  const { folder, root } = chosen ? { folder: realFolder(chosen) } : besideData(workspace, rubric);
  const path = join(folder, rubricFileName(asText(rubric.name)));
  if (statIfPresent(path)) refuse(`${path} exists already. Edit it, or choose another name.`);
  await createFile(path, prettyJson(rubric)).catch((error) => {
    throw unavailable(`"${path}" cannot be written`, error);
  });
  await importFiles(workspace, { paths: [path], root }, caller);
  return { path };
}

async function changeRubric(
  workspace: Workspace,
  { rubric, ...target }: RequestOf<'changeRubric'>,
  caller: Caller,
): Promise<SavedRubric> {
  const { records, sources } = workspace.store;
  const { key } = target;
  if (records.get(key).kind !== RUBRIC_KIND) refuse('This record is no rubric.');
  const file = sources.file(records.get(key).fileId);
  const path = join(file.root.path, file.path);
  using _lock = await lockSources(workspace, caller.job);
  // Reading the file first brings out what another program has changed in it.
  await importStoredFiles(workspace, [file], caller);
  const { revision, conflicted, missing } = records.get(key);
  if (revision !== target.revision || conflicted || missing)
    throw new WinnowError(
      'stale',
      `${path} has changed since you opened it, so nothing was saved. Open the rubric again to see it as it is now.`,
    );
  await checkIsUsable(workspace, { rubric, key }, caller);
  writeRecord(workspace, target, caller.author, (before) => ({
    text: fromEditorText(prettyJson(rubric), before.text, file.form.container),
    action: 'edit',
    summary: 'Edited the rubric',
  }));
  const [obstacle] = (await writeIntoFile(workspace, file, [records.get(key)], caller)).values();
  return { path, obstacle };
}

export const rubricFileHandlers = {
  ...inWorkspace({ tryRubric }),
  ...onSources({ createRubric, changeRubric }),
};

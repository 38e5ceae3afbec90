// Saved recipes and past exports.

import { WinnowError } from '#shared/errors.ts';
import {
  describeRecipe,
  type PastExport,
  type Reason,
  type SavedRecipe,
} from '#shared/training.ts';
import { headline, problemsOf, type Verified } from '#shared/verification.ts';
import { quote } from '#shared/wording.ts';
import { EvaluationSet } from '../export/evaluation.ts';
import { planFor } from '../export/recipe.ts';
import { RecordGroups } from '../export/record-groups.ts';
import { realPath } from '../files/paths.ts';
import { kindsOf } from '../records/kinds.ts';
import { rubricsOf } from '../rubrics/stored-rubrics.ts';
import type { ComparedRecord } from '../store/exports.ts';
import { selectionCondition } from '../store/query-sql.ts';
import type { Workspace } from '../workspace.ts';
import { inWorkspace } from './handler.ts';
import { verifyPath } from './verify.ts';

function findRecipe(workspace: Workspace, { name }: { name: string }): SavedRecipe {
  const all = workspace.store.exports.recipes();
  const found = all.find((each) => each.name.toLowerCase() === name.toLowerCase());
  if (found) return found;
  throw new WinnowError(
    'not-found',
    `There is no recipe ${quote(name)}.${all.length > 0 ? ' There are:' : ''}`,
    { details: all.map((each) => each.name) },
  );
}

function findExport(workspace: Workspace, id: number): PastExport {
  const found = workspace.store.exports.all().find((each) => each.id === id);
  if (!found) throw new WinnowError('not-found', `There is no export numbered ${id}.`);
  return found;
}

const SPLIT_SETTINGS = ['Splits', 'Seed', 'Groups', 'Strata'];

function changesTo({ before, after }: ComparedRecord, moved: Reason): [Reason, string?][] {
  if (!before) return [[{ code: 'added', text: 'only in the later export' }]];
  if (!after) return [[{ code: 'removed', text: 'only in the earlier export' }]];
  const changes: [Reason, string?][] = [];
  if (before.digest !== after.digest)
    changes.push([{ code: 'changed', text: 'in both, with other text or the opposite verdict' }]);
  if (before.split !== after.split) changes.push([moved, `${before.split} → ${after.split}`]);
  return changes;
}

export const exportHistoryHandlers = inWorkspace({
  async chooseEvaluationFiles({ store }, { paths }, { job }) {
    const files = paths.map(realPath);
    await EvaluationSet.read(files, job);
    store.transaction(() => {
      for (const path of files) store.exports.allowEvaluationFile(path);
    });
    return files;
  },

  listRecipes: ({ store }) => store.exports.recipes(),
  findRecipe,

  saveRecipe({ store, fields }, saved) {
    planFor(saved.recipe, kindsOf(store), rubricsOf(store).questions);
    selectionCondition(saved.recipe, fields);
    store.transaction(() => store.exports.saveRecipe(saved));
  },

  deleteRecipe(workspace, { name }) {
    const found = findRecipe(workspace, { name });
    workspace.store.transaction(() => workspace.store.exports.deleteRecipe(found.name));
    return found;
  },

  listExports: ({ store }) => store.exports.all(),

  async compareExports(workspace, request, { job }) {
    const { store } = workspace;
    const before = describeRecipe(findExport(workspace, request.before).recipe);
    const after = describeRecipe(findExport(workspace, request.after).recipe);
    const settings = Object.entries(after)
      .map(([name, value]) => ({ name, before: before[name] ?? '', after: value }))
      .filter((each) => each.before !== each.after);
    const cause = settings.some(({ name }) => SPLIT_SETTINGS.includes(name))
      ? 'the recipe changed'
      : 'its group was joined to another or came apart, or the splits were evened out';
    const moved = { code: 'moved', text: `in another split, because ${cause}` };

    const groups = new RecordGroups();
    let unchanged = 0;
    await job.each(store.exports.sideBySide(request.before, request.after), (compared) => {
      const changes = changesTo(compared, moved);
      if (changes.length === 0) unchanged += 1;
      for (const [reason, detail] of changes)
        groups.add(reason, store.records.get(compared.key), detail);
    });
    return {
      settings,
      unchanged,
      groups: groups.publish(workspace.namedLists).sort((a, b) => a.code.localeCompare(b.code)),
    };
  },

  async verifyPastExport(workspace, { id }, { job }) {
    const { folder } = findExport(workspace, id);
    const later = workspace.store.exports
      .all()
      .find((each) => each.folder === folder && each.id > id);
    if (later)
      throw new WinnowError('refused', `Export ${later.id} has since replaced it in that folder.`);
    const [verified] = (await verifyPath(workspace, { path: folder }, { job })) as [Verified];
    return { ok: verified.ok, headline: headline(verified), problems: problemsOf(verified) };
  },
});

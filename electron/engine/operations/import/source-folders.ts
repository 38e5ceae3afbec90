// Listing a workspace's roots, importing one again, and following one that has moved.
import { join } from 'node:path';
import { WinnowError } from '#shared/errors.ts';
import type { SourceRoot } from '#shared/records.ts';
import { isInside, realFolder, statIfPresent } from '../../files/paths.ts';
import type { Workspace } from '../../workspace.ts';
import { inWorkspace, onSources } from '../handler.ts';
import { combineReports, finishImports } from './cut-short.ts';
import { importFiles, importStoredFiles } from './import.ts';
import { moveRoot } from './roots.ts';

export function listRoots({ store }: Workspace): SourceRoot[] {
  return store.sources
    .roots()
    .map((root) => ({
      ...root,
      exists: Boolean(statIfPresent(root.path)),
      files: store.sources.countFiles(root.id),
    }))
    .filter(({ files }) => files > 0);
}

function requireRoot(workspace: Workspace, id: number): SourceRoot {
  const root = listRoots(workspace).find((candidate) => candidate.id === id);
  if (!root) throw new WinnowError('not-found', 'That folder is not a source of this workspace.');
  return root;
}

export const sourceFolderHandlers = inWorkspace({
  listRoots,

  limitToRoot(workspace, { query, root }) {
    const path = realFolder(root);
    const roots = listRoots(workspace).map((each) => each.path);
    if (!roots.includes(path))
      throw new WinnowError(
        'not-found',
        `"${root}" is not a root of this workspace. Its roots are:`,
        { details: roots },
      );
    return roots.length === 1 ? query : `root:${JSON.stringify(path)} (${query})`;
  },
});

export const folderImportHandlers = onSources({
  /** Imports a root's whole folder again. */
  async refreshRoot(workspace, { root: id }, caller) {
    const { path } = requireRoot(workspace, id);
    return await importFiles(workspace, { paths: [path], keepsSamples: true }, caller);
  },

  /** Tells the workspace where a root's folder is now, and reads its known files from there. */
  async relocateRoot(workspace, request, caller) {
    const { sources } = workspace.store;
    const path = realFolder(request.path);
    const root = requireRoot(workspace, request.root);
    if (listRoots(workspace).some((other) => other.path === path && other.id !== root.id)) {
      throw new WinnowError('refused', `"${path}" is already another source of this workspace.`);
    }
    const files = sources.filesIn(root.id);
    if (!files.some((file) => statIfPresent(join(path, file.path)))) {
      throw new WinnowError(
        'refused',
        `"${path}" holds none of this source's files, such as ${files[0]?.path}.`,
      );
    }
    moveRoot(workspace, root, path, caller.author);
    const moved = files.map(({ id }) => sources.file(id));
    // Reading only the known files would make an import that was cut short there look finished.
    const isHere = (asked: string): boolean => isInside(path, asked);
    const finished = await finishImports(workspace, caller, isHere);
    return [...finished, await importStoredFiles(workspace, moved, caller)].reduce(combineReports);
  },
});

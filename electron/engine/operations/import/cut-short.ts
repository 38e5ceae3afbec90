// Finishes the imports that were cut short before they had reached all of their new files.
import type { ImportReport } from '#shared/reports.ts';
import { statIfPresent } from '../../files/paths.ts';
import { removedSince } from '../../sources/removed-sources.ts';
import type { AskedImport } from '../../store/imports.ts';
import type { Store } from '../../store/store.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { importFiles } from './import.ts';

/** Gives them with the paths that are still there. One that is running looks the same. */
export function cutShortImports(store: Store): AskedImport[] {
  return store.imports.asked().flatMap(({ at, request }) => {
    const paths = request.paths.filter((path) => statIfPresent(path));
    const isRootThere = request.root === undefined || statIfPresent(request.root);
    return paths.length > 0 && isRootThere ? { at, request: { ...request, paths } } : [];
  });
}

/** Runs each again, as it was asked for. With `isWanted`, it runs only those that have such a path. */
export async function finishImports(
  workspace: Workspace,
  caller: Caller,
  isWanted: (path: string) => boolean = () => true,
): Promise<ImportReport[]> {
  const { store } = workspace;
  const findNext = (): AskedImport | undefined =>
    cutShortImports(store).find(({ request }) => request.paths.some(isWanted));
  const reports: ImportReport[] = [];
  // One run may finish several, so the list is read again each time.
  for (let next = findNext(); next; next = findNext()) {
    const isLeftOut = removedSince(store, Date.parse(next.at));
    reports.push(await importFiles(workspace, { ...next.request, isLeftOut }, caller));
    store.imports.forgetAsked(next.at);
  }
  return reports;
}

/** Gives one report for two imports that the user has asked for at once. */
export function combineReports(first: ImportReport, second: ImportReport): ImportReport {
  const counts = [
    'added',
    'updated',
    'unchanged',
    'conflicts',
    'unreadable',
    'moved',
    'missing',
    'missingWithChanges',
    'skipped',
  ] as const;
  return {
    ...first,
    ...Object.fromEntries(counts.map((name) => [name, first[name] + second[name]])),
    findings: [...first.findings, ...second.findings],
    lapses: [...first.lapses, ...second.lapses],
    kindErrors: [...first.kindErrors, ...second.kindErrors],
    skippedFiles: [...first.skippedFiles, ...second.skippedFiles],
    questions: [...first.questions, ...second.questions],
    batches: second.batches ?? first.batches,
  };
}

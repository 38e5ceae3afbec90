// What the user can ask of the workspace as a whole, from the menu, the sidebar or a screen.
import type { RequestOf } from '#shared/contract.ts';
import { unwrap } from '#shared/errors.ts';
import { call } from './engine.ts';
import { importFiles, reportImport } from './import-report.ts';
import { runJob } from './jobs.ts';
import { loadSession, useSession } from './session.ts';
import { toastError } from './toasts.ts';

export function withChoice(
  what: RequestOf<'choose'>['what'],
  use: (token: string) => Promise<void>,
): void {
  call('choose', { what })
    .then(([token]) => (token === undefined ? undefined : use(token)))
    .catch(toastError);
}

export function importByDialog(what: 'folder' | 'files'): void {
  call('choose', { what })
    .then((paths) => (paths.length > 0 ? importFiles({ paths }) : undefined))
    .catch(toastError);
}

export function openWorkspace(token: string): Promise<void> {
  return call('openWorkspace', { path: token }).catch(toastError);
}

export function openWorkspaceByDialog(what: 'workspace' | 'new-workspace'): void {
  withChoice(what, openWorkspace);
}

export async function takeDrop(files: File[]): Promise<void> {
  const { tokens, isWorkspace } = unwrap(await window.winnow.acceptDrop(files));
  await (isWorkspace && tokens[0] ? openWorkspace(tokens[0]) : importFiles({ paths: tokens }));
}

export function refreshRoot(root: number): void {
  runJob('Importing', 'refreshRoot', { root }).then(reportImport, toastError);
}

export function importLinked(key: number): void {
  runJob('Importing', 'importLinked', { key }).then(reportImport, toastError);
}

export function relocateRoot(root: number): void {
  withChoice('folder', (token) =>
    runJob('Relocating', 'relocateRoot', { root, path: token }).then(reportImport),
  );
}

/** Imports the paths that the window was started on, now or by a later `winnow open`. */
export function startPendingImports(): void {
  window.winnow.subscribe((event) => {
    if (event.type === 'session-changed') void loadSession();
  });
  useSession.subscribe(({ pendingImport }, before) => {
    if (!pendingImport || pendingImport === before.pendingImport) return;
    const { isSample, ...request } = pendingImport;
    runJob('Importing', 'importFiles', request).then((result) => {
      // Counts of files that the user never chose would only distract from a sample's first step.
      if (!isSample || result.findings.length > 0) reportImport(result, request);
    }, toastError);
  });
}

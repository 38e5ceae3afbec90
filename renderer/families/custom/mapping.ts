// Opens the dialog in which columns are marked, and imports once it has saved a kind file.
import { create } from 'zustand';
import type { RequestOf } from '#shared/contract.ts';
import { BY_ID } from '#shared/queue.ts';
import type { ImportReport } from '#shared/reports.ts';
import { call } from '../../app/engine.ts';
import { reportImport } from '../../app/import-report.ts';
import { runJob } from '../../app/jobs.ts';
import { showSection, useNavigation } from '../../app/navigation.ts';
import { openFromQueue } from '../../app/open-queue.ts';
import { sectionNamed, selectionOf } from '../../app/sections.ts';
import { useSession } from '../../app/session.ts';
import { withChoice } from '../../app/workspace-actions.ts';

export type Source = RequestOf<'importFiles'>;

/** Holds the files whose columns are being marked. */
export const useMapping = create<{ source?: Source }>(() => ({}));

export const mapColumns = (source: Source): void => useMapping.setState({ source });
export const closeMapping = (): void => useMapping.setState({ source: undefined });

export function chooseFileToMap(): void {
  withChoice('file', async (token) => mapColumns({ paths: [token] }));
}

/** Imports the other shards too. An encoding or a sheet that was chosen for one file holds for that alone. */
async function importAll(source: Source): Promise<ImportReport> {
  const { only, options: { encoding, sheets, ...options } = {} } = source;
  if (only === undefined || (encoding === undefined && sheets === undefined))
    return await runJob('Importing', 'importFiles', { ...source, only: undefined });
  const { added } = await runJob('Importing', 'importFiles', source);
  const all = await runJob('Importing', 'importFiles', { ...source, only: undefined, options });
  return { ...all, added: all.added + added, unchanged: Math.max(0, all.unchanged - added) };
}

async function openFirstRecord(kind: string): Promise<void> {
  const catalogue = await call('catalogue', {});
  useSession.setState({ catalogue });
  const list = { selection: selectionOf(sectionNamed(catalogue, kind)), sort: BY_ID };
  const [first] = await call('listRecords', { ...list, limit: 1 });
  const total = await call('countRecords', list.selection);
  if (first) await openFromQueue({ ...list, total }, first, 0);
}

export async function importMapped(source: Source, kind: string): Promise<void> {
  showSection(kind);
  const waiting = useNavigation.getState();
  const report = await importAll(source);
  // During a long import the user may have gone elsewhere, or begun to audit.
  if (useNavigation.getState() === waiting) await openFirstRecord(kind);
  reportImport(report);
}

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

/** How one file is to be read says nothing about the others. */
function wholeOf({ options = {}, ...source }: Source): Source {
  const { numbering, roles } = options;
  return { ...source, only: undefined, options: { numbering, roles } };
}

/** Imports the other shards too. */
async function importAll(source: Source): Promise<ImportReport> {
  const { encoding, sheets, hasNoHeader } = source.options ?? {};
  if (source.only === undefined) return await runJob('Importing', 'importFiles', source);
  const first =
    encoding || sheets || hasNoHeader
      ? await runJob('Importing', 'importFiles', source)
      : undefined;
  const all = await runJob('Importing', 'importFiles', wholeOf(source));
  const added = first?.added ?? 0;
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

export async function importMapped(
  source: Source,
  kind: string,
  { isBesideData }: { isBesideData: boolean },
): Promise<void> {
  showSection(kind);
  const waiting = useNavigation.getState();
  const report = await importAll(source);
  // During a long import the user may have gone elsewhere, or begun to audit.
  if (useNavigation.getState() === waiting) await openFirstRecord(kind);
  // A kind file beside the data came in with it, and is not one of the user's rows.
  const added = Math.max(0, report.added - Number(isBesideData));
  reportImport({ ...report, added }, wholeOf(source));
}

// Checks the rows of batch files once all files have been read, joined as an import would join them.
import type { FileFinding } from '#shared/findings.ts';
import { memoised } from '#shared/memoised.ts';
import type { TextPosition } from '#shared/text.ts';
import { joinRows } from '../batches/join.ts';
import type { BatchRow } from '../batches/requests.ts';
import { withRequest } from '../batches/rows.ts';
import type { Job } from '../job.ts';
import { loadRecord, problemsOf } from '../records/load.ts';
import { DiskLinks } from '../sources/disk-links.ts';
import { fileFindings } from '../sources/reporting.ts';

export interface RowToJoin extends BatchRow {
  root: string;
  path: string;
  text: string;
  origin: TextPosition;
}

export async function* findingsOfJoined(rows: RowToJoin[], job: Job): AsyncGenerator<FileFinding> {
  const outcomeOf = await joinRows(rows, job);
  const linksByRoot = new Map<string, DiskLinks>();
  for (const row of rows) {
    const { root, path, origin } = row;
    const { request, standing } = outcomeOf(row);
    const alone = loadRecord(row.text, true);
    const loaded = request ? loadRecord(withRequest(alone, request.text), true) : alone;
    const links = memoised(linksByRoot, root, () => new DiskLinks(root, job));
    const context = {
      ...(await links.checkContextOf(loaded, path)),
      batchStanding: () => standing,
    };
    yield* fileFindings(path, { text: loaded.text, origin }, problemsOf(loaded, context));
    if (job.isDue) await job.yieldAndReport();
  }
}

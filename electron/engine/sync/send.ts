// Writes whatever of ours the shared folder lacks, so that a lost or damaged file is made good too.
import { memoised } from '#shared/memoised.ts';
import { personOf, type SyncReport } from '#shared/team.ts';
import type { Job } from '../job.ts';
import type { Signer } from '../signing/signatures.ts';
import type { EntryRow } from '../store/entries.ts';
import type { Store } from '../store/store.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { writeReviewFile } from './folder.ts';
import type { Received } from './receive.ts';

const FILE = { entries: 5000, length: 16 * 1024 * 1024 };
const PAGE = 500;

interface SendResult extends Pick<SyncReport, 'sent' | 'written'> {
  /** Some entry was made under the signer's name. */
  isSignerKnown: boolean;
  upTo: number;
}

interface UnsentFile {
  reviewer: string;
  lines: string[];
  length: number;
}

async function* ourEntries(store: Store, job: Job): AsyncGenerator<EntryRow> {
  let page = store.entries.oursAfter(0, PAGE);
  while (page.length > 0) {
    yield* page;
    await job.yieldAndReport();
    page = store.entries.oursAfter(page.at(-1)?.seq ?? 0, PAGE);
  }
}

export async function send(
  workspace: Workspace,
  { folder, signer, inFolder }: { folder: string; signer?: Signer } & Received,
  { author, job }: Caller,
): Promise<SendResult> {
  const result: SendResult = { sent: 0, written: [], isSignerKnown: false, upTo: 0 };
  const signs = (reviewer: string): boolean => personOf(reviewer) === personOf(signer?.name ?? '');
  const waiting = new Map<string, UnsentFile>();
  const flush = async ({ reviewer, lines }: UnsentFile): Promise<void> => {
    const file = { reviewer, lines, at: workspace.stamp(reviewer).at };
    result.written.push(await writeReviewFile(folder, file, signs(reviewer) ? signer : undefined));
    result.sent += lines.length;
    waiting.delete(personOf(reviewer));
  };

  for await (const { seq, line } of ourEntries(workspace.store, job)) {
    result.upTo = seq;
    if (inFolder.has(seq) && !signer) continue;
    const said: { reviewer?: string } = JSON.parse(line);
    // An entry without an author goes into the file of whoever syncs.
    const { reviewer = signer?.name ?? author } = said;
    result.isSignerKnown ||= signs(said.reviewer ?? '');
    // What went out unsigned is written again once there is a key.
    if (signs(reviewer) ? inFolder.get(seq) : inFolder.has(seq)) continue;
    const file = memoised(waiting, personOf(reviewer), () => ({ reviewer, lines: [], length: 0 }));
    file.length += line.length;
    if (file.lines.push(line) >= FILE.entries || file.length >= FILE.length) await flush(file);
  }
  for (const file of [...waiting.values()]) await flush(file);
  return result;
}

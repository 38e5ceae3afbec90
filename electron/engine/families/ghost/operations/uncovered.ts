// Finds what a signature does not cover although the signed files are intact: another text of a
// record in the workspace, or a link that the workspace remembers.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type ChangedFile, linkName } from '#shared/signing.ts';
import type { DigestCache } from '../../../files/digests.ts';
import type { VerifyContext } from '../../../operations/family-operations.ts';
import { recordAt } from '../../../operations/find-record.ts';
import { loadLatest } from '../../../records/stored-links.ts';
import type { StoredRecord } from '../../../store/records.ts';
import type { Workspace } from '../../../workspace.ts';
import type { Link } from './chain.ts';
import type { Document, Location } from './documents.ts';

export interface Verifying extends VerifyContext {
  digests: DigestCache;
  /** The verdict will stand beside the workspace's texts, so these must not be out of date. */
  showsWorkspace?: boolean;
}

/** A workspace that knows the files adds what it remembers of them. */
export function storedAs(
  workspace: Workspace | undefined,
  file: Location,
): StoredRecord | undefined {
  return workspace && recordAt(workspace, join(file.root, file.path));
}

/** `signed` are files that are still as they were signed. */
export function changesInWorkspace(
  signed: Document[],
  { workspace, showsWorkspace }: Verifying,
): { change: ChangedFile; problem: string }[] {
  return signed.flatMap((document) => {
    const record = storedAs(workspace, document);
    if (!record || !workspace) return [];
    const { path } = document;
    const { text, value } = loadLatest(workspace.store, record);
    const change = { path, signed: document.text, current: text };
    if (record.hash !== record.sourceHash)
      return {
        change,
        problem: `${path} has an edit in Winnow that is not written back or signed.`,
      };
    if (!showsWorkspace || isDeepStrictEqual(value, document.value)) return [];
    return { change, problem: `Winnow shows an older ${path} than was signed. Import it again.` };
  });
}

/** The files cannot show that a chain was cut short, but the workspace that signed it can. */
export function lostLink(
  location: Location,
  links: Link[],
  workspace?: Workspace,
): string | undefined {
  const record = storedAs(workspace, location);
  const decisions = (record && workspace?.store.decisions.of(record.key)) ?? [];
  const link = decisions.findLast((decision) => decision.type === 'signing')?.link;
  if (!link || link.number === 0 || links[link.number]?.sha256 === link.sha256) return undefined;
  return `${linkName(link.number)} was signed in this workspace, and is no longer in the chain.`;
}

// Finds a record by what a person calls it: its id, or its place on disk.
import { WinnowError } from '#shared/errors.ts';
import { isSelfContained } from '../families/index.ts';
import { normaliseRef, rootRelative } from '../files/paths.ts';
import { addressOf } from '../records/revisions.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';

const LISTED = 50;

/** A record that has an id of its own can be named by its path as well. */
function atAddress(store: Store, address: string): StoredRecord[] {
  const [, path = address, position = '0'] = /^(.*):(\d+)$/.exec(address) ?? [];
  return store.sources.roots().flatMap((root) => {
    const file = store.sources.findFile(root.id, normaliseRef(path) ?? path);
    return (file && store.records.atPosition(file.id, Number(position))) ?? [];
  });
}

/** The record that is the whole of a file on disk. */
export function recordAt({ store }: Workspace, path: string): StoredRecord | undefined {
  for (const root of store.sources.roots()) {
    const file = store.sources.findFile(root.id, rootRelative(root.path, path));
    const [only, another] = file ? store.records.firstTwoIn(file.id) : [];
    if (only && !another) return only;
  }
  return undefined;
}

export function findRecordAt(workspace: Workspace, path: string): StoredRecord {
  const record = recordAt(workspace, path);
  if (record) return record;
  throw new WinnowError('refused', `"${path}" does not hold exactly one record.`);
}

/** Finds the one record that a person means. `root` narrows the search to that folder. */
export function findRecord({ store }: Workspace, id: string, root?: string): StoredRecord {
  const byId = store.records.distinctWithId(id, root || undefined);
  const fileOf = (record: StoredRecord) => store.sources.file(record.fileId);
  const matches = (byId.length > 0 ? byId : atAddress(store, id)).filter(
    (record) => !root || fileOf(record).root.path === root,
  );
  const present = matches.filter(({ missing }) => !missing);
  const candidates = present.length > 0 ? present : matches;
  // Exporting a bundle must not make the ids of the records that it copies ambiguous.
  const originals = candidates.filter((record) => !isSelfContained(fileOf(record).root.path));
  const [only, ...others] = originals.length > 0 ? originals : candidates;
  if (!only)
    throw new WinnowError(
      'not-found',
      `There is no record "${id}" in this workspace${root ? ` under ${root}` : ''}.`,
    );
  if (others.length === 0) return only;
  const details = [only, ...others]
    .slice(0, LISTED)
    .map(
      (record) =>
        `${addressOf(fileOf(record).path, record.position)} in ${fileOf(record).root.path}`,
    );
  const message = `"${id}" matches several records. Choose one by its path, or with --root.`;
  throw new WinnowError('refused', message, { details });
}

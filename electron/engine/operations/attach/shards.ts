// What is attached is one file, or a folder of shards that together are one table.
import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { refuse } from '#shared/errors.ts';
import { hashFile } from '../../files/digests.ts';
import { isDataName } from '../../files/formats/index.ts';
import { realPath, rootRelative } from '../../files/paths.ts';
import { unavailable } from '../../files/system-errors.ts';
import { walk } from '../../files/walk.ts';
import type { Job } from '../../job.ts';
import { hubCacheAbove } from '../../sources/find-root.ts';

export interface Shard {
  path: string;
  /** This is its path inside the folder. A file that is attached alone has none. */
  name: string | null;
}

function dataFilesIn(folder: string): string[] {
  return [...walk(folder, hubCacheAbove(folder) ?? folder, isDataName)].flatMap((entry) => {
    if (entry.type === 'unreadable')
      throw unavailable(`"${entry.path}" cannot be read`, entry.error);
    return entry.type === 'file' ? entry.path : [];
  });
}

/** Writers put small JSON files of settings beside their shards, so those count only when alone. */
export function shardsAt(path: string): Shard[] {
  const real = realPath(path);
  if (!statSync(real).isDirectory()) return [{ path, name: null }];
  const files = dataFilesIn(real);
  if (files.length === 0) refuse(`${basename(real)} holds no table, and no rows of JSON.`);
  const others = files.filter((file) => extname(file).toLowerCase() !== '.json');
  return (others.length > 0 ? others : files).map((file) => ({
    path: file,
    name: rootRelative(real, file),
  }));
}

/** That of a folder is the hash of a line for each shard, as sha256sum prints it. */
export async function hashOfShards(shards: Shard[], job: Job): Promise<string> {
  let lines = '';
  for (const { path, name } of shards) {
    const sha256 = await hashFile(path, job);
    if (name === null) return sha256;
    lines += `${sha256}  ${name}\n`;
  }
  return hash('sha256', lines);
}

import { z } from 'zod';
import type { Backup, Checkup, Removal, RemovalPreview } from '../upkeep.ts';
import { root, takes } from './operation.ts';
import { path } from './paths.ts';

/** A source is a whole root, or a folder or file in one. */
const source = z.union([root, path()]);

export const upkeepOperations = {
  /** Without a path, it makes one of the rotating backups. It gives the copy's path. */
  backUp: takes({ path: path().optional() }).gives<string>(),
  backUpIfDue: takes({}).gives<void>(),
  listBackupFiles: takes({}).gives<{ folder: string; backups: Backup[] }>(),
  /** `kept` is where the replaced workspace now is. */
  restoreWorkspace: takes({ backup: path() }).gives<{ restored: string; kept?: string }>(),
  checkWorkspace: takes({ repairs: z.boolean() }).gives<Checkup>(),
  deleteBackupFile: takes({ path: path() }).gives<void>(),
  previewRemoval: takes({ source }).gives<RemovalPreview>(),
  removeSource: takes({
    source,
    /** Without this, a source is refused if records have moved out of it. */
    includesMoved: z.boolean().optional(),
    /** Without this, the copies that a restore set aside stay. */
    deletesSetAside: z.boolean().optional(),
  }).gives<Removal>(),
};

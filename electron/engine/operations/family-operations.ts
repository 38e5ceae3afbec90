import type { EngineOperation } from '#shared/contract.ts';
import type { RecordExtras } from '#shared/records.ts';
import type { Verified } from '#shared/verification.ts';
import type { Job } from '../job.ts';
import type { Trust } from '../signing/trust.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import type { Handlers } from './handler.ts';

/** A file that a family adds to an export, made from the records that the export takes. */
export interface ExportAttachment {
  include(record: StoredRecord): void;
  /** With an empty text, no file is written. */
  finish(): { name: string; text: string; caveats: string[] };
}

export interface VerifyContext {
  trust: Trust;
  job: Job;
  workspace?: Workspace;
}

/** What a family does with a workspace: its own operations, and its part in the common ones. */
export interface FamilyOperations<Names extends EngineOperation = never> {
  handlers: Handlers<Names>;
  /** It is asked about records of every kind. */
  extrasOf?(store: Store, record: StoredRecord): RecordExtras;
  exportAttachment?(store: Store): ExportAttachment;
  /** Verifies its signed records at a real path. It gives none for a folder that holds none. */
  verify?(place: { path: string; root?: string }, context: VerifyContext): Promise<Verified[]>;
}

import { z } from 'zod';
import type { Finding } from '../findings.ts';
import type { Catalogue } from '../kinds.ts';
import { pageRequest, type QueueRow, selection } from '../queue.ts';
import type {
  EditorSource,
  LinkedRecord,
  RecordDetail,
  RevisionInfo,
  WriteResult,
} from '../records.ts';
import { reviewChange, shown } from '../review.ts';
import { key, reason, revision, takes, text } from './operation.ts';

export const recordOperations = {
  catalogue: takes({}).gives<Catalogue>(),
  listRecords: takes(pageRequest.shape).gives<QueueRow[]>(),
  countRecords: takes(selection.shape).gives<number>(),
  getRecord: takes({ key }).gives<RecordDetail>(),
  listLinks: takes({ key }).gives<LinkedRecord[]>(),
  listHistory: takes({ key }).gives<RevisionInfo[]>(),
  readRevision: takes({ key, revision }).gives<string>(),
  restoreRevision: takes({ key, revision, restore: revision, reason }).gives<WriteResult>(),
  review: takes({
    key,
    revision,
    change: reviewChange,
    isRuling: z.boolean().optional(),
    shown: shown.optional(),
  }).gives<WriteResult>(),
  keepNoteDraft: takes({ key, text }).gives<void>(),
  readSource: takes({ key }).gives<EditorSource>(),
  checkSource: takes({ key, text }).gives<Finding[]>(),
  saveSource: takes({ key, revision, text, reason }).gives<WriteResult>(),
  keepSourceDraft: takes({ key, revision, text }).gives<void>(),
  discardSourceDraft: takes({ key }).gives<void>(),
  rebaseSource: takes({ key, revision, text }).gives<{ revision: number; text: string }>(),
  /** Makes a review change in unsaved text, and stores nothing. */
  reviewSource: takes({ text, change: reviewChange }).gives<string>(),
  applyFix: takes({ key, revision, finding: z.int() }).gives<WriteResult>(),
  undo: takes({}).gives<WriteResult>(),
  redo: takes({}).gives<WriteResult>(),
};

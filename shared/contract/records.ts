import { z } from 'zod';
import type { Picture } from '../conversation.ts';
import type { Finding } from '../findings.ts';
import type { Catalogue } from '../kinds.ts';
import type { Assistance } from '../markdown.ts';
import { pageRequest, type QueueRow, type RowText, selection } from '../queue.ts';
import type {
  EditorSource,
  LinkedRecord,
  RecordDetail,
  RecordVersion,
  RevisionInfo,
  WriteResult,
} from '../records.ts';
import { reviewChange, shown } from '../review.ts';
import type { Eligibility } from '../training.ts';
import { judged, key, reason, revision, takes, text } from './operation.ts';
import { path } from './paths.ts';

export const recordOperations = {
  catalogue: takes({}).gives<Catalogue>(),
  listRecords: takes(pageRequest.shape).gives<QueueRow[]>(),
  countRecords: takes(selection.shape).gives<number>(),
  /** Gives the number of records of each kind that has any. */
  countByKind: takes({}).gives<Record<string, number>>(),
  readRowText: takes({ key, query: text }).gives<RowText>(),
  /** Finds the one record that has this id or root-relative path. */
  findRecord: takes({ id: text, root: path().optional() }).gives<RecordVersion>(),
  /** Gives the key of the record that is the whole of a file. */
  findRecordInFile: takes({ path: path() }).gives<number>(),
  getRecord: takes({ key }).gives<RecordDetail>(),
  /** Answers by key. A record that is blind to the caller, or waits for its scan, has no answer. */
  listEligibility: takes({ keys: z.array(key) }).gives<Record<number, Eligibility | undefined>>(),
  listLinks: takes({ key }).gives<LinkedRecord[]>(),
  listHistory: takes({ key }).gives<RevisionInfo[]>(),
  readRevision: takes({ key, revision }).gives<string>(),
  restoreRevision: takes({ key, revision, restore: revision, reason }).gives<WriteResult>(),
  review: takes({
    key,
    revision,
    judged,
    change: reviewChange,
    isRuling: z.boolean().optional(),
    shown: shown.optional(),
  }).gives<WriteResult>(),
  /** Exchanges the chosen and the rejected side of a pair, as an edit of its text. */
  swapPair: takes({ key, revision }).gives<WriteResult>(),
  /** `source` is that of one of the record's own media parts. */
  readPicture: takes({ key, source: text }).gives<Picture>(),
  keepNoteDraft: takes({ key, text }).gives<void>(),
  /** Null discards the draft. */
  keepCorrectionDraft: takes({ key, text: text.nullable() }).gives<void>(),
  /** Replaces the caller's drafts of text answers on the record. */
  keepAnswerDrafts: takes({
    key,
    drafts: z.array(z.object({ question: text, value: text, isRuling: z.boolean() })),
  }).gives<void>(),
  readSource: takes({ key }).gives<EditorSource>(),
  /** Gives the latest revision in its file's own encoding. */
  readSourceBytes: takes({ key }).gives<Uint8Array>(),
  checkSource: takes({ key, text }).gives<Finding[]>(),
  assistSource: takes({ key, text, offset: z.int() }).gives<Assistance>(),
  saveSource: takes({ key, revision, judged, text, reason }).gives<WriteResult>(),
  keepSourceDraft: takes({ key, revision, text }).gives<void>(),
  discardSourceDraft: takes({ key }).gives<void>(),
  rebaseSource: takes({ key, revision, text }).gives<{ revision: number; text: string }>(),
  /** Makes a review change in unsaved text, and stores nothing. */
  reviewSource: takes({ text, change: reviewChange }).gives<string>(),
  applyFix: takes({ key, revision, finding: z.int() }).gives<WriteResult>(),
  undo: takes({}).gives<WriteResult>(),
  redo: takes({}).gives<WriteResult>(),
};

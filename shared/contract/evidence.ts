import { z } from 'zod';
import {
  DECISIONS,
  hiddenTextInput,
  type MarkedHidden,
  type Nearest,
  type RecordHits,
} from '../evidence.ts';
import type { WriteResult } from '../records.ts';
import { key, revision, takes, text } from './operation.ts';

export const evidenceOperations = {
  decideEvidence: takes({
    key,
    revision,
    hit: text,
    decision: z.enum(DECISIONS),
  }).gives<WriteResult>(),
  /** Gives the keys of the matches that are still in their source, in the order of their ids. */
  listKeysToScan: takes({ query: text }).gives<number[]>(),
  /** Scans these records afresh, and stores the counts. It passes over kinds that are not scanned. */
  scanRecords: takes({ keys: z.array(key) }).gives<RecordHits[]>(),
  /** Gives those of the records that hold a secret. */
  findSecrets: takes({ keys: z.array(key) }).gives<RecordHits[]>(),
  /** Gives the hidden passages that are closest to the answer, or to `selection`, closest first. */
  findNearest: takes({
    key,
    limit: z.int().min(1),
    selection: text.optional(),
    /** Answers at once, without waiting for the local model. */
    byStems: z.boolean().optional(),
  }).gives<Nearest>(),
  countWaitingScans: takes({}).gives<number>(),
  listHiddenTexts: takes({}).gives<MarkedHidden[]>(),
  markHidden: takes(hiddenTextInput.shape).gives<number>(),
  unmarkHidden: takes({ id: z.int() }).gives<MarkedHidden>(),
  hidesSystemPrompts: takes({}).gives<boolean>(),
  hideSystemPrompts: takes({ isOn: z.boolean() }).gives<void>(),
};

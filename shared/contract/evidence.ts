import { z } from 'zod';
import { DECISIONS, hiddenTextInput, type MarkedHidden, type Nearest } from '../evidence.ts';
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
  /** Scans these records afresh for leaks and secrets, and stores the counts. The caller's `onScanned` gets the results. */
  scanRecords: takes({ keys: z.array(key) }).gives<void>(),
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

import { z } from 'zod';
import { bulkTarget } from '../queues.ts';
import type { WriteResult } from '../records.ts';
import type { SignalCount, SignalHit } from '../signals.ts';
import { key, revision, takes, text } from './operation.ts';

export const signalOperations = {
  /** Gives those of the records that have a signal, dismissed or not. */
  findSignals: takes({ keys: z.array(key) }).gives<{ id: string; hits: SignalHit[] }[]>(),
  countSignals: takes(bulkTarget.shape).gives<SignalCount[]>(),
  /** `signal` is the id of one hit, or a signal's name for all its hits in the record. */
  dismissSignal: takes({
    key,
    revision,
    signal: text,
    isDismissed: z.boolean(),
  }).gives<WriteResult>(),
};

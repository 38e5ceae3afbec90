import { z } from 'zod';
import { takes, text } from '../../contract/operation.ts';
import { readingOptions } from '../../reading-options.ts';
import {
  type Board,
  cellAddress,
  type PositionOverview,
  RELATIONS,
  type TranscriptSettings,
} from './positions.ts';

export const xrayOperations = {
  readPositionOverview: takes({}).gives<PositionOverview>(),
  readBoard: takes(cellAddress.shape).gives<Board>(),
  /** A pair without a relation loses its mark. */
  markPairs: takes({
    ...cellAddress.shape,
    pairs: z.array(
      z.strictObject({ one: text, other: text, relation: z.enum(RELATIONS).optional() }),
    ),
  }).gives<Board>(),
  storeComparison: takes(cellAddress.shape).gives<Board>(),
  readTranscriptSettings: takes({}).gives<TranscriptSettings>(),
  setTranscriptSettings: takes(readingOptions.shape).gives<void>(),
};

import { z } from 'zod';
import type { MeaningProgress, ModelInfo } from '../model.ts';
import { takes } from './operation.ts';
import { path } from './paths.ts';

export const modelOperations = {
  readModel: takes({}).gives<ModelInfo | null>(),
  /** This is the only operation that uses the network. */
  fetchModel: takes({}).gives<ModelInfo>(),
  useModel: takes({ folder: path('model') }).gives<ModelInfo>(),
  dropModel: takes({}).gives<void>(),
  readMeaningProgress: takes({}).gives<MeaningProgress>(),
  /** Pauses only the window's background work. What needs the results still runs the model. */
  pauseMeaning: takes({ isPaused: z.boolean() }).gives<void>(),
};

import type { JsonObject } from '#shared/json/value.ts';
import type { TrainingExample } from '../kind.ts';

export interface ExportFormat {
  name: string;
  /** One sentence for the dataset card. */
  description: string;
  /** The keys that hold lists of messages. Every other key of a row holds a string. */
  messageKeys: string[];
  body(example: TrainingExample): JsonObject;
}

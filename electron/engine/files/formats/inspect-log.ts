// The logs of Inspect, the evaluation framework. Each sample, in each epoch, becomes a row of chat data.
import { readJsonLog } from '../inspect/json-log.ts';
import type { BinaryFormat, TextFormat } from './format.ts';
import { isNamedJsonLines } from './json-lines.ts';

const OPENING = /^\s*\{(\s*"(version|status)"\s*:\s*"?\w+"?\s*,){0,2}\s*"eval"\s*:\s*\{/;
const HEADER_KEYS = ['"run_id"', '"task_id"', '"dataset"'];

export const inspectJson: TextFormat = {
  extensions: ['json'],
  claims: ({ name, head }) =>
    OPENING.test(head) && !isNamedJsonLines(name) && HEADER_KEYS.every((key) => head.includes(key)),
  read: readJsonLog,
};

export const inspectArchive: BinaryFormat = {
  extensions: ['eval'],
  claims: ({ name }) => /\.eval$/i.test(name),
  async *read(path) {
    const { readArchivedLog } = await import('../inspect/archived-log.ts');
    yield* readArchivedLog(path);
  },
};

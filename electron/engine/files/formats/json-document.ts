import { TEXT_START } from '#shared/text.ts';
import { RecordBuffer } from '../record-text.ts';
import type { TextFormat } from './format.ts';

export const WHOLE_FILE = { offset: 0, origin: TEXT_START, position: 0 };

/** The whole file is one record. */
export const jsonDocument: TextFormat = {
  extensions: ['json'],
  container: 'document',
  claims: () => true,
  async *read(text) {
    const buffer = new RecordBuffer();
    for await (const chunk of text) buffer.add(chunk);
    yield buffer.take(WHOLE_FILE);
  },
};

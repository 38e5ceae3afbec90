// Makes distinct chat rows of about 600 bytes, or 200, from the words of the sample's answers.
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { sentenceMaker } from './corpus.ts';

/** Only the last row has this word. */
export const LAST_WORD = 'quillon';

function* chatRows(count: number, isShort: boolean): Generator<object> {
  const makeSentence = sentenceMaker();
  const sentence = (words: number): string => makeSentence(isShort ? words / 5 : words);
  for (let index = 0; index < count; index += 1) {
    const ending = index === count - 1 ? ` ${LAST_WORD}` : '';
    const messages = [
      { role: 'user', content: `${sentence(20)}?` },
      { role: 'assistant', content: `${sentence(35)}.\n${sentence(45)}${ending}.` },
    ];
    yield { id: `row-${index}`, messages };
  }
}

export async function writeChatRows(
  path: string,
  count: number,
  { isShort = false } = {},
): Promise<string> {
  const lines = chatRows(count, isShort).map((row) => `${JSON.stringify(row)}\n`);
  await pipeline(lines, createWriteStream(path));
  return path;
}

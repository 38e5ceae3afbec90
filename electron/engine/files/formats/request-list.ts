// Anthropic's Message Batches are sent as one document, `{"requests": [...]}`. Each request is a row.
import { fitToContainer } from '../editor-text.ts';
import { isFault } from '../record-text.ts';
import type { TextFormat } from './format.ts';
import { jsonArray } from './json-array.ts';

const OPENING = /^\s*\{\s*"requests"\s*:\s*(?=\[\s*\{\s*"(custom_id|params)")/;

/** Gives the list alone. Blanks stand for what comes before it, so that each row keeps its place. */
async function* listIn(text: AsyncIterable<string>, opening: string): AsyncGenerator<string> {
  yield opening.replace(/\S/g, ' ');
  let toSkip = opening.length;
  // The last brace so far is held back, since it may be the one that closes the document.
  let held = '';
  for await (const chunk of text) {
    const rest = held + chunk.slice(toSkip);
    toSkip = Math.max(0, toSkip - chunk.length);
    const end = rest.trimEnd().endsWith('}') ? rest.lastIndexOf('}') : rest.length;
    held = rest.slice(end);
    yield rest.slice(0, end);
  }
}

export const requestList: TextFormat = {
  extensions: ['json'],
  claims: ({ head }) => OPENING.test(head),
  async *read(text, reading) {
    const [opening = ''] = OPENING.exec(reading.head) ?? [];
    for await (const part of jsonArray.read(listIn(text, opening), reading))
      yield isFault(part)
        ? part
        : { ...part, offset: undefined, text: fitToContainer(part.text, 'lines') };
  },
};

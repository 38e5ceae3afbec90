// JSON Lines has one record on each line. Blank lines are passed over.
import { withNonFiniteAsNull } from '#shared/json/non-finite.ts';
import { parseIfValid } from '#shared/json/value.ts';
import { withoutLeadingComments } from '../jsonc.ts';
import { type FilePart, isFault, RecordBuffer } from '../record-text.ts';
import { firstLines } from '../text-stream.ts';
import type { FileStart, TextFormat } from './format.ts';

export const isNamedJsonLines = (name: string): boolean => /\.(jsonl|ndjson)(\.gz)?$/i.test(name);

const isJson = (line: string): boolean => Boolean(parseIfValid(withNonFiniteAsNull(line)));
const isJsonObject = (line: string): boolean => line.startsWith('{') && isJson(line);

/** The content decides. The name only settles what the content leaves open. */
function claims({ name, head }: FileStart): boolean {
  const [first = '', ...others] = firstLines(withoutLeadingComments(head), 3);
  const start = first.trim();
  const rowFollows = others.some(isJsonObject);
  const listFollows = others.some((line) => line.startsWith('[') && isJson(line));
  if (start.startsWith('[')) return start.endsWith(']') && (rowFollows || listFollows);
  if (start === '{') return false;
  const opensValue = /[[:]$/.test(start) && !isNamedJsonLines(name);
  if ((rowFollows && !opensValue) || (others.length > 0 && isJsonObject(start))) return true;
  const continuesIndented = /^\s+"/.test(others[0] ?? '');
  return isNamedJsonLines(name) && !continuesIndented;
}

function takeLine(buffer: RecordBuffer, line: number, offset: number): FilePart[] {
  const place = { offset, origin: { line, column: 1 }, position: line };
  const part = buffer.take(place, (text) => (text.endsWith('\r') ? text.slice(0, -1) : text));
  return isFault(part) || /\S/.test(part.text) ? [part] : [];
}

/** Gives each line that is not blank. Any format with a row on each line can build on it. */
async function* read(text: AsyncIterable<string>): AsyncGenerator<FilePart> {
  const buffer = new RecordBuffer();
  let line = 1;
  let lineOffset = 0;
  let chunkOffset = 0;
  for await (const chunk of text) {
    let from = 0;
    for (let at = chunk.indexOf('\n'); at !== -1; at = chunk.indexOf('\n', from)) {
      buffer.add(chunk.slice(from, at));
      yield* takeLine(buffer, line, lineOffset);
      from = at + 1;
      line += 1;
      lineOffset = chunkOffset + from;
    }
    buffer.add(chunk.slice(from));
    chunkOffset += chunk.length;
  }
  yield* takeLine(buffer, line, lineOffset);
}

export const jsonLines: TextFormat = {
  extensions: ['jsonl', 'ndjson'],
  container: 'lines',
  claims,
  read,
};

// Reads an Inspect log that is one JSON document, sample by sample.
import type { JsonObject } from '#shared/json/value.ts';
import type { FilePart } from '../record-text.ts';
import { jsonPieces, type Path, skimPiece } from './json-pieces.ts';
import { asObject } from './messages.ts';
import { isOpenedInSample, SampleReader } from './sample-reader.ts';
import { checkVersion } from './sample-row.ts';

/** The path of a sample is `samples` and `*`. */
const SAMPLE_DEPTH = 2;

const isOpened = (path: Path): boolean =>
  path.length === 0 || (path[0] === 'samples' && isOpenedInSample(path.slice(SAMPLE_DEPTH)));

export async function* readJsonLog(text: AsyncIterable<string>): AsyncGenerator<FilePart> {
  let run: JsonObject = {};
  let sample = new SampleReader();
  let line = 1;
  let position = 0;
  for await (const piece of jsonPieces(text, isOpened)) {
    const { path } = piece;
    if (piece.type === 'value' && path[0] === 'version') checkVersion(skimPiece(piece.text));
    if (piece.type === 'value' && path[0] === 'eval') run = runIn(piece.text);
    if (path[0] !== 'samples' || path.length < SAMPLE_DEPTH) continue;
    if (path.length > SAMPLE_DEPTH) sample.add(piece, path.slice(SAMPLE_DEPTH));
    else if (piece.type === 'start') line = piece.line;
    else {
      position += 1;
      yield sample.toPart(run, position, { line, column: 1 });
      sample = new SampleReader();
    }
  }
}

export function runIn(text: string): JsonObject {
  const run = asObject(skimPiece(text));
  if (run.task === undefined) throw new Error('the header of this Inspect log is damaged');
  return run;
}

// Reads an Inspect log that is a zip archive (.eval), with an entry for each sample and epoch.
import type { JsonObject } from '#shared/json/value.ts';
import { quote } from '#shared/wording.ts';
import { Archive } from '../archive.ts';
import type { FilePart } from '../record-text.ts';
import { causeOf } from '../system-errors.ts';
import { openText } from '../text-stream.ts';
import { runIn } from './json-log.ts';
import { jsonPieces, type Path, type Piece, skimPiece } from './json-pieces.ts';
import { isOpenedInSample, SampleReader } from './sample-reader.ts';
import { checkVersion } from './sample-row.ts';

/** A run that was interrupted has only the second, which is written as it starts. */
const HEADERS = ['header.json', '_journal/start.json'];
const SAMPLE_ENTRY = /^samples\/(.*)_epoch_(\d+)\.json$/s;
const ID_DIGITS = 20;

async function* piecesOf(
  archive: Archive,
  name: string,
  isOpened: (path: Path) => boolean,
): AsyncGenerator<Piece> {
  const { chunks } = await openText(archive.read(name));
  yield* jsonPieces(chunks, isOpened);
}

async function readRun(archive: Archive): Promise<JsonObject> {
  const name = HEADERS.find((each) => archive.sizeOf(each) > 0);
  if (name === undefined)
    throw new Error('it is a zip archive, but has no header of an Inspect log');
  let text = '';
  for await (const piece of piecesOf(archive, name, (path) => path.length === 0)) {
    if (piece.type !== 'value') continue;
    if (piece.path[0] === 'version') checkVersion(skimPiece(piece.text));
    if (piece.path[0] === 'eval') text = piece.text;
  }
  return runIn(text);
}

/** Samples are archived as they finish. This is the order that Inspect gives them in a .json log. */
function sampleEntries({ names }: Archive): string[] {
  const entries = names
    .filter((name) => name.startsWith('samples/') && name.endsWith('.json'))
    .map((name) => {
      const [, id, epoch] = SAMPLE_ENTRY.exec(name) ?? [];
      if (id === undefined)
        throw new Error(
          `its samples are laid out in a way that Winnow does not know, as in ${quote(name)}`,
        );
      return {
        name,
        epoch: Number(epoch),
        id: /^\d+$/.test(id) ? id.padStart(ID_DIGITS, '0') : id,
      };
    });
  return entries
    .sort((a, b) => a.epoch - b.epoch || (a.id < b.id ? -1 : 1))
    .map(({ name }) => name);
}

async function readSample(archive: Archive, name: string): Promise<SampleReader> {
  const sample = new SampleReader();
  for await (const piece of piecesOf(archive, name, isOpenedInSample))
    sample.add(piece, piece.path);
  return sample;
}

export async function* readArchivedLog(path: string): AsyncGenerator<FilePart> {
  using archive = await Archive.open(path);
  const run = await readRun(archive);
  for (const [index, name] of sampleEntries(archive).entries()) {
    const position = index + 1;
    const origin = { line: position, column: 1 };
    yield await readSample(archive, name).then(
      (sample) => sample.toPart(run, position, origin),
      (error): FilePart => ({
        rule: 'syntax',
        origin,
        message: `Sample ${position} of this log cannot be read: ${causeOf(error)}.`,
      }),
    );
  }
}

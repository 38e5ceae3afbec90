// Unpacks stored texts on a second thread, into memory that it shares with the first.

import { connectToRead } from '../store/connection.ts';
import { type RevisionPlace, Revisions } from '../store/revisions.ts';
import { Texts } from '../store/texts.ts';
import type { Task } from '../threads/task.ts';

export interface WantedTexts {
  places: (RevisionPlace | undefined)[];
  /** The texts go here, as UTF-8. The first thread reads by itself those that do not fit. */
  room: SharedArrayBuffer;
}

/** Says for each place where in the room its text is, if it is. */
export type Spans = ([start: number, length: number] | undefined)[];

/** The first thread then reads the text by itself, and reports the fault only if it needs the text. */
function unlessDamaged(revisions: Revisions, place: RevisionPlace): Buffer | undefined {
  try {
    return revisions.utf8At(place);
  } catch {
    return undefined;
  }
}

function unpackAll(revisions: Revisions, { places, room }: WantedTexts): Spans {
  const bytes = Buffer.from(room);
  const spans: Spans = [];
  let filled = 0;
  for (const place of places) {
    const text = place && unlessDamaged(revisions, place);
    if (text && filled + text.length > bytes.length) break;
    spans.push(text && [filled, text.length]);
    filled += text?.copy(bytes, filled) ?? 0;
  }
  return spans;
}

/** Its setting is the path of the workspace. */
export const unpackingTexts: Task<string, WantedTexts, Spans> = {
  name: 'unpack texts',
  script: 'light-worker',
  isWaitedFor: true,
  start(workspace) {
    const db = connectToRead(workspace);
    const revisions = new Revisions(db, new Texts(db));
    return (wanted) => db.reading(() => unpackAll(revisions, wanted));
  },
};

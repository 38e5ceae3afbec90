// Ghostlight's notes are plain strings beside one reviewer's name. A note that somebody else wrote
// says so at its end, as in "Too formal. [note by codex]".
import type { Note } from '#shared/review.ts';
import { personOf } from '#shared/team.ts';

const OPENING = ' [note by ';
const CLOSING = ']';
const UNKNOWN = 'somebody else';

type AuthoredText = Pick<Note, 'text' | 'author'>;

function markIn(written: string): AuthoredText | undefined {
  const start = written.endsWith(CLOSING) ? written.lastIndexOf(OPENING) : -1;
  if (start < 1) return undefined;
  const name = written.slice(start + OPENING.length, -CLOSING.length);
  return { text: written.slice(0, start), author: name === UNKNOWN ? undefined : name };
}

export const readNote = (written: string, reviewer: string): AuthoredText =>
  markIn(written) ?? { text: written, author: reviewer || undefined };

/** A text that itself ends like a mark always gets one, or it would lose that ending when read. */
export function writeNote({ text, author = '' }: AuthoredText, reviewer: string): string {
  const needsMark = personOf(author) !== personOf(reviewer) || markIn(text) !== undefined;
  return needsMark && text.trim() !== '' ? text + OPENING + (author || UNKNOWN) + CLOSING : text;
}

// A file whose rows are the turns of a conversation is one record, and not one for each row.
import { parse as parseLeniently } from 'jsonc-parser';
import { isObject, type Json } from '#shared/json/value.ts';
import { isTurn, roleOf, speakerOf } from '../../conversation/turns.ts';
import { isExchange, isNamedTranscript } from '../../conversation/whole-file.ts';
import type { FileStart, TextFormat } from './format.ts';
import { jsonDocument } from './json-document.ts';

const HEAD_ROWS = 4;
const HEAD_LENGTH = 64 * 1024;
const INDENTED_OBJECT = /^\{\r?\n[ \t]+"/;
/** Each line is a list of turns, and so a conversation by itself. */
const LIST_ON_EACH_LINE = /^\s*\[\s*\{.*\]\s*\n\s*\[/;
const TURN_KEY = /"(role|speaker|response)"\s*:/;

/** Training sets have `prompt` and `response` too, and other data has a `role`, so those need a sign more. */
function isSpokenRow(value: Json | undefined, path: string): boolean {
  if (!isTurn(value) && !isExchange(value)) return false;
  if (value.turn !== undefined || isNamedTranscript(path)) return true;
  if (!isTurn(value)) return false;
  return roleOf(speakerOf(value)) !== undefined || value.session_id !== undefined;
}

function firstRows(head: string): Json[] {
  try {
    if (head.trimStart().startsWith('[')) return [parseLeniently(head)].flat().slice(0, HEAD_ROWS);
    const lines = head.trim().split('\n', HEAD_ROWS);
    return lines.map((line) => (line.startsWith('{') ? parseLeniently(line) : null));
  } catch {
    // It is nested too deeply to be a turn, which reading it as a record will report.
    return [];
  }
}

/** A damaged row is a comment, a code fence, or a turn that has lost its text. */
const isDamaged = (row: Json): boolean =>
  row === null || (isObject(row) && !isTurn(row) && roleOf(speakerOf(row)) !== undefined);

/** The first row may be a header that names the session. */
function claims({ name, head, isOwnRecord }: FileStart): boolean {
  const start = head.slice(0, HEAD_LENGTH);
  if (INDENTED_OBJECT.test(start) || !TURN_KEY.test(start)) return false;
  if (LIST_ON_EACH_LINE.test(head)) return false;
  const rows = firstRows(start);
  if (rows.some((row) => isObject(row) && isOwnRecord?.(row))) return false;
  // The rows after a damaged one decide, so that the damage is reported and the file is not passed over.
  const firstSound = rows.findIndex((row) => !isDamaged(row));
  const [first, second, third] = rows.slice(Math.max(0, firstSound));
  if (isExchange(first) || isTurn(first))
    return isSpokenRow(first, name) || (isTurn(second) && isSpokenRow(second, name));
  return (
    isObject(first) &&
    (first.session_id !== undefined || (isSpokenRow(second, name) && isSpokenRow(third, name))) &&
    !first.messages &&
    !first.turns &&
    (isTurn(second) || isExchange(second))
  );
}

export const conversationFile: TextFormat = { ...jsonDocument, claims };

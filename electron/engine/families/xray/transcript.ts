// An interview's turns, numbered as records cite them.

import { partsOf, type Turn } from '#shared/conversation.ts';
import { childPointer } from '#shared/json/pointer.ts';
import {
  asList,
  asText,
  isObject,
  type Json,
  type JsonObject,
  stringsIn,
} from '#shared/json/value.ts';
import type { ReadingOptions } from '#shared/reading-options.ts';
import { sessionName } from '../../conversation/sessions.ts';
import { readTurn, turnsFrom } from '../../conversation/turns.ts';
import { isExchange } from '../../conversation/whole-file.ts';
import type { CheckContext, LinkedValue } from '../../validation/rule.ts';
import { sessionOf, TRANSCRIPT_KIND } from './format.ts';

export interface NumberedTurn extends Turn {
  text: string;
  /** A system message has none. */
  number?: number;
}

interface TranscriptRow {
  value: Json;
  pointer: string;
  session: string;
}

const isHeader = (row: Json): boolean =>
  isObject(row) &&
  !['role', 'speaker', 'from', 'response', 'content', 'text'].some((key) => key in row);
const sessionIn = (row: Json): string =>
  isObject(row) && typeof row.session_id !== 'object' ? String(row.session_id ?? '') : '';

/** A row without a session id belongs to the last one that was named. */
export function rowsOf(value: JsonObject): TranscriptRow[] {
  const key = ['turns', 'messages'].find((each) => Array.isArray(value[each]));
  const list = key ? asList(value[key]) : [value];
  let session = sessionIn(value) || (list.map(sessionIn).find(Boolean) ?? '');
  return list.flatMap((row, index) => {
    session = sessionIn(row) || session;
    return isHeader(row)
      ? []
      : [{ value: row, pointer: key ? childPointer(`/${key}`, index) : '', session }];
  });
}

export function sessionNames(value: JsonObject, path: string): string[] {
  return [...new Set(rowsOf(value).map(({ session }) => sessionName(session, path)))];
}

function turnsIn({ value, pointer }: TranscriptRow, { roles = {} }: ReadingOptions): Turn[] {
  if (isExchange(value))
    return [
      ...turnsFrom('user', value.prompt, `${pointer}/prompt`),
      ...turnsFrom('assistant', value.response, `${pointer}/response`),
    ];
  return readTurn(value, pointer).map((turn) => {
    const side = Object.hasOwn(roles, turn.speaker) ? roles[turn.speaker] : undefined;
    return side ? { ...turn, role: side === 'model' ? 'assistant' : 'user' } : turn;
  });
}

/** A service may cut one sentence into several parts, so they are joined with nothing between. */
const spokenIn = (turn: Turn): string =>
  [...partsOf([turn], 'text'), ...partsOf([turn], 'result')].map(({ text }) => text).join('');

export function numberTurns(rows: TranscriptRow[], options: ReadingOptions): NumberedTurn[] {
  const { numbering = 'from-1' } = options;
  let count = numbering === 'from-0' ? -1 : 0;
  let isAnswered = true;
  return rows.flatMap((row): NumberedTurn[] => {
    const turns = turnsIn(row, options).map((turn) => ({ ...turn, text: spokenIn(turn) }));
    const written = isObject(row.value) ? row.value.turn : undefined;
    const explicit = /^\d+$/.test(String(written)) ? Number(written) : undefined;
    if (turns[0]?.role === 'system') return turns.map((turn) => ({ ...turn, number: explicit }));
    const opensExchange = isAnswered && (turns[0]?.role !== 'assistant' || count === 0);
    count = explicit ?? count + Number(numbering !== 'exchanges' || opensExchange);
    isAnswered = turns.at(-1)?.role === 'assistant';
    return turns.map((turn) => ({ ...turn, number: count }));
  });
}

export interface Transcript {
  path: string;
  turns: NumberedTurn[];
}

interface LastRead {
  values: JsonObject[];
  settings: string;
  transcript: Transcript;
}

/** Many positions quote one transcript. It is kept under its first record, for as long as that is loaded. */
const lastRead = new WeakMap<JsonObject, LastRead>();

/** `values` are the records of one file that have the session's name, and `first` is one of them. */
function readTranscript(first: LinkedValue, values: JsonObject[], name: string): Transcript {
  const { path, options = {} } = first;
  const settings = JSON.stringify([name, path, options]);
  const last = lastRead.get(first.value);
  const isSame = last?.settings === settings && last.values.length === values.length;
  if (isSame && values.every((value, at) => value === last.values[at])) return last.transcript;
  const rows = values
    .flatMap((value, index) =>
      rowsOf(value).map((row) => ({ ...row, pointer: `/${index}${row.pointer}` })),
    )
    .filter(({ session }) => sessionName(session, path) === name);
  const transcript = { path, turns: numberTurns(rows, options) };
  lastRead.set(first.value, { values, settings, transcript });
  return transcript;
}

/** A file that is a transcript comes before chat data that only has the session's name. */
export function transcriptOf(
  record: JsonObject,
  named: CheckContext['named'],
): Transcript | undefined {
  const name = sessionName(sessionOf(record));
  const found = asText(sessionOf(record)) ? named(name) : [];
  const ranked = found.toSorted(
    (a, b) => Number(b.kind === TRANSCRIPT_KIND) - Number(a.kind === TRANSCRIPT_KIND),
  );
  // Files in several folders may have one name.
  const hasQuote = ({ value }: LinkedValue): boolean =>
    stringsIn(value).some((text) => text.includes(asText(record.position_text)));
  const isAmbiguous =
    new Set(ranked.filter(({ kind }) => kind === TRANSCRIPT_KIND).map(({ path }) => path)).size > 1;
  const first = (isAmbiguous && ranked.find(hasQuote)) || ranked[0];
  if (!first) return undefined;
  const values = found.filter(({ path }) => path === first.path).map(({ value }) => value);
  return readTranscript(first, values, name);
}

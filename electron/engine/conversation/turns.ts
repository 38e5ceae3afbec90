// Reads the turns of a conversation, in any of the usual spellings.
import type { KeyValue, OtherKey, Part, Role, Turn } from '#shared/conversation.ts';
import { isPlainObject } from '#shared/json/exact.ts';
import { childPointer } from '#shared/json/pointer.ts';
import { asList, asText, type Json, type JsonObject } from '#shared/json/value.ts';
import { readMask, withoutIdleMasks } from './masks.ts';
import { readCalls } from './parts/calls.ts';
import { type Piece, readContent, readPiece } from './parts/index.ts';
import { unwrappedList } from './python-list.ts';
import { asWritten, filledKeyAmong, holdsSomething, keysBesides } from './values.ts';

const ROLE_KEYS = ['role', 'speaker', 'from'];
const CONTENT_KEYS = ['content', 'text', 'value', 'parts'];
const REASONING_KEYS = ['reasoning_content', 'reasoning', 'thinking'];
const CALL_KEYS = ['tool_calls', 'function_call'];
const CALL_ID_KEYS = ['tool_call_id', 'call_id'];
const SAYING_KEYS = [...CONTENT_KEYS, ...CALL_KEYS, 'refusal'];

/** ShareGPT and ms-swift give a call a turn of its own, whose content is the call as JSON. */
const CALLERS = ['function_call', 'tool_call'];
const SPELLINGS: Record<Role, string[]> = {
  system: ['system', 'developer'],
  user: ['user', 'human', 'interviewer', 'elicitor'],
  assistant: ['assistant', 'model', 'gpt', ...CALLERS],
  tool: ['tool', 'function', 'observation', 'tool_response', 'ipython'],
};
const ROLES = new Map(
  Object.entries(SPELLINGS).flatMap(([role, names]) => names.map((name) => [name, role as Role])),
);
export const KNOWN_SPEAKERS = [...ROLES.keys()];

/** OpenAI's Responses lists these among its messages, without a role. */
const ITEM_TYPES = ['reasoning', 'function_call', 'function_call_output'];
const BOOKKEEPING =
  /^(id|index|status|signature|thought_?signature|encrypted_content|cache_control|logprobs)$/i;

export const isItem = (value: Json | undefined): boolean =>
  isPlainObject(value) && !value.role && ITEM_TYPES.includes(asText(value.type));
const hasAny = (value: JsonObject, keys: string[]): boolean =>
  keys.some((key) => Object.hasOwn(value, key));

export function isTurn(value: Json | undefined): value is JsonObject {
  return isPlainObject(value) && hasAny(value, ROLE_KEYS) && hasAny(value, SAYING_KEYS);
}

export const isTurnList = (list: Json | undefined): boolean =>
  Array.isArray(list) && (list.length === 0 || list.some(isTurn));

export const roleOf = (speaker: string): Role | undefined =>
  ROLES.get(speaker.trim().toLowerCase());

export const speakerOf = (turn: JsonObject): string =>
  asText(turn[filledKeyAmong(turn, ROLE_KEYS) ?? 'role']);

type Heading = Omit<Turn, 'parts' | 'mask' | 'otherKeys'>;

const asResult = (part: Part): Part =>
  part.type === 'text' ? { type: 'result', pointer: part.pointer, text: part.text } : part;
const marked = (key: KeyValue): OtherKey =>
  BOOKKEEPING.test(key.key) ? { ...key, isBookkeeping: true } : key;

function turnOf(heading: Heading, pieces: Piece[], ownKeys: KeyValue[]): Turn {
  const parts = pieces
    .flatMap((piece) => piece.parts)
    .filter((part) => !('text' in part) || part.text !== '');
  const ofParts = pieces.flatMap((piece) => piece.otherKeys);
  const { mask, otherKeys } =
    heading.role === 'assistant'
      ? readMask(ownKeys, ofParts)
      : { mask: 'none' as const, otherKeys: withoutIdleMasks([...ownKeys, ...ofParts]) };
  return {
    ...heading,
    parts: heading.role === 'tool' ? parts.map(asResult) : parts,
    mask,
    otherKeys: otherKeys.map(marked),
  };
}

/** Reads a list of which each item is a typed part that Winnow knows all of, and nothing else. */
export function asKnownParts(content: Json | undefined, pointer: string): Piece[] | undefined {
  const items = asList(content);
  if (items.length === 0 || !items.every((item) => isPlainObject(item) && item.type))
    return undefined;
  const pieces = readContent(content, pointer);
  const isKnown = ({ parts, otherKeys }: Piece): boolean =>
    parts.every(
      (part) => part.type !== 'unknown' && (part.type !== 'media' || part.medium === 'image'),
    ) && otherKeys.every(({ key }) => BOOKKEEPING.test(key));
  return pieces.every(isKnown) ? pieces : undefined;
}

/** A tool's result may be any JSON, and is read as parts only where it can be nothing else. */
function readResult(content: Json | undefined, pointer: string): Piece[] {
  return asKnownParts(content, pointer) ?? readContent(asWritten(content), pointer);
}

/** Anthropic and Gemini put results into the user's turn. Each becomes a turn, in its place. */
function turnsOf(heading: Heading, pieces: Piece[], ownKeys: KeyValue[]): Turn[] {
  if (!pieces.some(({ result }) => result)) return [turnOf(heading, pieces, ownKeys)];
  const runs: Piece[][] = [];
  for (const piece of pieces) {
    const run = runs.at(-1);
    if (run && !piece.result && !run[0]?.result) run.push(piece);
    else runs.push([piece]);
  }
  return runs.map((run) => {
    const result = run[0]?.result;
    if (!result) return turnOf(heading, run, ownKeys);
    const { content, pointer, callId, name } = result;
    const ofTool = { pointer, rolePointer: heading.rolePointer, speaker: 'tool' };
    const named = { callId: callId || undefined, name: name || undefined };
    const all = [...readResult(content, pointer), ...run];
    return turnOf({ ...ofTool, ...named, role: 'tool' }, all, ownKeys);
  });
}

/** Makes the turn, or turns, whose role is told by the key that holds the content. */
export function turnsFrom(role: Role, content: Json | undefined, pointer: string): Turn[] {
  const heading = { role, speaker: role, pointer, rolePointer: pointer };
  return turnsOf(heading, readContent(content, pointer), []);
}

function callsAt(value: Json | undefined, pointer: string): Piece {
  const { parts, innerKeys = [] } = readCalls(value, pointer);
  return { parts, otherKeys: innerKeys };
}

/** Gives the reasoning that stands under a key of a turn or of a row, and that key. */
export function reasoningIn(
  object: JsonObject,
  pointer: string,
): { parts: Part[]; keys: string[] } {
  const key = REASONING_KEYS.find((each) => asText(object[each]) !== '');
  if (key === undefined) return { parts: [], keys: [] };
  const text = asText(object[key]);
  // Some servers write the same reasoning under two names.
  const keys = REASONING_KEYS.filter((each) => object[each] === text);
  return { parts: [{ type: 'reasoning', pointer: `${pointer}/${key}`, text }], keys };
}

/** An assistant's reasoning comes before its content, and its refusal and its calls after. */
function assistantPieces(
  turn: JsonObject,
  content: Piece[],
  pointer: string,
): { pieces: Piece[]; keys: string[] } {
  const reasoning = reasoningIn(turn, pointer);
  const refusal = asText(turn.refusal)
    ? [readPiece({ type: 'refusal', refusal: asText(turn.refusal) }, pointer)]
    : [];
  const calls = CALL_KEYS.filter((key) => holdsSomething(turn[key])).map((key) =>
    callsAt(turn[key], `${pointer}/${key}`),
  );
  return {
    pieces: [{ parts: reasoning.parts, otherKeys: [] }, ...content, ...refusal, ...calls],
    keys: [...reasoning.keys, ...CALL_KEYS, ...(refusal.length > 0 ? ['refusal'] : [])],
  };
}

function contentOf(speaker: string, content: Json | undefined, pointer: string): Piece[] {
  if (CALLERS.includes(speaker.toLowerCase())) return [callsAt(content, pointer)];
  return (roleOf(speaker) === 'tool' ? readResult : readContent)(content, pointer);
}

/** Most turns are a role and a text and nothing else, and this reads those several times as quickly. */
function readPlainTurn(value: JsonObject, pointer: string): Turn | undefined {
  const { role: speaker, content: text } = value;
  const isPlain = speaker === 'user' || speaker === 'assistant' || speaker === 'system';
  if (!isPlain || typeof text !== 'string' || text === '' || Object.keys(value).length > 2)
    return undefined;
  const at = `${pointer}/content`;
  return {
    role: speaker,
    speaker,
    pointer: at,
    rolePointer: `${pointer}/role`,
    parts: [{ type: 'text', pointer: at, text }],
    mask: 'none',
    otherKeys: [],
  };
}

/** Reads one item of a list of turns. It gives several turns where the item holds tools' results. */
export function readTurn(value: Json, pointer: string): Turn[] {
  const place = { pointer, rolePointer: pointer };
  if (!isPlainObject(value))
    return [turnOf({ ...place, speaker: '', isMalformed: true }, readContent(value, pointer), [])];
  const plain = readPlainTurn(value, pointer);
  if (plain) return [plain];
  if (isItem(value) || (value.type && !hasAny(value, ROLE_KEYS))) {
    const piece = readPiece(value, pointer);
    return turnsOf({ ...place, role: 'assistant', speaker: asText(value.type) }, [piece], []);
  }

  const roleKey = filledKeyAmong(value, ROLE_KEYS) ?? 'role';
  const contentKey = filledKeyAmong(value, CONTENT_KEYS) ?? 'content';
  // Gemini lets a turn without a role be the user's.
  const speaker = speakerOf(value) || (contentKey === 'parts' ? 'user' : '');
  const role = roleOf(speaker);
  const callIdKey = role === 'tool' ? filledKeyAmong(value, CALL_ID_KEYS) : undefined;
  const heading: Heading = {
    role,
    speaker,
    name: asWritten(value.name) || undefined,
    callId: callIdKey && asWritten(value[callIdKey]),
    pointer: `${pointer}/${contentKey}`,
    rolePointer: `${pointer}/${roleKey}`,
  };
  const content = contentOf(speaker, value[contentKey], heading.pointer);
  const { pieces, keys } =
    role === 'assistant' ? assistantPieces(value, content, pointer) : { pieces: content, keys: [] };
  const read = [roleKey, contentKey, 'name', callIdKey ?? '', ...keys];
  if (value.type === 'message') read.push('type');
  return turnsOf(heading, pieces, keysBesides(value, read, pointer));
}

/** A call that is listed by itself belongs to the answer before it, and reasoning to the one after. */
function continues(turn: Turn, earlier: Turn): boolean {
  if (turn.role !== 'assistant' || earlier.role !== 'assistant') return false;
  if (earlier.speaker === 'reasoning') return true;
  return CALLERS.includes(turn.speaker) && turn.mask === earlier.mask;
}

export function readTurns(list: Json | undefined, pointer: string): Turn[] {
  const read = asList(list).flatMap((item, index) => readTurn(item, childPointer(pointer, index)));
  const turns: Turn[] = [];
  for (const turn of read) {
    const earlier = turns.at(-1);
    if (!earlier || !continues(turn, earlier)) {
      turns.push(turn);
      continue;
    }
    for (const part of turn.parts) earlier.parts.push(part);
    for (const key of turn.otherKeys) earlier.otherKeys.push(key);
    earlier.name ??= turn.name;
    if (earlier.speaker === 'reasoning')
      Object.assign(earlier, { speaker: turn.speaker, mask: turn.mask });
  }
  return turns;
}

/** Gives the list of turns that a value is, or that it holds as text. */
export function turnListIn(value: Json | undefined): Json[] | undefined {
  if (typeof value !== 'string') return isTurnList(value) ? asList(value) : undefined;
  const held = /^\s*\[\s*\{/.test(value) ? unwrappedList(value) : undefined;
  return isTurnList(held) ? asList(held) : undefined;
}

/** Reads a key that holds a turn, a list of turns, or the bare content of a turn by `role`. */
export function turnsAt(row: JsonObject, key: string, role: Role): Turn[] {
  const content = row[key];
  const pointer = childPointer('', key);
  if (isTurn(content)) return readTurn(content, pointer);
  return isTurnList(content) ? readTurns(content, pointer) : turnsFrom(role, content, pointer);
}

// Reads the rows of OpenAI's and Anthropic's batch files: a request, or the result of one.
import type { Conversation, Turn } from '#shared/conversation.ts';
import { isPlainObject } from '#shared/json/exact.ts';
import { asList, asText, type Json, type JsonObject } from '#shared/json/value.ts';
import { readGiven } from './given.ts';
import { replyIn } from './replies.ts';
import { readSystemPrompt } from './system-prompt.ts';
import { readTurns, turnsFrom } from './turns.ts';
import { asWritten, isFilled } from './values.ts';

/** The first is Anthropic's, and the others are OpenAI's. */
export type BatchApi = 'messages' | 'chat' | 'responses' | 'completions';

export interface BatchRequest {
  api: BatchApi;
  /** This is what was sent to the model, and `pointer` is its place in the request. */
  body: JsonObject;
  pointer: string;
}

export interface BatchResult {
  /** A failure of OpenAI's does not say which of its APIs was called. */
  apis: BatchApi[];
  /** This is the service's response, and `pointer` is its place or that of the failure. */
  body: JsonObject;
  pointer: string;
  /** It is the service's reason, for a request that got no answer. */
  failure?: string;
}

const OPENAI_APIS: BatchApi[] = ['chat', 'responses', 'completions'];
const PROMPT_KEYS = {
  messages: 'messages',
  chat: 'messages',
  responses: 'input',
  completions: 'prompt',
};
const NOT_RUN = new Map([
  ['canceled', 'The batch was canceled before it was run.'],
  ['expired', 'The batch expired before it was run.'],
]);

const asObject = (value: Json | undefined): JsonObject => (isPlainObject(value) ? value : {});

export const customIdOf = (row: JsonObject): string => asWritten(row.custom_id);

/** Gives nothing for a request that is no conversation, such as one for an embedding. */
export function batchRequestIn(row: Json | undefined): BatchRequest | undefined {
  if (!isPlainObject(row) || !isFilled(row.custom_id)) return undefined;
  const { params, body, url } = row;
  if (isPlainObject(params) && params.messages)
    return { api: 'messages', body: params, pointer: '/params' };
  if (!isPlainObject(body) || !/^$|completions|responses/.test(asText(url))) return undefined;
  const api = asText(url).includes('responses')
    ? 'responses'
    : OPENAI_APIS.find((each) => Object.hasOwn(body, PROMPT_KEYS[each]));
  return api && { api, body, pointer: '/body' };
}

/** Anthropic wraps its error in another. */
function describeError(error: Json | undefined): string {
  if (!isPlainObject(error)) return asWritten(error);
  if (isFilled(error.error)) return describeError(error.error);
  const code = asWritten(error.code) || asText(error.type);
  const message = describeError(error.message) || asWritten(error);
  return code ? `${message} (${code})` : message;
}

function anthropicResult(result: JsonObject): BatchResult | undefined {
  const apis: BatchApi[] = ['messages'];
  if (result.type === 'succeeded')
    return { apis, body: asObject(result.message), pointer: '/result/message' };
  const failure =
    result.type === 'errored' ? describeError(result.error) : NOT_RUN.get(asText(result.type));
  return failure === undefined ? undefined : { apis, body: {}, pointer: '/result', failure };
}

function apiOfResponse(body: JsonObject): BatchApi | undefined {
  if (Array.isArray(body.output)) return 'responses';
  if (!Array.isArray(body.choices)) return undefined;
  return typeof asObject(body.choices[0]).text === 'string' ? 'completions' : 'chat';
}

function failureOfResponse(statusCode: Json | undefined, body: JsonObject): string | undefined {
  if (isFilled(body.error)) return describeError(body.error);
  if (Number(asWritten(statusCode)) >= 400) return `Its status code is ${asWritten(statusCode)}.`;
  const isFinished = ['', 'completed', 'incomplete'].includes(asText(body.status));
  return isFinished ? undefined : `Its status is "${asText(body.status)}".`;
}

export function batchResultIn(row: JsonObject): BatchResult | undefined {
  if (!isFilled(row.custom_id)) return undefined;
  if (isPlainObject(row.result)) return anthropicResult(row.result);
  const response = asObject(row.response);
  const body = asObject(response.body);
  if (isFilled(row.error))
    return { apis: OPENAI_APIS, body, pointer: '/error', failure: describeError(row.error) };
  const failure = failureOfResponse(response.status_code, body);
  if (failure !== undefined) return { apis: OPENAI_APIS, body, pointer: '/response', failure };
  const api = apiOfResponse(body);
  return api && { apis: [api], body, pointer: '/response/body' };
}

/** Without the service's marks on its turns, it is the same conversation as in any other file. */
const withoutBookkeeping = (turn: Turn): Turn => ({
  ...turn,
  otherKeys: turn.otherKeys.filter(({ isBookkeeping }) => !isBookkeeping),
});

/** `place` is where the request stands in the record. `keys` are those of its body that were read. */
export function promptOfRequest(
  { api, body, pointer }: BatchRequest,
  place = '',
): Pick<Conversation, 'given' | 'turns'> & { keys: string[] } {
  const key = PROMPT_KEYS[api];
  const asked = body[key];
  const at = `${place}${pointer}/${key}`;
  const isList = Array.isArray(asked) && api !== 'completions';
  const turns = isList ? readTurns(asked, at) : turnsFrom('user', asked, at);
  const own = readSystemPrompt(body, turns, place + pointer);
  const beside = readGiven(body, [], place + pointer);
  return {
    given: beside.given,
    turns: [...own.system, ...turns].map(withoutBookkeeping),
    keys: [key, ...own.keys, ...beside.keys],
  };
}

function turnsOfResponse({ apis: [api], body, pointer }: BatchResult): Turn[] {
  if (api === 'messages') return turnsFrom('assistant', body.content, `${pointer}/content`);
  if (api !== 'completions') return replyIn(body, pointer) ?? [];
  return asList(body.choices).flatMap((choice, index) =>
    turnsFrom('assistant', asObject(choice).text, `${pointer}/choices/${index}/text`).map((turn) =>
      index > 0 ? { ...turn, isMalformed: true } : turn,
    ),
  );
}

export function answerOfResult(result: BatchResult): Turn[] {
  return result.failure === undefined ? turnsOfResponse(result).map(withoutBookkeeping) : [];
}

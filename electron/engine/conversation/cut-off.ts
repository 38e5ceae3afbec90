// Reads from a service's own marks whether the model was stopped before the end of its answer.
import { answerAt, type CutOff, type Turn } from '#shared/conversation.ts';
import { isPlainObject } from '#shared/json/exact.ts';
import { childPointer } from '#shared/json/pointer.ts';
import { asText, type Json, type JsonObject } from '#shared/json/value.ts';
import { REPLY_LISTS } from './replies.ts';

/** These are the words of OpenAI, Anthropic, Gemini, Ollama and Inspect. */
const REASON_KEYS = ['finish_reason', 'finishReason', 'stop_reason', 'stopReason', 'done_reason'];
const CAUSES = new Map<string, CutOff['cause']>([
  ['length', 'tokens'],
  ['max_tokens', 'tokens'],
  ['max_output_tokens', 'tokens'],
  ['model_context_window_exceeded', 'tokens'],
  ['model_length', 'tokens'],
  ['content_filter', 'service'],
  ['refusal', 'service'],
  ['pause_turn', 'service'],
]);

/** A row may keep the service's response, or facts about it, under these keys. */
const HOLDERS = [
  ...REPLY_LISTS,
  ...['response', 'completion', 'output', 'body', 'result', 'message'],
  ...['metadata', 'meta', 'response_metadata'],
];

function cutOffFor(reason: Json | undefined, pointer: string): CutOff | undefined {
  const cause = CAUSES.get(asText(reason).toLowerCase());
  return cause && { cause, reason: asText(reason), pointer };
}

/** OpenAI's Responses gives a reason only for an answer that is incomplete, whatever that reason is. */
function incompleteIn(details: Json | undefined, pointer: string): CutOff | undefined {
  const reason = isPlainObject(details) ? asText(details.reason) : '';
  if (reason === '') return undefined;
  return cutOffFor(reason, pointer) ?? { cause: 'service', reason, pointer };
}

function cutOffIn(holder: Json | undefined, pointer: string): CutOff | undefined {
  if (Array.isArray(holder)) return cutOffIn(holder[0], `${pointer}/0`);
  if (!isPlainObject(holder)) return undefined;
  let found = incompleteIn(holder.incomplete_details, `${pointer}/incomplete_details/reason`);
  for (const key of REASON_KEYS)
    if (holder[key]) found ??= cutOffFor(holder[key], childPointer(pointer, key));
  for (const key of HOLDERS)
    if (holder[key]) found ??= cutOffIn(holder[key], childPointer(pointer, key));
  return found;
}

export function readCutOff(row: JsonObject, turns: Turn[]): CutOff | undefined {
  const onAnswer = (turns[answerAt(turns)]?.otherKeys ?? [])
    .filter(({ key }) => REASON_KEYS.includes(key))
    .map(({ json, pointer }) => cutOffFor(JSON.parse(json), pointer));
  return onAnswer.find(Boolean) ?? cutOffIn(row, '');
}

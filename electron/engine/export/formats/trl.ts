// What the formats that TRL reads have in common.
import { type CallPart, type Conversation, partsOf, type Turn } from '#shared/conversation.ts';
import { isPlainObject, parseAsWritten } from '#shared/json/exact.ts';
import type { Json, JsonObject } from '#shared/json/value.ts';
import { isWebAddress } from '../../conversation/pictures.ts';
import { allTurnsOf, isPlain } from '../../conversation/sides.ts';
import { unwrapped } from '../../conversation/values.ts';
import type { Columns } from '../columns.ts';
import { loadsExactly } from '../loadable.ts';
import { those } from './format.ts';
import { BOOKKEEPING, hasBookkeeping, messageOf, type Spelling } from './message.ts';

/** What is free in form is JSON text, unless TRL needs it as an object. */
export const BESIDE_TURNS: Columns = {
  tools: 'string',
  documents: 'string',
  chat_template_kwargs: 'json',
  tool_choice: 'string',
  parallel_tool_calls: 'bool',
  response_format: 'string',
  images: 'strings',
};

/** Chat templates expect an object, so the arguments stay text only where an object would not be exact. */
function argumentsOf(call: CallPart): Json {
  const value = unwrapped(call.arguments);
  return isPlainObject(value) && loadsExactly(value) ? value : call.arguments;
}

const SPELLING: Spelling = {
  call: (call) => ({
    ...(call.id && { id: call.id }),
    type: 'function',
    function: { name: call.name, arguments: argumentsOf(call) },
  }),
  picture: ({ detail }) => ({ type: 'image', ...(detail && { detail }) }),
};

export const messagesOf = (turns: Turn[]): JsonObject[] =>
  turns.map((turn) => messageOf(turn, SPELLING));

export function besideTurns({ given, turns }: Conversation): JsonObject {
  const values: JsonObject = {};
  for (const { key, json } of given) {
    const isText = BESIDE_TURNS[key] === 'string' && !json.startsWith('"');
    values[key] = isText ? json : parseAsWritten(json);
  }
  const images = partsOf(turns, 'media').map(({ source }) => source);
  return images.length > 0 ? { ...values, images } : values;
}

export function trlCaveats(conversation: Conversation): string[] {
  if (isPlain(conversation)) return [];
  const turns = allTurnsOf(conversation);
  const hasListedTexts = (turn: Turn): boolean =>
    turn.parts.filter(({ type }) => type === 'text' || type === 'result').length > 1;
  return those([
    [
      partsOf(turns, 'call').some((call) => typeof argumentsOf(call) === 'string'),
      "a call's arguments are text, since they are no JSON object or have a number that the datasets loader would alter. Use a chat template that takes both, as Qwen3's does",
    ],
    [
      turns.some(hasListedTexts),
      'a turn has several texts, which are a list of parts. Use a chat template that reads such lists',
    ],
    [
      turns.some(({ speaker }) => speaker === 'developer'),
      'a turn has the role "developer", which some chat templates pass over',
    ],
    [
      conversation.given.some(({ key }) => key === 'documents'),
      'the model was given documents. They are in the column "documents", which TRL does not put into the prompt by itself',
    ],
    [
      partsOf(turns, 'media').some(({ source }) => isWebAddress(source)),
      'a picture is a web address, which no reviewer has seen in Winnow',
    ],
    [
      turns.some(({ otherKeys }) =>
        otherKeys.some(({ json }) => !loadsExactly(parseAsWritten(json))),
      ),
      'a key on a turn is JSON text, since the datasets loader would alter one of its numbers',
    ],
    [
      conversation.given.some(
        ({ key, json }) => BESIDE_TURNS[key] === 'json' && !loadsExactly(parseAsWritten(json)),
      ),
      'a template argument has a number that the datasets loader will not read exactly',
    ],
    [hasBookkeeping(turns), BOOKKEEPING],
  ]);
}

export const isTrained = ({ role, mask }: Turn): boolean => role === 'assistant' && mask === 'none';

/** Cuts the turns around the last answer that is trained on. */
export function aroundAnswer(conversation: Conversation): JsonObject {
  const { turns } = conversation;
  const at = turns.findLastIndex(isTrained);
  const after = turns.slice(at + 1);
  return {
    prompt: messagesOf(turns.slice(0, at)),
    completion: messagesOf(turns.slice(at, at + 1)),
    ...(after.length > 0 && { after: messagesOf(after) }),
    ...besideTurns(conversation),
  };
}

export const ONLY_THE_COMPLETION =
  'TRL trains on the completion alone, so nothing is learnt from a masked turn, which stands in `prompt` or `after` with `weight: 0`.';

// Respells Inspect's messages as OpenAI's, with what the model saw or wrote and nothing else.
import { isPlainObject } from '#shared/json/exact.ts';
import { asList, asText, type Json, type JsonObject } from '#shared/json/value.ts';
import { isFilled } from '../../conversation/values.ts';

export const asObject = (value: Json | undefined): JsonObject =>
  isPlainObject(value) ? value : {};

export function withoutEmpty(members: Record<string, Json | undefined>): JsonObject {
  return Object.fromEntries(
    Object.entries(members).filter((member): member is [string, Json] => isFilled(member[1])),
  );
}

/** This is how Inspect itself tells a model that a tool has failed. */
const toolError = (message: Json | undefined): string => `Error: ${asText(message)}`;

/** The provider ran this tool, so the call and its result both stand inside the answer. */
function providerCall({
  id = '',
  name,
  tool_type,
  arguments: input,
  result,
  error,
}: JsonObject): Json[] {
  return [
    { type: 'tool_use', id, name: name || asText(tool_type), input: input ?? {} },
    { type: 'tool_result', tool_use_id: id, content: error ? toolError(error) : (result ?? '') },
  ];
}

function partsFrom(value: Json): Json[] {
  const part = asObject(value);
  const type = asText(part.type);
  switch (type) {
    case 'text': {
      const text = asText(part.text);
      return [part.refusal ? { type: 'refusal', refusal: text } : { type, text }];
    }
    case 'reasoning': {
      // Redacted reasoning is a cipher, of which only a summary can be read.
      const text = (!part.redacted && asText(part.reasoning)) || asText(part.summary);
      return text === '' ? [] : [{ type, text }];
    }
    case 'image': {
      const detail = part.detail === 'auto' ? undefined : part.detail;
      return [{ type: 'image_url', image_url: withoutEmpty({ url: part.image, detail }) }];
    }
    case 'audio':
    case 'video':
    case 'document':
      return [{ type: type === 'document' ? 'file' : type, url: asText(part[type]) }];
    case 'tool_use':
      return providerCall(part);
    default:
      return [value];
  }
}

function callFrom(value: Json): JsonObject {
  const call = asObject(value);
  const called = { name: asText(call.function), arguments: call.arguments ?? {} };
  return { id: asText(call.id), type: 'function', function: called };
}

function contentFrom({ content = '', error }: JsonObject): Json {
  if (error) return toolError(isPlainObject(error) ? error.message : error);
  return Array.isArray(content) ? content.flatMap(partsFrom) : content;
}

export function messageFrom(value: Json): JsonObject {
  const message = asObject(value);
  const ofTool = message.role === 'tool' ? message : {};
  return {
    role: asText(message.role),
    content: contentFrom(message),
    ...withoutEmpty({
      // Early logs keep reasoning beside the content.
      reasoning_content: message.reasoning,
      tool_calls: asList(message.tool_calls).map(callFrom),
      tool_call_id: ofTool.tool_call_id,
      name: ofTool.function,
    }),
  };
}

export function toolFrom(value: Json): JsonObject {
  const { name, description, parameters } = asObject(value);
  return { type: 'function', function: withoutEmpty({ name, description, parameters }) };
}

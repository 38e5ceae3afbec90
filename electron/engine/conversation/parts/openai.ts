// OpenAI's parts, of chat and of Responses, which TRL and most other programs follow.
import type { MediaPart } from '#shared/conversation.ts';
import { isPlainObject } from '#shared/json/exact.ts';
import { asList, asText, type JsonObject } from '#shared/json/value.ts';
import { asWritten, filledKeyAmong } from '../values.ts';
import { readCall } from './calls.ts';
import {
  dataAddress,
  mediaPart,
  type PartReader,
  type ReadPart,
  textUnder,
} from './part-reader.ts';

const MEDIUM = /^(?:input_)?(image|audio|video|file)(?:_url)?$/;

/** A part without a source is a placeholder for one of the row's own pictures. */
function readMedia(part: JsonObject, medium: MediaPart['medium'], pointer: string): ReadPart {
  const names = [asText(part.type), `${medium}_url`, medium, 'url', 'path', 'file_data', 'file_id'];
  const key = filledKeyAmong(part, names) ?? 'url';
  const held = part[key];
  const inner = isPlainObject(held) ? held : { url: held ?? null, detail: part.detail ?? null };
  const source = inner.data
    ? dataAddress(`${medium}/${asText(inner.format)}`, asText(inner.data))
    : asWritten(inner.url ?? inner.file_data ?? held);
  const detail = asText(inner.detail) || undefined;
  const place = source === '' && typeof part.index === 'number' ? part.index : undefined;
  const parts = [{ ...mediaPart(medium, source, pointer), detail, place }];
  return { parts, keys: [key, 'detail', 'index'] };
}

/** Responses keeps reasoning as lists of texts, and may give none of it out. */
function readReasoningItem(item: JsonObject, pointer: string): ReadPart {
  const keys = ['summary', 'content'].filter((key) => Array.isArray(item[key]));
  const parts = keys.flatMap((key) =>
    asList(item[key]).map((each, index) => ({
      type: 'reasoning' as const,
      pointer: `${pointer}/${key}/${index}/text`,
      text: asWritten(isPlainObject(each) ? (each.text ?? each) : each),
    })),
  );
  return { parts, keys };
}

export const openaiPart: PartReader = (part, pointer) => {
  const type = asText(part.type);
  const medium = MEDIUM.exec(type)?.[1] as MediaPart['medium'] | undefined;
  if (medium) return readMedia(part, medium, pointer);
  switch (type) {
    case '':
    case 'text':
    case 'input_text':
    case 'output_text':
      return textUnder(part, 'text', pointer) ?? textUnder(part, 'content', pointer);
    case 'refusal': {
      const text = asWritten(part.refusal);
      const at = `${pointer}/refusal`;
      return { parts: [{ type: 'text', pointer: at, text, isRefusal: true }], keys: ['refusal'] };
    }
    case 'reasoning':
    case 'reasoning_text':
      return (
        textUnder(part, 'text', pointer, 'reasoning') ??
        textUnder(part, 'reasoning', pointer, 'reasoning') ??
        readReasoningItem(part, pointer)
      );
    case 'function':
    case 'function_call':
    case 'tool_call':
      return readCall(part, pointer);
    case 'function_call_output': {
      const callId = asWritten(part.call_id);
      const result = { content: part.output, pointer: `${pointer}/output`, callId };
      return { parts: [], keys: ['call_id', 'output'], result };
    }
    default:
      return undefined;
  }
};

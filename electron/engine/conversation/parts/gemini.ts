// Gemini's parts, which have no type and are told by their key. Its REST API spells that key in
// camel case, and its Python library with underscores.
import { isPlainObject } from '#shared/json/exact.ts';
import { asText, type JsonObject } from '#shared/json/value.ts';
import { asWritten, holdsSomething, keysBesides } from '../values.ts';
import { readCalls } from './calls.ts';
import {
  dataAddress,
  mediaPart,
  mediumOf,
  type PartReader,
  type ReadPart,
  textUnder,
} from './part-reader.ts';

const CALL_KEYS = ['functionCall', 'function_call'];
const RESULT_KEYS = ['functionResponse', 'function_response'];
const MEDIA_KEYS = ['inlineData', 'inline_data', 'fileData', 'file_data'];
const KEYS = [...CALL_KEYS, ...RESULT_KEYS, ...MEDIA_KEYS];

function readMedia(media: JsonObject, pointer: string): ReadPart['parts'] {
  const mediaType = asText(media.mimeType ?? media.mime_type);
  const source = media.data
    ? dataAddress(mediaType, asText(media.data))
    : asText(media.fileUri ?? media.file_uri);
  return [mediaPart(mediumOf(mediaType), source, pointer)];
}

export const geminiPart: PartReader = (part, pointer) => {
  if (part.type) return undefined;
  const key = KEYS.find((each) => holdsSomething(part[each])) ?? 'text';
  const inner = part[key];
  const at = `${pointer}/${key}`;
  if (!isPlainObject(inner)) {
    const read = textUnder(part, 'text', pointer, part.thought === true ? 'reasoning' : 'text');
    return read && typeof part.thought === 'boolean' ? { ...read, keys: [key, 'thought'] } : read;
  }
  if (CALL_KEYS.includes(key)) return { ...readCalls(inner, at), keys: [key] };
  if (MEDIA_KEYS.includes(key)) return { parts: readMedia(inner, at), keys: [key] };
  const result = {
    content: asWritten(inner.response),
    pointer: `${at}/response`,
    callId: asWritten(inner.id),
    name: asText(inner.name),
  };
  const innerKeys = keysBesides(inner, ['id', 'name', 'response'], at);
  return { parts: [], keys: [key], innerKeys, result };
};

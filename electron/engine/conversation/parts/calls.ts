// Reads a tool call, which every service spells as a name and arguments under some keys.
import type { CallPart, Part } from '#shared/conversation.ts';
import { isPlainObject } from '#shared/json/exact.ts';
import { childPointer } from '#shared/json/pointer.ts';
import { asText, type Json } from '#shared/json/value.ts';
import { asWritten, filledKeyAmong, keysBesides, unwrapped } from '../values.ts';
import type { ReadPart } from './part-reader.ts';

const ARGUMENT_KEYS = ['arguments', 'input', 'args', 'parameters'];
const ID_KEYS = ['call_id', 'id'];
const THINKING_FIRST = /^\s*<think>.*?<\/think>\s*/s;

export function readCall(
  value: Json | undefined,
  pointer: string,
): Required<Omit<ReadPart, 'result'>> {
  if (!isPlainObject(value)) {
    const nameless: CallPart = { type: 'call', pointer, name: '', arguments: asWritten(value) };
    return { parts: [nameless], keys: [], innerKeys: [] };
  }
  const innerKey = filledKeyAmong(value, ['function', 'custom']) ?? 'function';
  const inner = isPlainObject(value[innerKey]) ? value[innerKey] : value;
  const innerPointer = inner === value ? pointer : `${pointer}/${innerKey}`;
  const argumentsKey = filledKeyAmong(inner, ARGUMENT_KEYS) ?? 'arguments';
  const idKey = filledKeyAmong(value, ID_KEYS) ?? 'id';
  const call: CallPart = {
    type: 'call',
    pointer: `${innerPointer}/${argumentsKey}`,
    id: asWritten(value[idKey]) || undefined,
    name: asText(inner.name),
    arguments: asWritten(inner[argumentsKey]) || '{}',
  };
  const read = ['name', argumentsKey];
  if (inner === value) return { parts: [call], keys: [...read, idKey, 'type'], innerKeys: [] };
  const innerKeys = keysBesides(inner, read, innerPointer);
  return {
    parts: [call],
    keys: [innerKey, idKey, innerKey === 'function' ? 'type' : ''],
    innerKeys,
  };
}

/** Reads one call or a list of them, which may be held as JSON text. */
export function readCalls(value: Json | undefined, pointer: string): ReadPart {
  // LLaMA-Factory lets a model think aloud before the JSON of its calls.
  const [thinking = ''] = THINKING_FIRST.exec(asText(value)) ?? [];
  const calls = unwrapped(thinking ? asText(value).slice(thinking.length) : value);
  const parts: Part[] = thinking ? [{ type: 'text', pointer, text: thinking }] : [];
  const innerKeys = [calls].flat().flatMap((call, index) => {
    const at = Array.isArray(calls) ? childPointer(pointer, index) : pointer;
    const read = readCall(call, at);
    parts.push(...read.parts);
    return [...keysBesides(call, read.keys, at), ...read.innerKeys];
  });
  return { parts, keys: [], innerKeys };
}

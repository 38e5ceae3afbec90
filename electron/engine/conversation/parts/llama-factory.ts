// LLaMA-Factory's typed parts, each of which is a `type` and a `value`.
import { asText } from '#shared/json/value.ts';
import { isFilled } from '../values.ts';
import { readCalls } from './calls.ts';
import { mediaPart, mediumOf, type PartReader, textUnder } from './part-reader.ts';

export const llamaFactoryPart: PartReader = (part, pointer) => {
  const type = asText(part.type);
  if (type === 'text' || type === 'reasoning') return textUnder(part, 'value', pointer, type);
  if (!isFilled(part.value)) return undefined;
  const at = `${pointer}/value`;
  if (type === 'tool_call') return { ...readCalls(part.value, at), keys: ['value'] };
  if (!/^(image|audio|video)_url$/.test(type)) return undefined;
  return { parts: [mediaPart(mediumOf(type), asText(part.value), at)], keys: ['value'] };
};

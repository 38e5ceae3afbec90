// The blocks of Anthropic's Messages that are not spelt as OpenAI spells them.
import { isPlainObject } from '#shared/json/exact.ts';
import { asText } from '#shared/json/value.ts';
import { asWritten } from '../values.ts';
import { readCall } from './calls.ts';
import { dataAddress, mediaPart, type PartReader, textUnder } from './part-reader.ts';

export const anthropicPart: PartReader = (part, pointer) => {
  const { type, source } = part;
  if (type === 'thinking')
    return (
      textUnder(part, 'thinking', pointer, 'reasoning') ??
      textUnder(part, 'text', pointer, 'reasoning')
    );
  if (type === 'tool_use') return readCall(part, pointer);
  if (type === 'tool_result') {
    const callId = asWritten(part.tool_use_id);
    const result = { content: part.content, pointer: `${pointer}/content`, callId };
    const keys = ['tool_use_id', 'content', ...(part.is_error === false ? ['is_error'] : [])];
    return { parts: [], keys, result };
  }
  if (type !== 'image' || !isPlainObject(source)) return undefined;
  const address = source.data
    ? dataAddress(asText(source.media_type), asText(source.data))
    : asWritten(source.url ?? source);
  return { parts: [mediaPart('image', address, pointer)], keys: ['source'] };
};

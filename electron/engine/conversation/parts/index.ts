// Reads the content of a turn into parts, whichever service has spelt them.
import type { KeyValue, Part } from '#shared/conversation.ts';
import { isPlainObject } from '#shared/json/exact.ts';
import { childPointer } from '#shared/json/pointer.ts';
import type { Json } from '#shared/json/value.ts';
import { asWritten, keysBesides } from '../values.ts';
import { anthropicPart } from './anthropic.ts';
import { geminiPart } from './gemini.ts';
import { llamaFactoryPart } from './llama-factory.ts';
import { openaiPart } from './openai.ts';
import type { PartReader, ReadPart } from './part-reader.ts';

/** The first reader that knows a part reads it. */
const PART_READERS: PartReader[] = [llamaFactoryPart, anthropicPart, geminiPart, openaiPart];

export interface Piece extends Pick<ReadPart, 'result'> {
  parts: Part[];
  otherKeys: KeyValue[];
}

function knownPiece(value: Json, pointer: string): Piece | undefined {
  if (!isPlainObject(value)) return undefined;
  for (const reader of PART_READERS) {
    const read = reader(value, pointer);
    if (!read) continue;
    const { parts, keys, innerKeys = [], result } = read;
    const otherKeys = [...keysBesides(value, [...keys, 'type'], pointer), ...innerKeys];
    return { parts, result, otherKeys };
  }
  return undefined;
}

export function readPiece(value: Json, pointer: string): Piece {
  const type = typeof value === 'string' ? 'text' : 'unknown';
  return (
    knownPiece(value, pointer) ?? {
      parts: [{ type, pointer, text: asWritten(value) }],
      otherKeys: [],
    }
  );
}

/** Content is a list of parts or one of them. Any other value, such as a number, reads as its JSON. */
export function readContent(content: Json | undefined, pointer: string): Piece[] {
  if (Array.isArray(content))
    return content.map((part, index) => readPiece(part, childPointer(pointer, index)));
  const known = isPlainObject(content) && content.type ? knownPiece(content, pointer) : undefined;
  return [known ?? readPiece(asWritten(content), pointer)];
}

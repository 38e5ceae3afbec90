// A part reader knows how one service spells the parts of a turn's content.
import type { KeyValue, MediaPart, Part } from '#shared/conversation.ts';
import type { Json, JsonObject } from '#shared/json/value.ts';

export interface ReadPart {
  parts: Part[];
  /** These keys were read. Any other is shown with the turn. */
  keys: string[];
  /** These keys were not read, and lie deeper in the part. */
  innerKeys?: KeyValue[];
  /** The part is a tool's result, which becomes a turn of its own. */
  result?: { content: Json | undefined; pointer: string; callId?: string; name?: string };
}

/** It gives nothing for a part that is not its own. */
export type PartReader = (part: JsonObject, pointer: string) => ReadPart | undefined;

/** Gives a part whose text stands under `key`, if there is a text. */
export function textUnder(
  part: JsonObject,
  key: string,
  pointer: string,
  type: 'text' | 'reasoning' = 'text',
): ReadPart | undefined {
  const text = part[key];
  if (typeof text !== 'string') return undefined;
  return { parts: [{ type, pointer: `${pointer}/${key}`, text }], keys: [key] };
}

export function mediaPart(medium: MediaPart['medium'], source: string, pointer: string): MediaPart {
  return { type: 'media', pointer, medium, source };
}

export const dataAddress = (mediaType: string, base64: string): string =>
  `data:${mediaType};base64,${base64}`;

export function mediumOf(mediaType: string): MediaPart['medium'] {
  return (
    (['image', 'audio', 'video'] as const).find((each) => mediaType.startsWith(each)) ?? 'file'
  );
}

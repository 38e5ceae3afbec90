// Ties a raw text to the places of the parsed output.

import type { RawOutput } from '#shared/audit.ts';
import type { Hit } from '#shared/evidence.ts';
import { relayout } from '#shared/json/layout.ts';
import {
  type JsonNode,
  memberOf,
  nodeAt,
  pointerAtOffset,
  rangeInString,
  rangeOf,
  treeOf,
} from '#shared/json/tree.ts';
import type { TextRange } from '#shared/text.ts';
import type { Mark } from '../../ui/segments.ts';

const MAX_COLOURED_KEYS = 2000;

type HitLocation = Pick<Hit, 'pointer' | 'range' | 'text'>;

export interface RawLayout {
  text: string;
  marks: Mark[];
  rangeAt(pointer: string): TextRange | undefined;
  pointerAt(offset: number): string | undefined;
  /** `base` is where the parsed output stands in the record. */
  rangeOfHit(hit: HitLocation, base: string): TextRange | undefined;
}

function* keysIn(node: JsonNode): Generator<JsonNode> {
  if (node.type === 'property' && node.children?.[0]) yield node.children[0];
  for (const child of node.children ?? []) yield* keysIn(child);
}

function rangeOfWords(text: string, words: string): TextRange | undefined {
  const start = text.indexOf(words);
  return start === -1 ? undefined : { start, end: start + words.length };
}

/** Finds the same characters in a text that differs only in its white space. */
export function carriedOver({ start, end }: TextRange, from: string, to: string): TextRange {
  const offsets = Array.from(to.matchAll(/\S/g), ({ index }) => index);
  const solidBefore = (offset: number): number => from.slice(0, offset).replace(/\s/g, '').length;
  return {
    start: offsets[solidBefore(start)] ?? 0,
    end: (offsets[solidBefore(end) - 1] ?? -1) + 1,
  };
}

/** Looks in the string that the hit was found in, or in every string if the raw text has another shape. */
function rangeInJson(
  text: string,
  root: JsonNode,
  hit: HitLocation,
  base: string,
): TextRange | undefined {
  const own = nodeAt(root, hit.pointer.slice(base.length));
  if (own?.type === 'string' && own.value.startsWith(hit.text, hit.range.start))
    return rangeInString(text, own, hit.range);
  for (const node of stringsIn(root)) {
    const range = rangeOfWords(node.value, hit.text);
    if (range) return rangeInString(text, node, range);
  }
  return undefined;
}

function* stringsIn(node: JsonNode): Generator<JsonNode> {
  if (node.type === 'string') yield node;
  for (const child of node.children ?? []) yield* stringsIn(child);
}

/** Formatting changes only the white space between the JSON's tokens. */
export function layOutRaw(
  { id, text, json, differences }: RawOutput,
  formatted: boolean,
): RawLayout {
  const isOwn = ({ pointer }: HitLocation): boolean => pointer === `/${id}`;
  if (!json) {
    const rangeOfHit = (hit: HitLocation): TextRange | undefined =>
      isOwn(hit) ? hit.range : rangeOfWords(text, hit.text);
    return { text, marks: [], rangeAt: () => undefined, pointerAt: () => undefined, rangeOfHit };
  }
  const before = text.slice(0, json.start);
  const original = text.slice(json.start, json.end);
  const after = text.slice(json.end);
  const body = formatted ? relayout(original) : original;
  const root = treeOf(body);
  const bodyEnd = before.length + body.length;

  const placed = (node: JsonNode): TextRange => {
    const { start, end } = rangeOf(node);
    return { start: start + before.length, end: end + before.length };
  };
  const rangeAt = (pointer: string): TextRange | undefined => {
    const node = root && nodeAt(root, pointer);
    return node && placed(memberOf(node));
  };
  const differing = [
    ...differences.flatMap(({ pointer }) => rangeAt(pointer) ?? []),
    { start: 0, end: before.length },
    { start: bodyEnd, end: bodyEnd + after.length },
  ];
  return {
    text: before + body + after,
    marks: [
      ...(root ? keysIn(root).take(MAX_COLOURED_KEYS) : []).map((key) => ({
        ...placed(key),
        className: 'json-key',
      })),
      ...differing.map((range) => ({ ...range, className: 'differs' })),
    ],
    rangeAt,
    rangeOfHit(hit, base) {
      if (isOwn(hit)) return carriedOver(hit.range, text, before + body + after);
      const range = root && rangeInJson(body, root, hit, base);
      return range
        ? { start: range.start + before.length, end: range.end + before.length }
        : rangeOfWords(before + body + after, hit.text);
    },
    pointerAt: (offset) => (root && pointerAtOffset(root, offset - before.length)) || undefined,
  };
}

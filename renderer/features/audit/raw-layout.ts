// Ties a raw text to the places of the parsed output.
import type { RawOutput } from '#shared/audit.ts';
import { relayout } from '#shared/json/layout.ts';
import {
  type JsonNode,
  memberOf,
  nodeAt,
  pointerAtOffset,
  rangeOf,
  treeOf,
} from '#shared/json/tree.ts';
import type { TextRange } from '#shared/text.ts';
import type { Mark } from '../../ui/segments.ts';

const MAX_COLOURED_KEYS = 2000;

export interface RawLayout {
  text: string;
  marks: Mark[];
  rangeAt(pointer: string): TextRange | undefined;
  pointerAt(offset: number): string | undefined;
}

function* keysIn(node: JsonNode): Generator<JsonNode> {
  if (node.type === 'property' && node.children?.[0]) yield node.children[0];
  for (const child of node.children ?? []) yield* keysIn(child);
}

/** Formatting changes only the white space between the JSON's tokens. */
export function layOutRaw({ text, json, differences }: RawOutput, formatted: boolean): RawLayout {
  if (!json) return { text, marks: [], rangeAt: () => undefined, pointerAt: () => undefined };
  const [before, original, after] = [
    text.slice(0, json.start),
    text.slice(json.start, json.end),
    text.slice(json.end),
  ];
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
    pointerAt: (offset) => (root && pointerAtOffset(root, offset - before.length)) || undefined,
  };
}

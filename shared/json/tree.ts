// Maps between places in a JSON value and ranges of its text.

import { findNodeAtOffset, getNodePath, type Node, parseTree } from 'jsonc-parser';
import type { TextRange } from '../text.ts';
import { nonFiniteIn, replaceNonFinite } from './non-finite.ts';
import { childPointer, keysOf } from './pointer.ts';

export type JsonNode = Node;

export const nodesIn = (node: JsonNode): JsonNode[] => [
  node,
  ...(node.children ?? []).flatMap(nodesIn),
];

/** Tolerates broken text, and gives as much of the tree as it can. `NaN` and its like are null in it. */
export function treeOf(text: string): JsonNode | undefined {
  const starts = new Set(nonFiniteIn(text).map(({ start }) => start));
  // The parser does not know these words. A number of the same length keeps every offset right.
  const parsed = replaceNonFinite(text, ({ length }) => '1'.repeat(length));
  const root = parseTree(parsed, [], { allowTrailingComma: true });
  for (const node of root && starts.size > 0 ? nodesIn(root) : [])
    if (starts.has(node.offset)) Object.assign(node, { type: 'null', value: null });
  return root;
}

export function rangeOf(node: JsonNode): TextRange {
  return { start: node.offset, end: node.offset + node.length };
}

export function childNode(node: JsonNode, key: string): JsonNode | undefined {
  if (node.type === 'array') return node.children?.[Number(key)];
  if (node.type !== 'object') return undefined;
  // Of a repeated key the last one counts, as in JSON.parse.
  return node.children?.findLast((property) => property.children?.[0]?.value === key)
    ?.children?.[1];
}

/** Finds the deepest node on the way to `pointer`, and the keys that remain beyond it. */
export function descend(root: JsonNode, pointer: string): { node: JsonNode; remaining: string[] } {
  const keys = keysOf(pointer);
  let node = root;
  for (const [index, key] of keys.entries()) {
    const child = childNode(node, key);
    if (!child) return { node, remaining: keys.slice(index) };
    node = child;
  }
  return { node, remaining: [] };
}

export function nodeAt(root: JsonNode, pointer: string): JsonNode | undefined {
  const { node, remaining } = descend(root, pointer);
  return remaining.length === 0 ? node : undefined;
}

/** Gives the key that a value stands under, when its parent is an object. */
export function keyNodeOf(value: JsonNode): JsonNode | undefined {
  return value.parent?.type === 'property' ? value.parent.children?.[0] : undefined;
}

/** Gives a value's property node, which includes its key, or else the value itself. */
export function memberOf(value: JsonNode): JsonNode {
  return value.parent?.type === 'property' ? value.parent : value;
}

export function pointerOf(node: JsonNode): string {
  const value = node.type === 'property' ? (node.children?.[0] ?? node) : node;
  return getNodePath(value).reduce<string>(childPointer, '');
}

export function pointerAtOffset(root: JsonNode, offset: number): string {
  const node = findNodeAtOffset(root, offset, true);
  return node ? pointerOf(node) : '';
}

/** Finds where part of a string's value stands in the text, which may spell it with escapes. */
export function rangeInString(text: string, node: JsonNode, span: TextRange): TextRange {
  const advance = (from: number, units: number): number => {
    let at = from;
    for (let left = units; left > 0; left -= 1) {
      if (text[at] !== '\\') at += 1;
      else at += text[at + 1] === 'u' ? 6 : 2;
    }
    return at;
  };
  const start = advance(node.offset + 1, span.start);
  return { start, end: advance(start, span.end - span.start) };
}

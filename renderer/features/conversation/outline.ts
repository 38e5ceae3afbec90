// Lays JSON out for reading: one value to a line, strings without their escapes, and every number
// as it was written.
import { childPointer } from '#shared/json/pointer.ts';
import { type JsonNode, treeOf } from '#shared/json/tree.ts';
import type { Mark } from '../../ui/segments.ts';

/** A key or a value of the JSON, and the place in the outline at which it is shown. */
export interface Leaf {
  shown: number;
  node: JsonNode;
  isKey?: boolean;
}

export interface Outline {
  text: string;
  /** These colour the keys and the values. */
  colours: Mark[];
  /** Gives the place in `text` of each value's own text, by the value's pointer. */
  starts: Map<string, number>;
  leaves: Leaf[];
}

/** Laying out more than this would hold up the window. */
const MAX_LAID_OUT = 200_000;
const INDENT = '  ';

function write(outline: Outline, text: string, className: string): void {
  const start = outline.text.length;
  outline.text += text;
  outline.colours.push({ start, end: outline.text.length, className });
}

interface Place {
  json: string;
  pointer: string;
  indent: string;
}

function writeLeaf(outline: Outline, node: JsonNode, { json, pointer }: Place): void {
  const isString = node.type === 'string';
  outline.starts.set(pointer, outline.text.length + (isString ? 1 : 0));
  outline.leaves.push({ shown: outline.text.length, node });
  if (isString) write(outline, `"${node.value}"`, 'json-string');
  else write(outline, json.slice(node.offset, node.offset + node.length), 'json-literal');
}

/** An item of a list has a dash in place of a key. */
function writeName(outline: Outline, name: JsonNode | undefined): void {
  if (name) outline.leaves.push({ shown: outline.text.length, node: name, isKey: true });
  write(outline, name ? `${name.value}:` : '-', 'json-name');
}

/** Begins where the outline ends, and indents each further line. */
function writeValue(outline: Outline, node: JsonNode, place: Place): void {
  const children = node.children ?? [];
  if (children.length === 0) writeLeaf(outline, node, place);
  const indent = place.indent + INDENT;
  for (const [index, child] of children.entries()) {
    if (index > 0) outline.text += `\n${place.indent}`;
    const [name, value = child] = child.type === 'property' ? (child.children ?? []) : [];
    writeName(outline, name);
    outline.text += name && value.children?.length ? `\n${indent}` : ' ';
    const pointer = childPointer(place.pointer, name?.value ?? index);
    writeValue(outline, value, { json: place.json, pointer, indent });
  }
}

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Gives nothing for a text that is not JSON, is too long, or is nested too deeply. */
export function outlineOf(json: string): Outline | undefined {
  // The tree forgives mistakes, which a reviewer has to see.
  if (json.length > MAX_LAID_OUT || !isJson(json)) return undefined;
  const outline: Outline = { text: '', colours: [], starts: new Map(), leaves: [] };
  try {
    const root = treeOf(json);
    if (root) writeValue(outline, root, { json, pointer: '', indent: '' });
    return outline;
  } catch {
    return undefined;
  }
}

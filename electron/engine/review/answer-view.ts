// Lays a raw and a parsed answer out for the audit screen. Values are taken from the record's text,
// so no digit is rounded.

import { createScanner } from 'jsonc-parser';
import type { Difference, ParsedField, ParsedItem, RawOutput } from '#shared/audit.ts';
import { differingPointers, parseExact } from '#shared/json/exact.ts';
import { relayout } from '#shared/json/layout.ts';
import { withNonFiniteAsNull } from '#shared/json/non-finite.ts';
import { childPointer } from '#shared/json/pointer.ts';
import { childNode, type JsonNode, nodeAt, treeOf } from '#shared/json/tree.ts';
import { isObject, type JsonObject } from '#shared/json/value.ts';
import type { TextRange } from '#shared/text.ts';
import { humanise } from '#shared/wording.ts';
import { readJson } from '../validation/read-json.ts';

export type FieldLayout = readonly [key: string, label: string, style: ParsedField['style']];

const ONE_LINE = { newline: '', indent: '', colon: ': ', comma: ', ' };
/** An object that never closes is read to the end of the text, so the search may read that this often. */
const MAX_READINGS = 200;

const sourceOf = (text: string, node: JsonNode): string =>
  text.slice(node.offset, node.offset + node.length);

function display(text: string, node: JsonNode): string {
  if (node.type === 'string') return node.value;
  return relayout(withNonFiniteAsNull(sourceOf(text, node)), ONE_LINE);
}

function membersOf(node: JsonNode | undefined): [key: string, value: JsonNode][] {
  if (node?.type !== 'object') return [];
  return (node.children ?? []).flatMap(({ children: [key, value] = [] }) =>
    key && value ? [[key.value, value] as [string, JsonNode]] : [],
  );
}

/** An object in a list reads as a heading and a sentence, with whatever else it has beneath. */
function listItem(
  text: string,
  node: JsonNode,
  pointer: string,
  headingKeys: string[],
): ParsedItem {
  const members = membersOf(node);
  if (members.length === 0) return { pointer, text: display(text, node) };
  const isHeading = ([key]: [string, JsonNode]): boolean => headingKeys.includes(key);
  const heading = members.filter(isHeading).map(([, value]) => display(text, value));
  const lines = members
    .filter((member) => !isHeading(member))
    .map(([key, value]) => (key === 'value' ? '' : `${key}: `) + display(text, value));
  return { pointer, heading: heading.join(' · ') || undefined, text: lines.join('\n') };
}

export function fieldOf(
  text: string,
  node: JsonNode | undefined,
  field: Omit<ParsedField, 'items'>,
  headingKeys: string[] = [],
): ParsedField {
  const { pointer } = field;
  if (node?.type !== 'array')
    return { ...field, items: node && [{ pointer, text: display(text, node) }] };
  const items = (node.children ?? []).map((item, index) =>
    listItem(text, item, childPointer(pointer, index), headingKeys),
  );
  return { ...field, style: 'list', items };
}

/** The `known` fields in their order, and then whatever else the answer has. */
export function parsedFields(
  text: string,
  answer: JsonNode | undefined,
  known: FieldLayout[] = [],
  headingKeys: string[] = [],
): ParsedField[] {
  const extraKeys = new Set(membersOf(answer).map(([key]) => key)).difference(
    new Set(known.map(([key]) => key)),
  );
  const extras = [...extraKeys].map((key): FieldLayout => [key, humanise(key), 'prose']);
  return [...known, ...extras].map(([key, label, style]) => {
    const field = { pointer: childPointer('', key), label, style };
    return fieldOf(text, answer && childNode(answer, key), field, headingKeys);
  });
}

function closingBrace(text: string, opening: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(opening);
  let depth = 0;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const character = text[scanner.getTokenOffset()];
    if (character === '{') depth += 1;
    if (character === '}' && --depth === 0) return scanner.getPosition();
  }
  return undefined;
}

/**
 * Gives every object in a model's text that reads as an answer, whatever fence or chatter is around
 * it. A search that cannot finish gives none, since one of several would pass for the only one.
 */
export function objectsWithin(raw: string, isAnswer: (value: JsonObject) => boolean): TextRange[] {
  const found: TextRange[] = [];
  let charactersLeft = MAX_READINGS * raw.length;
  for (const { index: start } of raw.matchAll(/\{\s*"/g)) {
    if (start < (found.at(-1)?.end ?? 0)) continue;
    const end = closingBrace(raw, start);
    charactersLeft -= (end ?? raw.length) - start;
    if (charactersLeft < 0) return [];
    const json = end === undefined ? undefined : readJson(raw.slice(start, end));
    if (end && json?.isJson && isObject(json.value) && isAnswer(json.value))
      found.push({ start, end });
  }
  return found;
}

function differencesOf(
  jsonText: string,
  recordText: string,
  answer: JsonNode | undefined,
): Difference[] {
  const root = treeOf(jsonText);
  const parsed = answer && parseExact(sourceOf(recordText, answer));
  return differingPointers(parseExact(jsonText), parsed).map((pointer) => {
    const inRaw = root && nodeAt(root, pointer);
    const inParsed = answer && nodeAt(answer, pointer);
    return {
      pointer,
      raw: inRaw && display(jsonText, inRaw),
      parsed: inParsed && display(recordText, inParsed),
    };
  });
}

/** `json` is where the JSON stands in the raw text, and `answer` the parsed output in the record's. */
export function rawOutput(
  raw: Pick<RawOutput, 'id' | 'label' | 'text' | 'json'>,
  recordText: string,
  answer: JsonNode | undefined,
): RawOutput {
  const { text, json } = raw;
  return {
    ...raw,
    isAllJson: json !== undefined && json.end - json.start === text.length,
    differences: json ? differencesOf(text.slice(json.start, json.end), recordText, answer) : [],
  };
}

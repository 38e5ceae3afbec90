// Names the cause where Python's `NaN` stands in the place of a prompt or an answer.
import { nonFiniteIn } from '#shared/json/non-finite.ts';
import { describePointer, isWithin, keysOf, parentPointer } from '#shared/json/pointer.ts';
import { type JsonNode, nodesIn, pointerOf, rangeOf, treeOf } from '#shared/json/tree.ts';
import { plainKey } from '../conversation/plain-keys.ts';
import type { Report } from './rule.ts';

const SAYING_KEY =
  /^(content|text|value|parts|messages|conversations?|prompt|instruction|question|query|completion|response|output|answer|(chosen|rejected)(_\w+)?)$/;

const keyOf = ({ parent }: JsonNode): string =>
  parent?.type === 'property' ? plainKey(parent.children?.[0]?.value) : '';

function nonFiniteNodes(text: string): JsonNode[] {
  const starts = new Set(nonFiniteIn(text).map(({ start }) => start));
  const root = starts.size > 0 ? treeOf(text) : undefined;
  return root ? nodesIn(root).filter(({ offset }) => starts.has(offset)) : [];
}

/** A finding about what is absent points at the place, at a key beside it, or at the whole row. */
function isAbout(pointer: string, node: JsonNode): boolean {
  if (!SAYING_KEY.test(keyOf(node)) && keysOf(pointer).at(-1) !== keyOf(node)) return false;
  const place = pointerOf(node);
  return isWithin(place, pointer) || parentPointer(place) === parentPointer(pointer);
}

/** Gives a function that adds the cause to a finding about something empty or absent in `text`. */
export function namingNonFinite(text: string): <Found extends Report>(found: Found) => Found {
  const nodes = nonFiniteNodes(text).filter((node) => keyOf(node) !== '');
  return (found) => {
    const about = nodes.filter((node) => isAbout(found.pointer, node));
    const node = about.find((each) => pointerOf(each) === found.pointer) ?? about[0];
    if (!node) return found;
    const { start, end } = rangeOf(node);
    const pointer = pointerOf(node);
    const cause = `There is ${text.slice(start, end)} in ${describePointer(pointer)}, which counts as a missing value.`;
    return { ...found, pointer, message: `${found.message} ${cause}` };
  };
}

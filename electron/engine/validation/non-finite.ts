// Names the cause where Python's `NaN` stands in the place of a prompt or an answer.
import { nonFiniteIn } from '#shared/json/non-finite.ts';
import { describePointer, parentPointer } from '#shared/json/pointer.ts';
import { keyNodeOf, nodesIn, pointerOf, rangeOf, treeOf } from '#shared/json/tree.ts';
import { plainKey } from '../conversation/plain-keys.ts';
import type { Report } from './rule.ts';

const SAYING_KEY =
  /^(content|text|value|parts|messages|conversations?|prompt|instruction|question|query|completion|response|output|answer|(chosen|rejected)(_\w+)?)$/;

interface Place {
  pointer: string;
  word: string;
  /** A prompt or an answer would stand under such a key. */
  isSaying: boolean;
}

function placesIn(text: string): Place[] {
  const starts = new Set(nonFiniteIn(text).map(({ start }) => start));
  const root = starts.size > 0 ? treeOf(text) : undefined;
  return (root ? nodesIn(root) : []).flatMap((node) => {
    const key = starts.has(node.offset) ? keyNodeOf(node) : undefined;
    if (!key) return [];
    const { start, end } = rangeOf(node);
    const isSaying = SAYING_KEY.test(plainKey(key.value));
    return { pointer: pointerOf(node), word: text.slice(start, end), isSaying };
  });
}

/**
 * Gives a function that adds the cause to a finding about something empty or absent in `text`. Unless
 * it `isExact`, the finding may also point at the object that has the `NaN`, or at another of its keys.
 */
export function namingNonFinite(
  text: string,
  { isExact = false } = {},
): <Found extends Report>(found: Found) => Found {
  const places = placesIn(text);
  const at = new Map(places.map((place) => [place.pointer, place]));
  const saying = places.filter(({ isSaying }) => isSaying && !isExact);
  const inside = Map.groupBy(saying, ({ pointer }) => parentPointer(pointer));
  return (found) => {
    const near = inside.get(found.pointer) ?? inside.get(parentPointer(found.pointer));
    const place = at.get(found.pointer) ?? near?.[0];
    if (!place) return found;
    const { pointer, word } = place;
    const cause = `There is ${word} in ${describePointer(pointer)}, which counts as a missing value.`;
    return { ...found, pointer, message: `${found.message} ${cause}` };
  };
}

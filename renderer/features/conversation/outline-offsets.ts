// Carries a range between some JSON and its outline, which shows strings without their escapes.
import type { TextRange } from '#shared/text.ts';
import type { Relaid } from '../rubric/spans/drawn-texts.ts';
import type { Leaf, Outline } from './outline.ts';

/** One unit of the outline, and the characters of the JSON that it stands for. */
interface Unit extends TextRange {
  shown: number;
}

function unitsOf({ shown, node, isKey }: Leaf, json: string): Unit[] {
  const units: Unit[] = [];
  for (let start = node.offset; start < node.offset + node.length; ) {
    const escaped = json[start + 1] === 'u' ? 6 : 2;
    const end = start + (json[start] === '\\' ? escaped : 1);
    units.push({ shown: shown + units.length - (isKey ? 1 : 0), start, end });
    start = end;
  }
  if (!isKey) return units;
  // A key is shown without its quotation marks, so its first and last letters stand for them too.
  const last = units.length - 1;
  return units.map((unit, at) => ({
    ...unit,
    shown: unit.shown + (at === 0 ? 1 : 0) - (at === last && last > 1 ? 1 : 0),
  }));
}

export function offsetsOf({ leaves }: Outline, json: string): Relaid {
  let all: Unit[] | undefined;
  const endsOf = (isInside: (unit: Unit) => boolean): (Unit | undefined)[] => {
    all ??= leaves.flatMap((leaf) => unitsOf(leaf, json));
    return [all.find(isInside), all.findLast(isInside)];
  };
  return {
    toShown({ start, end }) {
      const [first, last] = endsOf((unit) => unit.end > start && unit.start < end);
      return first && last && { start: first.shown, end: last.shown + 1 };
    },
    toWritten({ start, end }) {
      const [first, last] = endsOf(({ shown }) => shown >= start && shown < end);
      return first && last && { start: first.start, end: last.end };
    },
  };
}

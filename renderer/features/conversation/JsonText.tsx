import { type ReactElement, use, useMemo } from 'react';
import type { Part } from '#shared/conversation.ts';
import { isWithin } from '#shared/json/pointer.ts';
import { nodeAt, rangeInString, treeOf } from '#shared/json/tree.ts';
import type { Mark } from '../../ui/segments.ts';
import { type MarkedHit, marksInItem } from '../evidence/marks.ts';
import { useMarkable } from '../rubric/spans/SpanMarks.tsx';
import { useDisplay } from './display.ts';
import { FoldedText, WholeText } from './Folding.tsx';
import { type Outline, outlineOf } from './outline.ts';
import { offsetsOf } from './outline-offsets.ts';
import { ShownRecord } from './shown-record.ts';

/** Moves a hit from its place in one value to its place in the text that is shown. */
function placed(hit: MarkedHit, inside: string, json: string, outline?: Outline): MarkedHit {
  if (outline) {
    const start = (outline.starts.get(inside) ?? 0) + hit.range.start;
    return { ...hit, range: { start, end: start + hit.text.length } };
  }
  const root = inside === '' ? undefined : treeOf(json);
  const node = root && nodeAt(root, inside);
  if (node?.type !== 'string') return hit;
  const range = rangeInString(json, node, hit.range);
  return { ...hit, range, text: json.slice(range.start, range.end) };
}

function marksIn(hits: MarkedHit[], pointer: string, json: string, outline?: Outline): Mark[] {
  const moved = hits.map((hit) =>
    isWithin(hit.pointer, pointer)
      ? placed(hit, hit.pointer.slice(pointer.length), json, outline)
      : hit,
  );
  return marksInItem(moved, '', pointer, outline?.text ?? json);
}

interface JsonTextProps {
  json: string;
  /** It stands here in the record. */
  pointer: string;
  isFolded?: boolean;
  /** It is the text of this part of a turn, so spans can be marked in it. */
  part?: Part;
}

/** Arguments, a result or a key's value: laid out if it is JSON, and otherwise as it is written. */
export function JsonText({ json, pointer, isFolded, part }: JsonTextProps): ReactElement {
  const { hits } = use(ShownRecord);
  // A hit in the text as a whole may run over keys and escapes, which an outline does not have.
  const hasWholeHit = hits.some((hit) => hit.pointer === pointer);
  const isExact = useDisplay((display) => display.isExact) || hasWholeHit;
  const outline = useMemo(() => (isExact ? undefined : outlineOf(json)), [isExact, json]);
  const offsets = useMemo(() => outline && offsetsOf(outline, json), [outline, json]);
  const spans = useMarkable(part, offsets);
  if (json === '') return <p className="muted">Nothing</p>;
  const Text = isFolded ? FoldedText : WholeText;
  return (
    <Text
      className={outline ? 'mono outline' : 'mono'}
      text={outline?.text ?? json}
      colours={outline?.colours}
      marks={[...marksIn(hits, pointer, json, outline), ...spans.marks]}
      ref={spans.ref}
    />
  );
}

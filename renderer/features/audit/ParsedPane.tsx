// biome-ignore-all lint/a11y/noStaticElementInteractions: each field's label is the button for the keyboard
// biome-ignore-all lint/a11y/useKeyWithClickEvents: as above

import { type ReactElement, use, useEffect, useMemo, useRef, useState } from 'react';
import type { Difference, ParsedField, ParsedItem, RawOutput } from '#shared/audit.ts';
import { isWithin, keysOf } from '#shared/json/pointer.ts';
import { countOf } from '#shared/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { mayShow, WordsToFind } from '../../ui/find/words.ts';
import { MarkedText } from '../../ui/MarkedText.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { type MarkedHit, marksInItem, useCurrentHitInView } from '../evidence/marks.ts';
import { HideButton } from '../hidden/HideButton.tsx';
import { useMarkable } from '../rubric/spans/SpanMarks.tsx';
import { DifferenceNote } from './DifferenceNote.tsx';

const ITEMS_AT_A_TIME = 200;

interface FieldMarking {
  hits: MarkedHit[];
  /** The fields' pointers count from this place in the record. */
  base: string;
  /** The raw text that the fields are compared with and tied to. Prose has none. */
  against?: RawOutput;
  selected?: string;
  onSelect?(pointer?: string): void;
}

interface ParsedPaneProps extends FieldMarking {
  title: string;
  /** The fields are absent when their record cannot be reached. */
  fields?: ParsedField[];
  isMainText?: boolean;
}

const differencesIn = (against: RawOutput | undefined, pointer: string): Difference[] =>
  against?.differences.filter((difference) => isWithin(difference.pointer, pointer)) ?? [];

interface NotesProps {
  differences: Difference[];
  source?: string;
}

function Notes({ differences, source = '' }: NotesProps): ReactElement[] {
  return differences
    .slice(0, ITEMS_AT_A_TIME)
    .map((difference) => (
      <DifferenceNote key={difference.pointer} difference={difference} source={source} />
    ));
}

function Item({
  item,
  hits,
  base,
  against,
  selected,
  onSelect,
}: FieldMarking & { item: ParsedItem }): ReactElement {
  const { pointer, heading, text, detail, marks = [] } = item;
  const spans = useMarkable(item);
  const pick = (): void => {
    if (document.getSelection()?.isCollapsed) onSelect?.(pointer);
  };
  return (
    <div
      className={
        selected !== undefined && isWithin(selected, pointer) ? 'parsed-item chosen' : 'parsed-item'
      }
      onClick={pick}
    >
      {heading && (
        <MarkedText
          className="item-heading"
          text={heading}
          marks={marksInItem(hits, base, pointer, heading)}
        />
      )}
      {text === '' ? (
        <span className="muted">Nothing</span>
      ) : (
        <MarkedText
          ref={spans.ref}
          text={text}
          marks={[
            ...spans.marks,
            ...marksInItem(hits, base, pointer, text),
            ...marks.map((range) => ({ ...range, className: 'quoted' })),
          ]}
        />
      )}
      {detail && <p className="muted item-detail">{detail}</p>}
      <Notes differences={differencesIn(against, pointer)} source={against?.label} />
    </div>
  );
}

/** Counts the items that have to be drawn, so that all words that are being looked for are. */
function useItemsUpToFound(items: ParsedItem[] | undefined): number {
  const words = use(WordsToFind);
  return useMemo(() => {
    if (words === '' || !items || items.length <= ITEMS_AT_A_TIME) return 0;
    const isFound = ({ heading, text, detail }: ParsedItem): boolean =>
      mayShow([heading, text, detail].join(' '), words);
    return items.findLastIndex(isFound) + 1;
  }, [items, words]);
}

function Field({ field, ...linked }: FieldMarking & { field: ParsedField }): ReactElement {
  const { pointer, label, style, side, items } = field;
  const [asked, setAsked] = useState(ITEMS_AT_A_TIME);
  const limit = Math.max(asked, useItemsUpToFound(items));
  const { against, selected, onSelect } = linked;
  const itemPointers = new Set(items?.map((item) => item.pointer));
  const inField = differencesIn(against, pointer);
  const itemOf = (difference: Difference): string =>
    difference.pointer.split('/', style === 'list' ? 3 : 2).join('/');
  const hidden = (items?.length ?? 0) - limit;
  return (
    <div className={`parsed-field ${style}`} data-side={side} data-differs={inField.length > 0}>
      {onSelect ? (
        <button
          type="button"
          title={keysOf(pointer)[0]}
          aria-pressed={selected === pointer}
          onClick={() => onSelect(selected === pointer ? undefined : pointer)}
        >
          {label}
        </button>
      ) : (
        <span title={pointer}>{label}</span>
      )}
      {side === 'system' && items?.[0] && linked.base === '' && <HideButton text={items[0].text} />}
      <div>
        {!items && <span className="danger">Missing</span>}
        {items?.length === 0 && <span className="muted">None</span>}
        {items?.slice(0, limit).map((item) => (
          <Item key={item.pointer} item={item} {...linked} />
        ))}
        {hidden > 0 && (
          <Button small onClick={() => setAsked(limit * 4)}>
            Show more of {countOf(hidden, 'further item')}
          </Button>
        )}
        <Notes
          differences={inField.filter((difference) => !itemPointers.has(itemOf(difference)))}
          source={against?.label}
        />
      </div>
    </div>
  );
}

/** Shows fields by themselves, with nothing marked in them. */
export function Fields({ fields }: { fields: ParsedField[] }): ReactElement {
  return (
    <div className="parsed quotable">
      {fields.map((field, index) => (
        <Field key={`${index} ${field.pointer}`} field={field} hits={[]} base="" />
      ))}
    </div>
  );
}

export function ParsedPane({
  title,
  fields,
  isMainText,
  ...linked
}: ParsedPaneProps): ReactElement {
  const { against, selected } = linked;
  const area = useRef<HTMLElement>(null);
  useEffect(() => {
    if (selected !== undefined)
      area.current
        ?.querySelector('.chosen, [aria-pressed=true]')
        ?.scrollIntoView({ block: 'nearest' });
  }, [selected]);
  // A long conversation opens at what is quoted of it, or else at its latest turn.
  useEffect(() => {
    const quoted = area.current?.querySelector('.quoted');
    if (quoted) quoted.scrollIntoView({ block: 'center' });
    else if (title === 'Prompt')
      area.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
  }, [title]);
  useCurrentHitInView(area, linked.hits);
  const inNoField = differencesIn(against, '').filter(
    (difference) => !fields?.some(({ pointer }) => isWithin(difference.pointer, pointer)),
  );
  return (
    <div className="fill">
      <div className="pane-header">
        <h2 className="truncate">{title}</h2>
      </div>
      <ScrollArea ref={area} label={title} isMainText={isMainText} className="parsed quotable">
        {!fields && (
          <Notice tone="warning">That record cannot be reached, or is of another kind.</Notice>
        )}
        {fields?.length === 0 && <Notice>There is none.</Notice>}
        {fields?.map((field, index) => (
          <Field key={`${index} ${field.pointer}`} field={field} {...linked} />
        ))}
        {inNoField.map((difference) => (
          <div
            key={difference.pointer}
            className={difference.pointer === selected ? 'parsed-field chosen' : 'parsed-field'}
            data-differs
          >
            <code>{keysOf(difference.pointer)[0]}</code>
            <DifferenceNote difference={difference} source={against?.label ?? ''} />
          </div>
        ))}
      </ScrollArea>
    </div>
  );
}

import { type ReactElement, useEffect, useMemo, useRef } from 'react';
import type { RawOutput } from '#shared/audit.ts';
import { FindableTab } from '../../ui/find/FindableTab.tsx';
import { caretOffset, MarkedText } from '../../ui/MarkedText.tsx';
import { useRemembered } from '../../ui/remembered.ts';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { type MarkedHit, useCurrentHitInView } from '../evidence/marks.ts';
import { useMarkable } from '../rubric/spans/SpanMarks.tsx';
import { carriedOver, layOutRaw } from './raw-layout.ts';

interface RawPaneProps {
  texts: RawOutput[];
  shown: RawOutput;
  hits: MarkedHit[];
  /** The parsed output stands at this pointer in the record. */
  base: string;
  selected?: string;
  onShow(id: string): void;
  onSelect(pointer?: string): void;
}

type RawTextProps = Omit<RawPaneProps, 'texts' | 'onShow'> & { formatted: boolean };

function RawText({ shown, formatted, hits, base, selected, onSelect }: RawTextProps): ReactElement {
  const layout = useMemo(() => layOutRaw(shown, formatted), [shown, formatted]);
  const spans = useMarkable(shown, {
    toShown: (range) => carriedOver(range, shown.text, layout.text),
    toWritten: (range) => carriedOver(range, layout.text, shown.text),
  });
  const chosen = selected === undefined ? undefined : layout.rangeAt(selected);
  const area = useRef<HTMLElement>(null);
  useEffect(() => {
    const spans =
      selected === undefined ? [] : [...(area.current?.querySelectorAll('.chosen') ?? [])];
    // The end is shown first, so that as much as fits is in view, and the start always is.
    for (const span of [spans.at(-1), spans[0]]) span?.scrollIntoView({ block: 'nearest' });
  }, [selected]);

  useCurrentHitInView(area, hits);
  const marks = useMemo(
    () => [
      ...layout.marks,
      ...hits.flatMap((hit) => {
        const range = layout.rangeOfHit(hit, base);
        return range ? { ...range, className: hit.className } : [];
      }),
    ],
    [layout, hits, base],
  );
  const pick = (): void => {
    const offset = caretOffset();
    if (offset !== undefined) onSelect(layout.pointerAt(offset));
  };
  return (
    <ScrollArea ref={area} label={shown.label} className="raw-text quotable" onClick={pick}>
      <MarkedText
        className={formatted && shown.json ? 'mono indented' : 'mono'}
        text={layout.text}
        ref={spans.ref}
        marks={[...marks, ...spans.marks, ...(chosen ? [{ ...chosen, className: 'chosen' }] : [])]}
      />
    </ScrollArea>
  );
}

export function RawPane({ texts, shown, onShow, ...marking }: RawPaneProps): ReactElement {
  const [formatted, setFormatted] = useRemembered('raw is formatted', true);
  const toggle = shown.json && (
    <label
      className="row push muted format-toggle"
      title="Indent the JSON. Off, the text is shown exactly as it is."
    >
      <input
        type="checkbox"
        checked={formatted}
        onChange={(event) => setFormatted(event.target.checked)}
      />
      Indent
    </label>
  );
  const body = texts.map((raw) => (
    <FindableTab key={raw.id} isCurrent={raw === shown} onChoose={() => onShow(raw.id)}>
      <RawText shown={raw} formatted={formatted} {...marking} />
    </FindableTab>
  ));

  if (texts.length > 1) {
    return (
      <Tabs
        label="Versions of the raw text"
        tabs={texts}
        current={shown.id}
        onChange={onShow}
        aside={toggle}
      >
        {body}
      </Tabs>
    );
  }
  return (
    <div className="fill">
      <div className="pane-header">
        <h2>{shown.label}</h2>
        {toggle}
      </div>
      {body}
    </div>
  );
}

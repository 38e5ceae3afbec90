// Draws each sort of part.

import { Ban, Braces, Brain, CornerDownRight, Wrench } from 'lucide-react';
import { type ReactElement, type ReactNode, use, useMemo } from 'react';
import type { CallPart, Part, ReasoningPart, TextPart, Turn } from '#shared/conversation.ts';
import { partsAroundText } from '#shared/corrections.ts';
import { Badge } from '../../ui/Badge.tsx';
import { DrawnText } from '../../ui/drawn/DrawnText.tsx';
import { MarkedText } from '../../ui/MarkedText.tsx';
import type { Mark } from '../../ui/segments.ts';
import { marksInItem } from '../evidence/marks.ts';
import { useMarkable } from '../rubric/spans/SpanMarks.tsx';
import { useDisplay } from './display.ts';
import { Fold, MAX_AT_FIRST, WholeText } from './Folding.tsx';
import { JsonText } from './JsonText.tsx';
import { KeyList } from './KeyList.tsx';
import { Media } from './Media.tsx';
import { isJson } from './outline.ts';
import { ShownRecord } from './shown-record.ts';

function useMarks(part: TextPart | ReasoningPart): Mark[] {
  const hits = marksInItem(use(ShownRecord).hits, '', part.pointer, part.text);
  return [...hits, ...useMarkable(part).marks];
}

function Prose({ part }: { part: TextPart | ReasoningPart }): ReactElement {
  const { text } = part;
  const marks = useMarks(part);
  const { ref } = useMarkable(part);
  const isExact = useDisplay((display) => display.isExact);
  // An answer that is JSON would be garbled as Markdown.
  const isData = useMemo(() => /^\s*[[{]/.test(text) && isJson(text), [text]);
  if (text.trim() === '') return <p className="muted">{text ? 'Only white space' : 'Nothing'}</p>;
  if (isData) {
    return (
      <>
        <Badge plain icon={Braces}>
          JSON
        </Badge>
        <JsonText json={text} pointer={part.pointer} part={part} />
      </>
    );
  }
  if (isExact || text.length > MAX_AT_FIRST)
    return <WholeText ref={ref} className={isExact ? 'mono' : ''} text={text} marks={marks} />;
  return <DrawnText ref={ref} text={text} marks={marks} />;
}

function Reasoning({ part }: { part: ReasoningPart }): ReactElement {
  const marks = useMarks(part);
  return (
    <Fold icon={Brain} title="Reasoning" preview={part.text} text={part.text} marks={marks}>
      <Prose part={part} />
    </Fold>
  );
}

function Call({ call, result }: { call: CallPart; result?: Turn }): ReactElement {
  const isBroken = useMemo(() => !isJson(call.arguments), [call.arguments]);
  return (
    <div className="call">
      <div className="parts">
        <div className="row part-title">
          <Wrench aria-hidden />
          <span className="visually-hidden">Calls</span>
          <MarkedText className="mono call-name" text={call.name} />
          {isBroken && <Badge tone="warning">Not JSON</Badge>}
          <span className="mono truncate push">{call.id}</span>
        </div>
        <JsonText json={call.arguments} pointer={call.pointer} part={call} />
      </div>
      {result && (
        <div className="parts result">
          <div className="row part-title">
            <CornerDownRight aria-hidden />
            Result
            {result.name && result.name !== call.name && <code>{result.name}</code>}
            {result.callId !== call.id && <span className="mono truncate">{result.callId}</span>}
          </div>
          <Parts turn={result} />
        </div>
      )}
    </div>
  );
}

function PartView({ part, results }: { part: Part; results?: Map<CallPart, Turn> }): ReactElement {
  switch (part.type) {
    case 'text':
      return (
        <div className="text-part">
          {part.isRefusal && <Badge icon={Ban}>Marked as a refusal</Badge>}
          <Prose part={part} />
        </div>
      );
    case 'reasoning':
      return <Reasoning part={part} />;
    case 'call':
      return <Call call={part} result={results?.get(part)} />;
    case 'result':
      return (
        <div className="text-part">
          <JsonText json={part.text} pointer={part.pointer} part={part} isFolded />
        </div>
      );
    case 'media':
      return <Media part={part} />;
    case 'unknown':
      return (
        <div className="other-keys">
          <span className="warning">Winnow does not know this part</span>
          <div>
            <JsonText json={part.text} pointer={part.pointer} isFolded />
          </div>
        </div>
      );
  }
}

/** All that a turn holds. `results` are drawn beside its calls. */
export function Parts({
  turn,
  results,
  inPlaceOfText,
}: {
  turn: Turn;
  results?: Map<CallPart, Turn>;
  inPlaceOfText?: ReactNode;
}): ReactElement {
  const { before, after } = inPlaceOfText
    ? partsAroundText(turn)
    : { before: turn.parts, after: [] };
  const draw = (part: Part, index: number): ReactElement => (
    <PartView key={`${index} ${part.pointer}`} part={part} results={results} />
  );
  return (
    <>
      {turn.parts.length === 0 && !inPlaceOfText && <p className="muted">Nothing</p>}
      {before.map(draw)}
      {inPlaceOfText}
      {after.map(draw)}
      <KeyList title="Other keys" keys={turn.otherKeys} />
    </>
  );
}

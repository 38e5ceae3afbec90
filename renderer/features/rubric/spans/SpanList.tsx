// The reviewer's spans for one question, each with its note.
import { type KeyboardEvent, type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { describePlace } from '#shared/rubrics/markable-texts.ts';
import { isLost, MAX_SPAN_NOTE, type Span } from '#shared/rubrics/spans.ts';
import { quote, shorten } from '#shared/wording.ts';
import { RemoveButton } from '../../../ui/Button.tsx';
import { focusQuestionOf } from '../question-focus.ts';
import { colourOf } from './SpanMarks.tsx';

const SHOWN_LENGTH = 160;

/** Names a span whatever its note says. */
export const nameOfSpan = (span: Span): string =>
  JSON.stringify([describePlace(span), span.start, span.label, span.quote]);

interface SpanListProps {
  spans: Span[];
  labels: string[];
  current?: Span;
  onPick(span: Span): void;
  /** Without a replacement, the span is removed. */
  onChange(span: Span, replacement?: Span): void;
}

type RowProps = Omit<SpanListProps, 'spans'> & { span: Span };

function Note({ span, onChange }: RowProps): ReactElement {
  const [typed, setTyped] = useState<string>();
  const save = (): void => {
    if (typed !== undefined && typed.trim() !== span.note)
      onChange(span, { ...span, note: typed.trim() });
    setTyped(undefined);
  };
  const leave = useEffectEvent(save);
  useEffect(() => () => leave(), []);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!['Enter', 'Escape'].includes(event.key) || event.nativeEvent.isComposing) return;
    event.preventDefault();
    focusQuestionOf(event.currentTarget);
  };
  return (
    <input
      dir="auto"
      aria-label={`Note on ${quote(span.quote)}`}
      placeholder="Add a note"
      maxLength={MAX_SPAN_NOTE}
      value={typed ?? span.note}
      onChange={(event) => setTyped(event.target.value)}
      onKeyDown={onKeyDown}
      onBlur={save}
    />
  );
}

function whyOutdated(span: Span, labels: string[]): string | undefined {
  if (isLost(span)) return 'Outdated. These words can no longer be found, so it is not exported.';
  if (labels.includes(span.label)) return undefined;
  return `Outdated. The rubric no longer has ${quote(span.label)}.`;
}

function SpanRow(props: RowProps): ReactElement {
  const { span, labels, current, onPick, onChange } = props;
  const outdated = whyOutdated(span, labels);
  return (
    <li className={colourOf(span.label, labels)} aria-current={span === current}>
      <button
        type="button"
        title="Select it, to change its label or its ends"
        disabled={isLost(span)}
        onClick={({ currentTarget }) => {
          focusQuestionOf(currentTarget);
          onPick(span);
        }}
      >
        <strong>{span.label}</strong> <span className="muted">{describePlace(span)}</span>
        <span className="span-quote" dir="auto">
          {shorten(span.quote, SHOWN_LENGTH)}
        </span>
      </button>
      <RemoveButton
        label={`Remove the span ${quote(span.quote)}`}
        onClick={({ currentTarget }) => {
          focusQuestionOf(currentTarget);
          onChange(span);
        }}
      />
      {outdated ? <p className="warning">{outdated}</p> : <Note {...props} />}
      {outdated && span.note && <p dir="auto">{span.note}</p>}
    </li>
  );
}

export function SpanList({ spans, ...rest }: SpanListProps): ReactElement | null {
  if (spans.length === 0) return null;
  return (
    <ul className="span-list" aria-label="Your spans">
      {spans.toReversed().map((span) => (
        <SpanRow key={nameOfSpan(span)} span={span} {...rest} />
      ))}
    </ul>
  );
}

// Draws a record's spans, and the text that is selected by keyboard, in the texts beneath.
import './spans.css';
import {
  createContext,
  type ReactElement,
  type ReactNode,
  type RefCallback,
  use,
  useLayoutEffect,
  useMemo,
  useState,
} from 'react';
import type { RecordDetail } from '#shared/records.ts';
import type { AnsweredQuestion } from '#shared/rubrics/answers.ts';
import { isSamePlace, type MarkableText, markableTexts } from '#shared/rubrics/markable-texts.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import { rangeOfSpan, type Span } from '#shared/rubrics/spans.ts';
import type { Mark } from '../../../ui/segments.ts';
import { useRuling } from '../../team/ruling.ts';
import { isEditable, ownAnswer } from '../use-answers.ts';
import type { Selected } from './cursor.ts';
import { noteDrawn, type Relaid } from './drawn-texts.ts';

export interface Cursor extends Selected {
  /** The selection began as this span, which a label then replaces. */
  edited?: Span;
}

/** Holds the marks of the text at one place in the list. */
interface TextMarks {
  at: number;
  marks: Mark[];
}

interface SpanMarking {
  texts: MarkableText[];
  cursor?: Cursor;
  setCursor(cursor: Cursor | undefined): void;
  /** Gives a text's place in the list and its marks, by what holds the text. */
  markedIn(holder: object): TextMarks | undefined;
}

const UNMARKED: SpanMarking = { texts: [], setCursor() {}, markedIn: () => undefined };
const Marking = createContext(UNMARKED);
const COLOURS = 6;

export const useSpanMarking = (): SpanMarking => use(Marking);

export const colourOf = (label: string, labels: string[] = []): string =>
  `label-${Math.max(0, labels.indexOf(label)) % COLOURS}`;

export function selectionOf(span: Span, texts: MarkableText[]): Selected | undefined {
  const at = texts.findIndex(({ place }) => isSamePlace(place, span));
  const range = rangeOfSpan(span, texts[at]?.text ?? '');
  return range && { at, ...range };
}

type PlacedMark = Selected & Mark;

function marksOf(
  answered: AnsweredQuestion,
  texts: MarkableText[],
  isRuling: boolean,
): PlacedMark[] {
  const own = ownAnswer(answered, isRuling);
  return answered.answers
    .filter((answer) => isEditable(answer, answered))
    .flatMap((answer) =>
      (answer.value as Span[]).flatMap((span) => {
        const selected = selectionOf(span, texts);
        const look = answer === own ? 'own-span' : 'other-span';
        const className = `${look} ${colourOf(span.label, answered.question?.options)}`;
        return selected ? { ...selected, className } : [];
      }),
    );
}

/** One colour would hide the other, so what two of the reviewer's spans share has a mark of its own. */
function overlapsIn(marks: Mark[]): Mark[] {
  const own = marks.filter(({ className }) => className.startsWith('own-span'));
  let reached = 0;
  return own
    .toSorted((a, b) => a.start - b.start)
    .flatMap(({ start, end }) => {
      const shared = { start, end: Math.min(end, reached), className: 'span-overlap' };
      reached = Math.max(reached, end);
      return shared.start < shared.end ? shared : [];
    });
}

function markedTexts(
  record: RecordDetail,
  isRuling: boolean,
): [MarkableText[], Map<object, TextMarks>] {
  const questions = (record.rubrics?.questions ?? []).filter(
    ({ question }) => question && typeOf(question).control === 'spans',
  );
  const texts = questions.length > 0 ? markableTexts(record) : [];
  const all = questions.flatMap((each) => marksOf(each, texts, isRuling));
  const byText = Map.groupBy(all, ({ at }) => at);
  const marked = texts.map(({ holder }, at): [object, TextMarks] => {
    const marks = byText.get(at) ?? [];
    return [holder, { at, marks: [...marks, ...overlapsIn(marks)] }];
  });
  return [texts, new Map(marked)];
}

export function SpanMarks(props: { record: RecordDetail; children: ReactNode }): ReactElement {
  const { record, children } = props;
  const isRuling = useRuling(record) !== undefined;
  const [texts, byHolder] = useMemo(() => markedTexts(record, isRuling), [record, isRuling]);
  // A selection holds only in the texts that it was made in.
  const version = `${record.key} ${record.judged}`;
  const [stored, setStored] = useState<{ version: string; cursor?: Cursor }>();
  const cursor = stored?.version === version ? stored.cursor : undefined;
  useLayoutEffect(() => {
    if (!cursor) return;
    const pieces = [...document.querySelectorAll('.span-cursor')];
    pieces.at(cursor.isBackward ? 0 : -1)?.scrollIntoView({ block: 'nearest' });
  }, [cursor]);

  const marking = useMemo(
    (): SpanMarking => ({
      texts,
      cursor,
      setCursor: (moved) => setStored({ version, cursor: moved }),
      markedIn(holder) {
        const marked = byHolder.get(holder);
        if (!cursor || marked?.at !== cursor.at) return marked;
        return { ...marked, marks: [...marked.marks, { ...cursor, className: 'span-cursor' }] };
      },
    }),
    [texts, byHolder, cursor, version],
  );
  return <Marking value={texts.length > 0 ? marking : UNMARKED}>{children}</Marking>;
}

interface Markable {
  marks: Mark[];
  /** The element that draws the text takes this, so that a selection in it can become a span. */
  ref?: RefCallback<HTMLDivElement>;
}

/** `holder` is the part, the raw output or the item whose text is drawn. */
export function useMarkable(holder: object | undefined, relaid?: Relaid): Markable {
  const { markedIn } = use(Marking);
  const marked = holder && markedIn(holder);
  if (!marked) return { marks: [] };
  return {
    marks: marked.marks.flatMap((mark) => {
      const range = relaid ? relaid.toShown(mark) : mark;
      return range ? { ...range, className: mark.className } : [];
    }),
    ref: (element) => (element ? noteDrawn(element, marked.at, relaid) : undefined),
  };
}

// The question that is answered by selecting text in the record, and giving it a label.

import { type KeyboardEvent, type ReactElement, useState } from 'react';
import { asList } from '#shared/json/value.ts';
import { describePlace, type MarkableText } from '#shared/rubrics/markable-texts.ts';
import { type Span, spanAt } from '#shared/rubrics/spans.ts';
import { shorten } from '#shared/wording.ts';
import { type OwnKeys, useOwnKeys } from '../../../app/commands/own-keys.ts';
import { useSelectedText } from '../../evidence/use-selected-text.ts';
import type { ControlProps } from '../answers.ts';
import { optionsOf, withNone } from '../PickQuestions.tsx';
import { QuestionFrame } from '../QuestionFrame.tsx';
import { extended, firstWordOf, inNeighbouringText, moved, placeOfAnswer } from './cursor.ts';
import { selectedByMouse } from './drawn-texts.ts';
import { FindWords } from './FindWords.tsx';
import { nameOfSpan, SpanList } from './SpanList.tsx';
import { type Cursor, colourOf, selectionOf, useSpanMarking } from './SpanMarks.tsx';

const HINTS = {
  idle: 'Select text with the mouse or with →, or find it with /. Then pick its label.',
  selecting: 'Arrows move, Shift extends, and Alt goes by letter. [ and ] change the text.',
  editing: 'N writes its note, a label changes it, and Backspace removes it. Enter moves on.',
};

const STEPS: Record<string, [by: 1 | -1, unit: 'word' | 'sentence']> = {
  ArrowRight: [1, 'word'],
  ArrowLeft: [-1, 'word'],
  ArrowDown: [1, 'sentence'],
  ArrowUp: [-1, 'sentence'],
};

/** Gives the selection that a key leads to, if it is one that selects. */
function cursorAfter(
  chord: string,
  { key, shiftKey, altKey }: KeyboardEvent,
  from: Cursor | undefined,
  texts: MarkableText[],
): Cursor | undefined {
  const [by, step] = STEPS[key] ?? [];
  const toText = { ']': 1, '[': -1 }[chord] as 1 | -1 | undefined;
  // Until something is selected, up and down move among the questions.
  if (!from)
    return step === 'word' || toText ? firstWordOf(texts, placeOfAnswer(texts)) : undefined;
  if (toText) return inNeighbouringText(texts, from, toText);
  if (!by || !step) return undefined;
  const unit = altKey ? 'grapheme' : step;
  if (shiftKey) return { ...extended(texts, from, by, unit), edited: from.edited };
  return moved(texts, from, by, unit);
}

function Selection({ complaint }: { complaint?: string }): ReactElement {
  const { texts, cursor } = useSpanMarking();
  const byMouse = useSelectedText();
  const markable = cursor && texts[cursor.at];
  const words = byMouse || markable?.text.slice(cursor?.start, cursor?.end);
  const where = byMouse
    ? 'Pick its label, or press B first.'
    : markable && describePlace(markable.place);
  return (
    <p className={complaint ? 'warning' : 'muted'} role="status">
      {complaint ??
        (words && (
          <>
            Selected “<bdi>{shorten(words, 60)}</bdi>”{byMouse ? '. ' : ' in '}
            {where}
          </>
        ))}
    </p>
  );
}

const KEYS: OwnKeys = {
  title: 'Marking spans',
  keys: [
    { keys: '← →', label: 'Select a word' },
    { keys: 'Shift+→', label: 'Extend the selection' },
    { keys: '/', label: 'Select the words that you type' },
    { keys: '1 to 9', label: 'Label the selection' },
    { keys: '0', label: 'Nothing to mark' },
  ],
};

export function SpanQuestion(props: ControlProps): ReactElement {
  const { question, answers } = props;
  const { id, options: labels = [] } = question;
  useOwnKeys(KEYS);
  const { texts, cursor, setCursor } = useSpanMarking();
  const [complaint, setComplaint] = useState<string>();
  const [isFinding, setFinding] = useState(false);
  const spans = asList(answers.answerTo(id)) as Span[];
  const edited = spans.find(
    (each) => cursor?.edited && nameOfSpan(each) === nameOfSpan(cursor.edited),
  );

  const select = (next: Cursor | undefined): void => {
    setComplaint(undefined);
    setCursor(next);
    if (next) document.getSelection()?.removeAllRanges();
  };
  const change = (old: Span | undefined, replacement?: Span): void => {
    const names = [old, replacement].map((each) => each && nameOfSpan(each));
    const at = spans.findIndex((each) => names.includes(nameOfSpan(each)));
    const changed = spans
      .filter((each) => !names.includes(nameOfSpan(each)))
      .toSpliced(at === -1 ? spans.length : at, 0, ...(replacement ? [replacement] : []));
    // Removing the last one does not say that there is nothing to mark.
    answers.give(id, changed.length > 0 ? changed : null);
  };
  const mark = (markable: MarkableText, selected: Cursor, label: string): void => {
    const old = selected === cursor ? edited : undefined;
    const marked = spanAt(markable, selected, { label, note: old?.note ?? '' });
    const span = spans.find((each) => nameOfSpan(each) === nameOfSpan(marked)) ?? marked;
    change(old, span);
    select({ ...selected, edited: span });
  };
  const giveLabel = (label: string): void => {
    const [selected = cursor, another] = selectedByMouse(texts);
    const markable = selected && selected.start < selected.end && texts[selected.at];
    if (another) setComplaint('A span lies within one text. Select less.');
    else if (markable) mark(markable, selected, label);
    else setComplaint("Select some of the record's text first.");
  };
  const onKey = (chord: string, event: KeyboardEvent): boolean => {
    if (event.target instanceof HTMLInputElement) return false;
    const next = cursorAfter(chord, event, selectedByMouse(texts)[0] ?? cursor, texts);
    const note = event.currentTarget.querySelector<HTMLElement>('[aria-current=true] input');
    const actions: Record<string, (() => void) | undefined> = {
      '/': () => setFinding(true),
      n: note ? () => note.focus() : undefined,
      Escape: cursor && (() => select(undefined)),
      // One key never removes every span.
      Backspace: spans.length > 0 ? () => edited && change(edited) : undefined,
    };
    const action = next ? () => select(next) : actions[chord];
    action?.();
    return action !== undefined;
  };

  const options = optionsOf(props, (label) => ({
    before: <span className={`swatch ${colourOf(String(label), labels)}`} />,
    pick() {
      giveLabel(String(label));
      return false;
    },
  }));
  const stage = edited ? 'editing' : cursor && 'selecting';
  return (
    <QuestionFrame
      {...props}
      options={spans.length > 0 ? options : withNone(options, 'Nothing to mark', props)}
      hint={HINTS[stage ?? 'idle']}
      onKey={onKey}
      onLeave={() => select(undefined)}
    >
      {isFinding && <FindWords onDone={() => setFinding(false)} />}
      <Selection complaint={complaint} />
      <SpanList
        spans={spans}
        labels={labels}
        current={edited}
        onPick={(span) => {
          const selected = selectionOf(span, texts);
          select(selected && { ...selected, edited: span });
        }}
        onChange={change}
      />
    </QuestionFrame>
  );
}

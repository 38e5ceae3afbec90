// One question: its label, its options, and the keys that work alike in all of them.
import { type KeyboardEvent, type ReactElement, type ReactNode, useId } from 'react';
import { chordOf } from '../../app/commands/chord.ts';
import { isReplayingKey } from '../../app/commands/key-buffer.ts';
import { RemoveButton } from '../../ui/Button.tsx';
import { IS_MAC } from '../../ui/Keys.tsx';
import type { ControlProps } from './answers.ts';
import { isDigit } from './digits.ts';
import {
  focusQuestionOf,
  leaveQuestions,
  moveAmongOptions,
  moveAmongQuestions,
} from './question-focus.ts';

export interface Option {
  label: string;
  digit?: string;
  isPicked?: boolean;
  /** These stand before the label, and after it. */
  before?: ReactNode;
  after?: ReactNode;
  /** Tells whether the question is then answered in full, so that a key moves on. */
  pick(): boolean;
}

interface QuestionFrameProps extends ControlProps {
  options?: Option[];
  /** Says how to answer, while the question has the focus. */
  hint?: string;
  /** Takes a key before the frame does, and tells whether it has. */
  onKey?(chord: string, event: KeyboardEvent): boolean;
  onLeave?(): void;
  children?: ReactNode;
}

function pickByKey(option: Option | undefined): void {
  if (option?.pick()) moveAmongQuestions(1);
}

function OptionButton({ option }: { option: Option }): ReactElement {
  const { label, digit, isPicked, before, after } = option;
  return (
    <button
      type="button"
      className="option"
      tabIndex={-1}
      aria-pressed={isPicked}
      aria-keyshortcuts={digit}
      // The press must not take a selected text away before the click.
      onMouseDown={(event) => {
        event.preventDefault();
        focusQuestionOf(event.currentTarget);
      }}
      onClick={({ detail }) => {
        const isByKey = detail === 0;
        if (isByKey) pickByKey(option);
        else option.pick();
      }}
    >
      {digit !== undefined && digit !== label && <kbd aria-hidden>{digit}</kbd>}
      {before}
      <bdi>{label}</bdi>
      {after}
    </button>
  );
}

type FrameEvent = KeyboardEvent<HTMLFieldSetElement>;

function actionFor(
  chord: string,
  { target, currentTarget: frame }: FrameEvent,
  { question, answers, options = [] }: QuestionFrameProps,
): (() => void) | undefined {
  // A digit that picks nothing must not reach the flags either.
  if (isDigit(chord)) return () => pickByKey(options.find(({ digit }) => digit === chord));
  if (target instanceof HTMLButtonElement && (chord === 'Enter' || chord === ' '))
    return isReplayingKey() ? () => target.click() : undefined;
  const takeBack = (): void => {
    if (answers.answerTo(question.id) !== undefined) answers.give(question.id, null);
  };
  const actions: Record<string, () => void> = {
    Enter: () => moveAmongQuestions(1),
    ArrowDown: () => moveAmongQuestions(1),
    ArrowUp: () => moveAmongQuestions(-1),
    ArrowRight: () => moveAmongOptions(frame, 1),
    ArrowLeft: () => moveAmongOptions(frame, -1),
    Backspace: takeBack,
    Escape: leaveQuestions,
  };
  return actions[chord];
}

export function QuestionFrame(props: QuestionFrameProps): ReactElement {
  const { question, answers, remarks, options, hint, onKey, onLeave, children } = props;
  const { id, label, help, required } = question;
  const labelId = useId();
  const onKeyDown = (event: FrameEvent): void => {
    if (event.nativeEvent.isComposing) return;
    const chord = chordOf(event, IS_MAC) ?? '';
    const isTyping = event.target instanceof Element && event.target.matches('input, textarea');
    // A key that is held down must not answer one question after another.
    const isHeld = event.repeat && !isTyping && !/^(Arrow|Tab)/.test(event.key);
    const isTaken = isHeld || onKey?.(chord, event);
    const action = isTaken || isTyping ? undefined : actionFor(chord, event, props);
    if (isTaken || action) event.preventDefault();
    action?.();
  };
  return (
    <fieldset
      className="question"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the question takes the digits and the arrows
      tabIndex={0}
      aria-labelledby={labelId}
      data-question={id}
      onKeyDownCapture={onKeyDown}
      onBlur={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget) || onLeave?.()
      }
    >
      <div className="row question-title">
        <span id={labelId}>
          <strong dir="auto">{label}</strong>
          {required && <span className="muted"> Required</span>}
        </span>
        {answers.answerTo(id) !== undefined && (
          <RemoveButton
            className="push"
            tabIndex={-1}
            label={`Take back the answer to ${label}`}
            onClick={({ currentTarget }) => {
              focusQuestionOf(currentTarget);
              answers.give(id, null);
            }}
          />
        )}
      </div>
      {help && (
        <p className="muted" dir="auto">
          {help}
        </p>
      )}
      {options && (
        <div className="options">
          {options.map((option, index) => (
            <OptionButton key={index} option={option} />
          ))}
        </div>
      )}
      {children}
      {hint && <p className="muted question-hint">{hint}</p>}
      {remarks}
    </fieldset>
  );
}

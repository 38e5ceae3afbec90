import { type KeyboardEvent, type ReactElement, useRef } from 'react';
import { asText } from '#shared/json/value.ts';
import type { ControlProps } from './answers.ts';
import { QuestionFrame } from './QuestionFrame.tsx';
import { leaveQuestions, moveAmongQuestions } from './question-focus.ts';

/** An arrow leaves the box only once the caret can go no further that way. */
function stepOutOf(box: HTMLTextAreaElement, { key, shiftKey }: KeyboardEvent): 1 | -1 | undefined {
  if (shiftKey) return undefined;
  if (key === 'Enter' || (key === 'ArrowDown' && box.selectionStart === box.value.length)) return 1;
  return key === 'ArrowUp' && box.selectionEnd === 0 ? -1 : undefined;
}

export function TextQuestion(props: ControlProps): ReactElement {
  const { id, label } = props.question;
  const { typed, answerTo } = props.answers;
  const input = useRef<HTMLTextAreaElement>(null);
  const onKey = (chord: string, event: KeyboardEvent): boolean => {
    const box = input.current;
    if (event.target !== box) {
      if (chord === 'Enter') box?.focus();
      return chord === 'Enter';
    }
    const step = stepOutOf(box, event);
    if (step) {
      typed.save(id);
      moveAmongQuestions(step);
    } else if (chord === 'Escape') leaveQuestions();
    return step !== undefined || chord === 'Escape';
  };
  return (
    <QuestionFrame {...props} onKey={onKey} hint="Enter moves on, and Shift+Enter begins a line.">
      <textarea
        ref={input}
        dir="auto"
        aria-label={label}
        value={typed.textOf(id) ?? asText(answerTo(id))}
        onChange={(event) => typed.type(id, event.target.value)}
      />
    </QuestionFrame>
  );
}

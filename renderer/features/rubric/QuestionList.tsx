// The controls of a rubric's questions, in the review panel and in the builder's preview.
import { type OwnKeys, useOwnKeys } from '../../app/commands/own-keys.ts';
import './rubric.css';
import type { KeyboardEvent, ReactElement, ReactNode } from 'react';
import type { QuestionType } from '#shared/rubrics/question-type.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import type { Question } from '#shared/rubrics/rubric.ts';
import { chordOf } from '../../app/commands/chord.ts';
import { IS_MAC } from '../../ui/Keys.tsx';
import type { Answers, ControlProps } from './answers.ts';
import { isDigit } from './digits.ts';
import { OrderQuestion } from './OrderQuestion.tsx';
import { OneQuestion, SeveralQuestion } from './PickQuestions.tsx';
import { leaveQuestions, moveAmongQuestions } from './question-focus.ts';
import { SpanQuestion } from './spans/SpanQuestion.tsx';
import { TextQuestion } from './TextQuestion.tsx';

const CONTROLS: Record<QuestionType['control'], (props: ControlProps) => ReactElement> = {
  one: OneQuestion,
  several: SeveralQuestion,
  text: TextQuestion,
  order: OrderQuestion,
  spans: SpanQuestion,
};

const KEYS: OwnKeys = {
  title: 'In a question',
  keys: [
    { keys: '1 to 9', label: 'Pick an option' },
    { keys: '↑ ↓', label: 'Previous or next question' },
    { keys: 'Enter', label: 'Go on' },
    { keys: 'Backspace', label: 'Take the answer back' },
    { keys: 'Escape', label: 'Leave the questions' },
  ],
};

function onKeyAtEnd(event: KeyboardEvent): void {
  const chord = chordOf(event, IS_MAC) ?? '';
  if (chord === 'ArrowUp') moveAmongQuestions(-1);
  else if (chord === 'Escape') leaveQuestions();
  else if (!isDigit(chord)) return;
  event.preventDefault();
}

interface QuestionListProps {
  questions: Question[];
  answers: Answers;
  remarksOn?(id: string): ReactNode;
}

export function QuestionList({ questions, answers, remarksOn }: QuestionListProps): ReactElement {
  useOwnKeys(KEYS);
  const open = questions.filter(({ id }) => answers.answerTo(id) === undefined).length;
  return (
    <div className="questions">
      {questions.map((question) => {
        const Control = CONTROLS[typeOf(question).control];
        const remarks = remarksOn?.(question.id);
        return <Control key={question.id} {...{ question, answers, remarks }} />;
      })}
      <p className="muted questions-end" tabIndex={-1} onKeyDownCapture={onKeyAtEnd}>
        {open === 0 ? 'All are answered.' : `${open} of ${questions.length} unanswered.`}
        <span className="question-hint"> Give a verdict, or Esc for the flags.</span>
      </p>
    </div>
  );
}

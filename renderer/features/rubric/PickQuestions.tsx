// The questions that are answered by picking one option, or several.
import type { ReactElement } from 'react';
import { asList, type Json } from '#shared/json/value.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import type { ControlProps } from './answers.ts';
import { digitsFor } from './digits.ts';
import { type Option, QuestionFrame } from './QuestionFrame.tsx';

/** `behaviourOf` says what an option with this value does. */
export function optionsOf(
  { question }: ControlProps,
  behaviourOf: (value: Json, index: number) => Omit<Option, 'label' | 'digit'>,
): Option[] {
  const choices = typeOf(question).choices?.(question) ?? [];
  const digits = digitsFor(choices.map(({ label }) => label));
  return choices.map(({ value, label }, index) => ({
    label,
    digit: digits[index],
    ...behaviourOf(value, index),
  }));
}

/** Adds the option that answers with the empty list. It has the digit 0, unless that is taken. */
export function withNone(
  options: Option[],
  label: string,
  { question, answers }: ControlProps,
): Option[] {
  const answer = answers.answerTo(question.id);
  const none: Option = {
    label,
    digit: options.some(({ digit }) => digit === '0') ? undefined : '0',
    isPicked: Array.isArray(answer) && answer.length === 0,
    pick() {
      answers.give(question.id, []);
      return true;
    },
  };
  return [...options, none];
}

export function OneQuestion(props: ControlProps): ReactElement {
  const { question, answers } = props;
  const options = optionsOf(props, (value) => ({
    isPicked: value === answers.answerTo(question.id),
    pick() {
      answers.give(question.id, value);
      return true;
    },
  }));
  return <QuestionFrame {...props} options={options} />;
}

export function SeveralQuestion(props: ControlProps): ReactElement {
  const { question, answers } = props;
  const picked = asList(answers.answerTo(question.id));
  const options = optionsOf(props, (value) => ({
    isPicked: picked.includes(value),
    pick() {
      const others = picked.filter((each) => each !== value);
      const changed = picked.includes(value) ? others : [...others, value];
      // Unticking the last one does not say that none applies.
      answers.give(question.id, changed.length > 0 ? changed : null);
      return false;
    },
  }));
  return (
    <QuestionFrame
      {...props}
      options={withNone(options, 'None', props)}
      hint="Pick all that apply. Enter moves on."
    />
  );
}

import { z } from 'zod';
import { optionNamed } from '../options.ts';
import type { QuestionType } from '../question-type.ts';
import type { Question } from '../rubric.ts';

const stepsOf = ({ min = 0, max = 0 }: Question): number[] =>
  Array.from({ length: max - min + 1 }, (_, index) => min + index);

export const rating: QuestionType<number> = {
  name: 'rating',
  label: 'Rating',
  settings: ['min', 'max'],
  control: 'one',
  stored: z.int(),
  choices: (question) => stepsOf(question).map((value) => ({ value, label: String(value) })),
  read(given, question) {
    const step = optionNamed(given, stepsOf(question).map(String));
    return step === undefined ? undefined : Number(step);
  },
  allowed: ({ min, max }) => `a whole number from ${min} to ${max}`,
  // A 4 out of 5 is no 4 out of 10.
  scale: ({ min, max }) => `from ${min} to ${max}`,
  terms: (value) => [String(value)],
  describe: String,
  comparison: 'ordinal',
};

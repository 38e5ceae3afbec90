import { z } from 'zod';
import { optionNamed } from '../options.ts';
import type { QuestionType } from '../question-type.ts';

const YES = ['yes', 'y', 'true', '1'];
const NO = ['no', 'n', 'false', '0'];

const wordFor = (value: boolean): string => (value ? 'yes' : 'no');

export const yesNo: QuestionType<boolean> = {
  name: 'yes-no',
  label: 'Yes or no',
  settings: [],
  control: 'one',
  stored: z.boolean(),
  choices: () => [true, false].map((value) => ({ value, label: wordFor(value) })),
  read(given) {
    const word = optionNamed(given, [...YES, ...NO]);
    return word === undefined ? undefined : YES.includes(word);
  },
  allowed: () => 'yes or no',
  terms: (value) => [wordFor(value)],
  describe: wordFor,
  comparison: 'nominal',
};

import { z } from 'zod';
import { listedOptions, optionChoices, optionNamed } from '../options.ts';
import type { QuestionType } from '../question-type.ts';

export const choice: QuestionType<string> = {
  name: 'choice',
  label: 'Choice',
  settings: ['options'],
  control: 'one',
  stored: z.string(),
  choices: optionChoices,
  read: (given, { options }) => optionNamed(given, options),
  allowed: ({ options }) => listedOptions(options, 'or'),
  terms: (value) => [value],
  describe: (value) => value,
  comparison: 'nominal',
};

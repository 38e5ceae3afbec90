import { z } from 'zod';
import { formatNumber } from '../../wording.ts';
import type { QuestionType } from '../question-type.ts';

const MAX_LENGTH = 20_000;

export const text: QuestionType<string> = {
  name: 'text',
  label: 'Text',
  settings: [],
  control: 'text',
  stored: z.string(),
  read(given) {
    const written = typeof given === 'object' ? '' : String(given).trim().toWellFormed();
    return written !== '' && written.length <= MAX_LENGTH ? written : undefined;
  },
  allowed: () => `a text of at most ${formatNumber(MAX_LENGTH)} characters`,
  terms: (value) => [value],
  describe: (value) => value,
  // Two people hardly ever write the same, and a majority would lose what both wrote.
  combine: (answers) => [...new Set(answers.map(({ value }) => value))].join('\n\n'),
};

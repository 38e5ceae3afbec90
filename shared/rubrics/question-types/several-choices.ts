import { z } from 'zod';
import { type Json, parseIfValid } from '../../json/value.ts';
import { listedOptions, optionChoices, optionNamed } from '../options.ts';
import type { QuestionType } from '../question-type.ts';

const NONE = 'none';

/** An option may have a comma in it, so the rarer separators are tried first. */
function itemsIn(given: Json, options: string[] | undefined): Json[] {
  if (Array.isArray(given)) return given;
  if (typeof given !== 'string' || optionNamed(given, options) !== undefined) return [given];
  if (given.trim().toLowerCase() === NONE) return [];
  const parsed = parseIfValid(given);
  if (Array.isArray(parsed)) return parsed;
  const separator = /[;|\n]/.test(given) ? /[;|\n]/ : ',';
  return given.split(separator).filter((item) => item.trim() !== '');
}

/** The empty list says that none of the options applies, which is an answer too. */
export const severalChoices: QuestionType<string[]> = {
  name: 'several-choices',
  label: 'Several choices',
  settings: ['options'],
  control: 'several',
  stored: z.array(z.string()),
  choices: optionChoices,
  read(given, { options }) {
    const named = itemsIn(given, options).map((item) => optionNamed(item, options));
    // One order lets two answers be compared, also after the rubric's options have moved.
    return named.every((each) => each !== undefined) ? [...new Set(named)].sort() : undefined;
  },
  allowed: ({ options }) =>
    `any of ${listedOptions(options, 'and')} with commas between them, or ${NONE}`,
  terms: (value) => value,
  describe: (value) => value.join('; ') || NONE,
  comparison: 'nominal',
};

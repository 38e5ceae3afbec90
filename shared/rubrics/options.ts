// Finds an option as people type it, and as tables hold it.
import type { Json } from '../json/value.ts';
import { listOf, quote } from '../wording.ts';
import type { Pickable } from './question-type.ts';
import type { Question } from './rubric.ts';

/** A spreadsheet or a data frame may write the option 2 as `2.0` or `2,0`. */
export const foldedOption = (text: string): string =>
  text
    .trim()
    .normalize()
    .toLowerCase()
    .replace(/^(-?\d+)[.,]0+$/, '$1');

export function optionNamed(given: Json, options: readonly string[] = []): string | undefined {
  if (typeof given === 'object') return undefined;
  const wanted = foldedOption(String(given));
  return options.find((option) => foldedOption(option) === wanted);
}

export const optionChoices = ({ options = [] }: Question): Pickable[] =>
  options.map((option) => ({ value: option, label: option }));

export const listedOptions = (options: readonly string[] = [], conjunction: 'and' | 'or'): string =>
  listOf(options.map(quote), conjunction);

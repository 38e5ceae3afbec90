import type { QuestionType } from '../question-type.ts';
import { choice } from './choice.ts';
import { ranking } from './ranking.ts';
import { rating } from './rating.ts';
import { severalChoices } from './several-choices.ts';
import { span } from './span.ts';
import { text } from './text.ts';
import { yesNo } from './yes-no.ts';

/** The builder offers them in this order. */
export const QUESTION_TYPES: QuestionType[] = [
  choice,
  severalChoices,
  rating,
  yesNo,
  text,
  ranking,
  span,
];

/** A rubric and an entry are both checked on their way in, so neither names any other type. */
export function typeOf({ type }: { type: string }): QuestionType {
  const found = QUESTION_TYPES.find(({ name }) => name === type);
  if (!found) throw new Error(`There is no question type "${type}".`);
  return found;
}

// A correction is the text that a reviewer says an answer should have had. It lies beside the record.
import { answerAt, type Conversation, type Part, type Turn } from './conversation.ts';

export interface Correction {
  text: string;
  reviewer: string;
}

/** A match in a correction has this pointer, since that text has no place in the record. */
export const CORRECTION_POINTER = '/the correction';

/** Gives the turn whose text a correction replaces. In a pair, that is the chosen side's last answer. */
export function correctableTurn({ turns, pair, answers }: Conversation): Turn | undefined {
  const place = answerAt(turns);
  return answers || place < (pair?.chosenAt ?? 0) ? undefined : turns[place];
}

/** A correction stands where the model's text began. In a turn that had none, it goes before the calls. */
export function partsAroundText({ parts }: Turn): { before: Part[]; after: Part[] } {
  const firstText = parts.findIndex(({ type }) => type === 'text');
  const firstCall = parts.findIndex(({ type }) => type === 'call');
  const place = [firstText, firstCall].find((at) => at !== -1) ?? parts.length;
  const after = parts.slice(place).filter(({ type }) => type !== 'text');
  return { before: parts.slice(0, place), after };
}

/** A text box knows only one sort of line ending, so that alone is no change. */
export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

export const isSameText = (one: string, other: string): boolean =>
  withPlainLineEnds(one) === withPlainLineEnds(other);

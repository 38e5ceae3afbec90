// A conversation as a reviewer has corrected it.
import { type Conversation, type Part, partsOf, type Turn } from '#shared/conversation.ts';
import { CORRECTION_POINTER, correctableTurn, partsAroundText } from '#shared/corrections.ts';
import type { PlacedText } from './sides.ts';

function withText(turn: Turn, text: string): Turn {
  const { before, after } = partsAroundText(turn);
  const written: Part[] = text === '' ? [] : [{ type: 'text', pointer: CORRECTION_POINTER, text }];
  return { ...turn, parts: [...before, ...written, ...after], isCorrected: true };
}

export function withCorrection(conversation: Conversation, text?: string): Conversation {
  const answer = correctableTurn(conversation);
  if (text === undefined || !answer) return conversation;
  const { turns, label, otherKeys } = conversation;
  return {
    ...conversation,
    turns: turns.map((turn) => (turn === answer ? withText(turn, text) : turn)),
    // What the row says of the model's answer is not said of the correction.
    label: undefined,
    cutOff: undefined,
    otherKeys: label ? [...otherKeys, label] : otherKeys,
  };
}

export const isCorrected = ({ turns }: Conversation): boolean =>
  turns.some((turn) => turn.isCorrected);

/** Gives the model's texts that a correction takes the place of. */
export function replacedTextsOf(conversation: Conversation): PlacedText[] {
  const answer = correctableTurn(conversation);
  return answer ? partsOf([answer], 'text') : [];
}

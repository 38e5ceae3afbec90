// Finds the prompt that the two sides of a pair answer.
import type { Turn } from '#shared/conversation.ts';
import { wordsOf } from '../words.ts';
import type { ReadRow } from './shape.ts';

const wordsIn = (turn: Turn): string => wordsOf([turn], (source) => source).trim();

export function isSameTurn(one: Turn, other: Turn | undefined): boolean {
  return other !== undefined && one.role === other.role && wordsIn(one) === wordsIn(other);
}

/** The turns that both sides begin with are the prompt. Each side keeps at least its last turn. */
export function countShared(chosen: Turn[], rejected: Turn[]): number {
  const most = Math.max(0, Math.min(chosen.length, rejected.length) - 1);
  const differsAt = chosen.findIndex((turn, index) => !isSameTurn(turn, rejected[index]));
  return differsAt === -1 ? most : Math.min(differsAt, most);
}

export function asPair(
  prompt: Turn[],
  chosen: Turn[],
  rejected: Turn[],
): Pick<ReadRow, 'turns' | 'pair'> {
  return { turns: [...prompt, ...chosen], pair: { chosenAt: prompt.length, rejected } };
}

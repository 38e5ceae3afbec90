// The masks that reviewers set, which lie over those of the row itself.
import { hash } from 'node:crypto';
import type { Conversation, Turn } from '#shared/conversation.ts';
import type { Masks } from '#shared/review.ts';
import { looksLikeMask } from './masks.ts';
import { wordsOf } from './words.ts';

/**
 * Names each assistant turn by its words, and by how many before it have the same. A mask thus stays
 * on its turn in another shape, and under another prompt.
 */
export function maskNamesOf(turns: Turn[]): (string | undefined)[] {
  const counts = new Map<string, number>();
  return turns.map((turn) => {
    if (turn.role !== 'assistant') return undefined;
    const words = wordsOf([turn], () => '').replace(/\s+/g, '');
    const digest = hash('sha256', words, 'base64url').slice(0, 16);
    const repeat = counts.get(digest) ?? 0;
    counts.set(digest, repeat + 1);
    return `${digest} ${repeat}`;
  });
}

export function withMasks(conversation: Conversation, masks: Masks | undefined): Conversation {
  if (!masks) return conversation;
  const names = maskNamesOf(conversation.turns);
  const turns = conversation.turns.map((turn, index): Turn => {
    const isMasked = masks[names[index] ?? ''];
    const mask = isMasked ? 'masked' : 'none';
    if (isMasked === undefined || mask === turn.mask) return turn;
    // The reviewer's word takes the place of a mask that was not understood.
    const otherKeys = turn.otherKeys.filter((key) => !looksLikeMask(key));
    return { ...turn, mask, isMaskChanged: true, otherKeys };
  });
  return { ...conversation, turns };
}

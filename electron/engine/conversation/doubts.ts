// Why a conversation cannot be taught as a good example, in whichever format of turns.
import { type Conversation, partsOf } from '#shared/conversation.ts';
import type { Reason } from '#shared/training.ts';
import { allTurnsOf } from './sides.ts';

export const MARKED_BAD: Reason = {
  code: 'marked-bad',
  text: 'its own label calls it undesirable, which makes it a negative in the format "unpaired"',
};
export const UNCLEAR_LABEL: Reason = {
  code: 'unclear-label',
  text: 'Winnow cannot tell whether its own label calls it good',
};
const UNCLEAR_MASK: Reason = {
  code: 'unclear-mask',
  text: 'it has a mask that Winnow does not understand',
};
const UNKNOWN_PART: Reason = {
  code: 'unknown-part',
  text: 'it has a part that Winnow does not know',
};
const ALL_MASKED: Reason = { code: 'all-masked', text: 'each of its answers is masked' };

export function doubtAboutTurns(conversation: Conversation): Reason | undefined {
  const turns = allTurnsOf(conversation);
  if (turns.some(({ mask }) => mask === 'unclear')) return UNCLEAR_MASK;
  if (partsOf(turns, 'unknown').length > 0) return UNKNOWN_PART;
  const isTaught = turns.some(({ role, mask }) => role === 'assistant' && mask === 'none');
  return isTaught ? undefined : ALL_MASKED;
}

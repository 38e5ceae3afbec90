// What some conversations have, and some formats cannot hold.
import { type Conversation, partsOf, type Turn } from '#shared/conversation.ts';
import type { Reason } from '#shared/training.ts';
import { doubtAboutTurns } from '../../conversation/doubts.ts';
import { allTurnsOf, sidesOf } from '../../conversation/sides.ts';

const HAS = {
  reasoning: 'reasoning',
  'other-media': 'sound, video or an attached file',
  'picture-place': 'a picture outside the questions that lead to its answer',
  'part-order': 'a turn whose reasoning, text and calls come in an unusual order',
  'other-key': 'a key on a turn that Winnow does not understand',
  'masked-answer': 'a mask on the answer itself',
  'more-given': 'documents, template arguments, settings or tools that are no functions',
  'unmatched-call': 'a call without its result, or a result without its call',
  'several-answers': 'several answers to one prompt',
  'long-side': 'a side of several turns',
  'own-mask': "a mask that a reviewer set, and that is not in the row's own text",
  correction: "a reviewer's correction, which is not in the row's own text",
};

export function cannotHold(what: keyof typeof HAS): Reason {
  return { code: `has-${what}`, text: `the format cannot hold ${HAS[what]}` };
}

export const isCannotHold = (code: string): boolean => code.startsWith('has-');

/** A message has its reasoning first, then its content, and its calls last. */
const PLACES = { reasoning: 0, text: 1, result: 1, media: 1, unknown: 1, call: 2 };
const MESSAGE_KEYS = [
  'role',
  'content',
  'name',
  'weight',
  'tool_calls',
  'tool_call_id',
  'reasoning_content',
];

function isInOrder({ role, parts }: Turn): boolean {
  const places = parts.map(({ type }) => PLACES[type]);
  if (role !== 'assistant') return places.every((place) => place === PLACES.text);
  return places.every((place, index) => place >= (places[index - 1] ?? 0));
}

function hasClashingKeys({ otherKeys }: Turn): boolean {
  const keys = otherKeys.filter(({ isBookkeeping }) => !isBookkeeping).map(({ key }) => key);
  return new Set([...MESSAGE_KEYS, ...keys]).size < MESSAGE_KEYS.length + keys.length;
}

/** Says why no list of messages can hold the conversation. */
export function reasonAgainstMessages(conversation: Conversation): Reason | undefined {
  if (conversation.answers) return cannotHold('several-answers');
  const doubt = doubtAboutTurns(conversation);
  if (doubt) return doubt;
  const turns = allTurnsOf(conversation);
  const media = partsOf(turns, 'media');
  if (media.some(({ medium }) => medium !== 'image')) return cannotHold('other-media');
  const asking = sidesOf(conversation).prompt.filter(
    ({ role }) => role === 'user' || role === 'tool',
  );
  if (partsOf(asking, 'media').length < media.length) return cannotHold('picture-place');
  if (!turns.every(isInOrder)) return cannotHold('part-order');
  return turns.some(hasClashingKeys) ? cannotHold('other-key') : undefined;
}

/** A row that says of one answer how good it is needs that answer to be trained on. */
export function reasonAgainstJudging(conversation: Conversation): Reason | undefined {
  const { answer, rejected } = sidesOf(conversation);
  const isMasked = [...answer, ...rejected].some(({ mask }) => mask === 'masked');
  return isMasked ? cannotHold('masked-answer') : undefined;
}

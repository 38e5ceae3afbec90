import type { Turn } from '#shared/conversation.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { type ExportFormat, those } from './format.ts';
import { reasonAgainstMessages } from './limits.ts';
import { BESIDE_TURNS, besideTurns, isTrained, messagesOf, trlCaveats } from './trl.ts';

const isMasked = ({ mask }: Turn): boolean => mask === 'masked';

/** Finds the last stretch of answers that has no masked one among them. */
function lastUnmaskedStretch(turns: Turn[]): { start: number; end: number } {
  const end = turns.findLastIndex(isTrained) + 1;
  const afterMask = turns.slice(0, end).findLastIndex(isMasked) + 1;
  return { start: turns.findIndex((turn, at) => at >= afterMask && isTrained(turn)), end };
}

/** TRL ignores `weight`. It prefers these two columns to `messages`, and learns nothing from a prompt. */
function forTrl(turns: Turn[]): JsonObject {
  const { start, end } = lastUnmaskedStretch(turns);
  return {
    prompt: messagesOf(turns.slice(0, start)),
    completion: messagesOf(turns.slice(start, end)),
  };
}

export const messages: ExportFormat = {
  id: 'messages',
  label: 'Messages',
  help: 'Each row has the prompt and the accepted answer as one conversation.',
  takes: 'accepted',
  columns: { messages: 'messages' },
  optionalColumns: { prompt: 'messages', completion: 'messages', ...BESIDE_TURNS },
  body({ conversation, columns }) {
    const { turns } = conversation;
    return {
      messages: messagesOf(turns),
      ...((columns.prompt || turns.some(isMasked)) && forTrl(turns)),
      ...besideTurns(conversation),
    };
  },
  reasonAgainst: reasonAgainstMessages,
  caveatsForRow(conversation) {
    const { turns } = conversation;
    const caveats = those([
      [
        turns.some(isMasked),
        'a turn is masked with "weight": 0, which TRL ignores. Every row therefore has "prompt" and "completion" too, which TRL reads in place of "messages", and no completion holds a masked turn',
      ],
      [
        turns.findIndex(isTrained) < lastUnmaskedStretch(turns).start,
        'an answer stands before a masked one, and so in the prompt, where TRL does not train on it',
      ],
    ]);
    return [...caveats, ...trlCaveats(conversation)];
  },
  advice:
    "Give TRL `assistant_only_loss=True`, or it trains on the users' turns and the tools' results too.",
};

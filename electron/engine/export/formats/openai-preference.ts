import { allTurnsOf, sidesOf } from '../../conversation/sides.ts';
import { type ExportFormat, those } from './format.ts';
import { cannotHold, reasonAgainstJudging } from './limits.ts';
import {
  openaiCaveats,
  openaiMessagesOf,
  reasonAgainstOpenai,
  settingsOf,
  tooFewRows,
} from './openai-rows.ts';

export const openaiPreference: ExportFormat = {
  id: 'openai-preference',
  label: 'OpenAI preference',
  help: 'Each row has a preferred and a non-preferred answer to the same prompt, and no other key.',
  takes: 'pairs',
  isBare: true,
  columns: { input: 'input', preferred_output: 'messages', non_preferred_output: 'messages' },
  body({ conversation }) {
    const { prompt, answer, rejected } = sidesOf(conversation);
    // All are written together, so that no two calls get one number.
    const messages = openaiMessagesOf([...prompt, ...answer, ...rejected]);
    return {
      input: { messages: messages.slice(0, -2), ...settingsOf(conversation) },
      preferred_output: messages.slice(-2, -1),
      non_preferred_output: messages.slice(-1),
    };
  },
  reasonAgainst(conversation) {
    if (conversation.answers) return cannotHold('several-answers');
    const { prompt, answer, rejected } = sidesOf(conversation);
    if (answer.length > 1 || rejected.length > 1) return cannotHold('long-side');
    return (
      reasonAgainstOpenai(conversation, [...prompt, ...answer]) ??
      reasonAgainstJudging(conversation)
    );
  },
  caveatsForRow: (conversation) => [
    ...those([
      [
        sidesOf(conversation).prompt.some(({ role }) => role === 'assistant'),
        'the prompt has earlier turns, and OpenAI trains only on pairs of one turn',
      ],
    ]),
    ...openaiCaveats(allTurnsOf(conversation)),
  ],
  caveatsForSplits: tooFewRows,
};

import { sidesOf } from '../../conversation/sides.ts';
import { type ExportFormat, those } from './format.ts';
import { reasonAgainstJudging, reasonAgainstMessages } from './limits.ts';
import { BESIDE_TURNS, besideTurns, messagesOf, trlCaveats } from './trl.ts';

export const preference: ExportFormat = {
  id: 'preference',
  label: 'Preference pairs',
  help: 'Each row has an accepted and a rejected answer to the same prompt.',
  takes: 'pairs',
  columns: { prompt: 'messages', chosen: 'messages', rejected: 'messages' },
  optionalColumns: BESIDE_TURNS,
  body({ conversation }) {
    const { prompt, answer, rejected } = sidesOf(conversation);
    return {
      prompt: messagesOf(prompt),
      chosen: messagesOf(answer),
      rejected: messagesOf(rejected),
      ...besideTurns(conversation),
    };
  },
  reasonAgainst: (conversation) =>
    reasonAgainstMessages(conversation) ?? reasonAgainstJudging(conversation),
  caveatsForRow(conversation) {
    const { answer, rejected } = sidesOf(conversation);
    const hasResults = [...answer, ...rejected].some(({ role }) => role === 'tool');
    return [
      ...those([[hasResults, "a side holds a tool's result, which TRL weighs as part of it"]]),
      ...trlCaveats(conversation),
    ];
  },
};

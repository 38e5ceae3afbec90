import { type ExportFormat, those } from './format.ts';
import { reasonAgainstMessages } from './limits.ts';
import { aroundAnswer, BESIDE_TURNS, isTrained, ONLY_THE_COMPLETION, trlCaveats } from './trl.ts';

export const promptCompletion: ExportFormat = {
  id: 'prompt-completion',
  label: 'Prompt and completion',
  help: 'Each row has the prompt as messages, and the accepted answer as one assistant message.',
  takes: 'accepted',
  columns: { prompt: 'messages', completion: 'messages' },
  optionalColumns: { after: 'messages', ...BESIDE_TURNS },
  body: ({ conversation }) => aroundAnswer(conversation),
  reasonAgainst: reasonAgainstMessages,
  caveatsForRow: (conversation) => [
    ...those([
      [
        conversation.turns.filter(isTrained).length > 1,
        'earlier answers stand in the prompt, where they are not trained on. The format "messages" trains on each',
      ],
    ]),
    ...trlCaveats(conversation),
  ],
  advice: ONLY_THE_COMPLETION,
};

import type { ExportFormat } from './format.ts';
import { reasonAgainstJudging, reasonAgainstMessages } from './limits.ts';
import { aroundAnswer, BESIDE_TURNS, ONLY_THE_COMPLETION, trlCaveats } from './trl.ts';

export const unpaired: ExportFormat = {
  id: 'unpaired',
  label: 'Unpaired, labelled',
  help: 'Each row has one answer and a label. That is false if the answer is rejected with a failure label, or accepted with a label of its own that calls it bad.',
  takes: 'labelled',
  columns: { prompt: 'messages', completion: 'messages', label: 'bool' },
  optionalColumns: { after: 'messages', ...BESIDE_TURNS },
  body: ({ conversation, isGood }) => ({ ...aroundAnswer(conversation), label: isGood }),
  reasonAgainst: (conversation) =>
    reasonAgainstMessages(conversation) ?? reasonAgainstJudging(conversation),
  caveatsForRow: trlCaveats,
  advice: ONLY_THE_COMPLETION,
};

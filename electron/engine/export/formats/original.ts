import { valuesIn } from '../columns.ts';
import { type ExportFormat, those } from './format.ts';
import { cannotHold } from './limits.ts';

export const original: ExportFormat = {
  id: 'original',
  label: 'As they came',
  help: 'Each row is an accepted record in the shape that it came in, text for text.',
  takes: 'accepted',
  isBare: true,
  holdsSource: true,
  columns: {},
  body: ({ stored }) => valuesIn(stored().source),
  reasonAgainst: ({ turns }) =>
    turns.some(({ isMaskChanged }) => isMaskChanged) ? cannotHold('own-mask') : undefined,
  caveatsForRow: ({ turns, label }) =>
    those([
      [
        turns.some(({ mask }) => mask !== 'none'),
        "a turn has a mask in the row's own spelling, which not every trainer honours",
      ],
      [
        label && label.meaning !== 'good',
        "the row's own label does not call its answer good, so it is no example for supervised training",
      ],
    ]),
};

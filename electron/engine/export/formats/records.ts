import { type ExportFormat, those } from './format.ts';

export const records: ExportFormat = {
  id: 'records',
  label: 'Whole records',
  help: "Each row has one record's exact text, review and all. Winnow imports such rows again.",
  takes: 'records',
  holdsSource: true,
  columns: { kind: 'string', path: 'string', position: 'string', source: 'string' },
  body: ({ stored }) => stored(),
  caveatsForRow: ({ turns }) =>
    those([
      [
        turns.some(({ isMaskChanged }) => isMaskChanged),
        "a reviewer has set a mask, which stays in the workspace and is not in the record's text",
      ],
    ]),
};

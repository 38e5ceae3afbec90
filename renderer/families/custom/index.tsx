import { CircleAlert, Shapes } from 'lucide-react';
import type { Family } from '../../app/family.ts';
import { Button } from '../../ui/Button.tsx';
import { MappingDialog } from './MappingDialog.tsx';
import { chooseFileToMap, mapColumns } from './mapping.ts';
import { CHAT_SAMPLE } from './sample.tsx';

declare module '../../app/family.ts' {
  interface FamilyCommands {
    custom: keyof typeof commands;
  }
}

const commands = {
  newKind: {
    label: 'New kind, from a file of your own…',
    menu: 'File',
    after: 'importFiles',
    run: chooseFileToMap,
    worksWithoutRecords: true,
  },
} satisfies Family['commands'];

export const custom: Family = {
  kinds: {
    chat: { manualPage: 'reading-conversations.md' },
    'batch-result': { icon: CircleAlert, isNeverFolded: true, manualPage: 'batches.md' },
  },
  sample: CHAT_SAMPLE,
  commands,
  Dialogs: MappingDialog,
  SourcesButtons: () => (
    <Button icon={Shapes} onClick={chooseFileToMap}>
      New kind…
    </Button>
  ),
  mapColumns,
};

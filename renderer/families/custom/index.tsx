import { CircleAlert, Shapes } from 'lucide-react';
import type { Family } from '../../app/family.ts';
import { Button } from '../../ui/Button.tsx';
import { NewKindDialog } from './NewKindDialog.tsx';
import { chooseSampleForKind, useKindSample } from './sample.ts';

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
    run: chooseSampleForKind,
    worksWithoutRecords: true,
  },
} satisfies Family['commands'];

export const custom: Family = {
  kinds: { 'batch-result': { icon: CircleAlert, isNeverFolded: true } },
  commands,
  Dialogs: NewKindDialog,
  SourcesButtons: () => (
    <Button icon={Shapes} onClick={chooseSampleForKind}>
      New kind…
    </Button>
  ),
  mapColumns: ({ paths }) => useKindSample.setState({ token: paths[0] }),
};

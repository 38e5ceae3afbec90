import { type ReactElement, useState } from 'react';
import type { TranscriptSettings } from '#shared/families/xray/positions.ts';
import { NUMBERING_LABELS, NUMBERINGS, type ReadingOptions } from '#shared/reading-options.ts';
import { countOf } from '#shared/wording.ts';
import { call, refreshAll } from '../../app/engine.ts';
import { ChoiceField } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';

const SIDES = ['model', 'interviewer'] as const;

interface TranscriptsDialogProps {
  settings: TranscriptSettings;
  onClose(): void;
}

export function TranscriptsDialog({ settings, onClose }: TranscriptsDialogProps): ReactElement {
  const [options, setOptions] = useState<ReadingOptions>({});
  const save = async (): Promise<void> => {
    await call('setTranscriptSettings', options);
    void refreshAll();
  };
  const explain = (speaker: string, chosen: string): void => {
    const side = SIDES.find((each) => each === chosen);
    if (side) setOptions({ ...options, roles: { ...options.roles, [speaker]: side } });
  };
  return (
    <FormDialog
      title="How transcripts are read"
      description={`For the ${countOf(settings.transcripts, 'transcript')} in this workspace.`}
      action="Apply"
      onSubmit={save}
      onClose={onClose}
    >
      <ChoiceField
        label="Turns are counted"
        help="System messages are skipped, and a turn's own number always wins."
        options={Object.entries(NUMBERING_LABELS)}
        value={options.numbering ?? settings.numbering}
        onChange={(chosen) =>
          setOptions({ ...options, numbering: NUMBERINGS.find((each) => each === chosen) })
        }
      />
      {settings.roles.map(({ speaker, side = '' }) => (
        <ChoiceField
          key={speaker}
          label={`“${speaker}” is the`}
          options={SIDES}
          value={options.roles?.[speaker] ?? side}
          onChange={(chosen) => explain(speaker, chosen)}
        />
      ))}
    </FormDialog>
  );
}

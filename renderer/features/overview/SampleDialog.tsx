import type { ReactElement } from 'react';
import type { KindInfo } from '#shared/kinds.ts';
import { childPath } from '#shared/query/path.ts';
import type { Selection } from '#shared/queue.ts';
import { countOf } from '#shared/wording.ts';
import { useEngine } from '../../app/engine.ts';
import { runJob } from '../../app/jobs.ts';
import { showView } from '../../app/navigation.ts';
import { ChoiceField, TextField, useFields } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { viewOfSample } from './samples.ts';

const USUAL_SIZE = 400;

interface SampleDialogProps {
  selection: Selection;
  kind: KindInfo;
  total: number;
  onClose?(): void;
}

export function SampleDialog({ selection, kind, total, onClose }: SampleDialogProps): ReactElement {
  const number = (useEngine('listSamples', {}).data?.length ?? 0) + 1;
  const [form, field] = useFields({
    name: '',
    size: String(Math.min(USUAL_SIZE, total)),
    by: '',
    seed: '',
  });
  const name = form.name.trim() || `Sample ${number}`;
  const draw = async (): Promise<void> => {
    const request = {
      name,
      selection,
      size: Number(form.size),
      seed: form.seed === '' ? undefined : Number(form.seed),
      by: form.by || undefined,
    };
    showView(viewOfSample(await runJob('Drawing a sample', 'drawSample', request)));
  };
  const columns = kind.columns.filter(({ isProse }) => !isProse);
  const keys = useEngine('listKeyColumns', selection).data ?? [];
  return (
    <FormDialog
      title={`Draw a sample of ${countOf(total, 'record')}`}
      description="Read it, and the overview says what it shows of them all. 400 records give a rate to within five points."
      action="Draw"
      onSubmit={draw}
      onClose={onClose}
    >
      <TextField label="Name" placeholder={name} maxLength={100} {...field('name')} />
      <div className="columns pair">
        <TextField
          label="Size"
          type="number"
          required
          min={1}
          max={Math.min(total, 100_000)}
          {...field('size')}
        />
        <TextField
          label="Seed"
          type="number"
          placeholder="Random"
          min={0}
          max={1e9}
          {...field('seed')}
        />
      </div>
      <ChoiceField
        label="Stratify by"
        help="Each value gets its share of the sample, and at least one record. A statement of quality needs a sample without strata."
        options={[
          ['', 'Nothing: simply at random'],
          ['file', 'File'],
          ...columns.map(({ id, label }): [string, string] => [id, label]),
          ['status', 'Status'],
          ...keys.map(({ name: key }): [string, string] => [
            childPath('$', key),
            `The key “${key}”`,
          ]),
        ]}
        {...field('by')}
      />
    </FormDialog>
  );
}

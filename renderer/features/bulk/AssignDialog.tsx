import { type ReactElement, useState } from 'react';
import type { BulkTarget } from '#shared/queues.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { runJob } from '../../app/jobs.ts';
import { CheckField, TextField, useFields } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { startBulk } from './start.ts';

interface AssignDialogProps {
  target: BulkTarget;
  count: number;
  onStart?(): void;
  onClose(): void;
}

export function AssignDialog({ target, count, onStart, onClose }: AssignDialogProps): ReactElement {
  const [form, field] = useFields({ names: '', overlap: '20', copies: '2' });
  const [isBlind, setBlind] = useState(false);
  const reviewers = form.names
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
  const isSplit = reviewers.length > 1;
  const overlap = isSplit ? Number(form.overlap) / 100 : 0;
  const copies = isSplit ? Number(form.copies) : 2;
  const shared = Math.round(count * overlap);
  const each = Math.round((count + shared * (copies - 1)) / reviewers.length);
  const split = { reviewers, overlap, copies, seed: 0, isBlind };
  return (
    <FormDialog
      title={`Assign ${countOf(count, 'record')}`}
      description="This replaces their earlier assignments. It reaches each reviewer with their next sync."
      action={reviewers.length === 0 ? 'Assign to nobody' : 'Assign'}
      onSubmit={() => startBulk(runJob('Assigning', 'assign', { ...target, split }), { onStart })}
      onClose={onClose}
    >
      <TextField
        label="Reviewers"
        help="The names that they use in Winnow, with commas between."
        {...field('names')}
      />
      {isSplit && (
        <div className="columns pair">
          <TextField
            label="Overlap, in percent"
            type="number"
            required
            min={0}
            max={100}
            {...field('overlap')}
          />
          <TextField
            label="Readers of each of those"
            type="number"
            required
            min={2}
            max={reviewers.length}
            {...field('copies')}
          />
        </div>
      )}
      <CheckField checked={isBlind} onChange={setBlind}>
        Blind: hide earlier verdicts from each until their own is in
      </CheckField>
      {isSplit && (
        <p className="muted" role="status">
          About {formatNumber(each)} each. {formatNumber(shared)} go to {copies} reviewers, which is
          what agreement is measured on.
        </p>
      )}
    </FormDialog>
  );
}

// Asks before a verdict, a flag, a label or a note is given to every selected record.
import { type ReactElement, useState } from 'react';
import type { Choice } from '#shared/kinds.ts';
import type { BulkChange } from '#shared/queues.ts';
import { isAccepted, isStatus, STATUS_LABELS, STATUSES, type Status } from '#shared/review.ts';
import { countOf } from '#shared/wording.ts';
import { runJob } from '../../app/jobs.ts';
import { ChoiceField, TextField, useFields } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import type { ChosenRows } from '../queue/use-chosen.ts';
import { SamplesInBulk } from './SamplesInBulk.tsx';
import { SignalsInBulk } from './SignalsInBulk.tsx';
import { startBulk } from './start.ts';

const AS_IT_IS = 'none';
const NO_FLAG = '';
const OPTIONS: [string, string][] = [
  [AS_IT_IS, 'Leave as it is'],
  ...STATUSES.map((each): [string, string] => [
    each,
    each === 'draft' ? 'Withdraw the verdict' : STATUS_LABELS[each],
  ]),
];

/** The dialog opens on what the key that was pressed stands for. */
export interface ReviewStart {
  status?: Status;
  flag?: string;
  isForNote?: boolean;
}

interface ReviewDialogProps {
  chosen: ChosenRows;
  checklist: Choice[];
  start: ReviewStart;
  onClose(): void;
}

export function ReviewDialog({
  chosen,
  checklist,
  start,
  onClose,
}: ReviewDialogProps): ReactElement {
  const [{ status, flag, label, note }, field] = useFields<
    Record<'status' | 'flag' | 'label' | 'note', string>
  >({
    status: start.status ?? AS_IT_IS,
    flag: start.flag ?? NO_FLAG,
    label: '',
    note: '',
  });
  const canFlag = checklist.length > 0 && !isAccepted(status);
  const change: BulkChange = {
    flag: canFlag && flag !== NO_FLAG ? [flag] : undefined,
    status: isStatus(status) ? status : undefined,
    addLabels: label.trim() === '' ? undefined : [label],
    addNote: note.trim() || undefined,
  };
  const [includesSignals, setIncludesSignals] = useState(false);
  // A second press of A would otherwise give every accepted record the failure label "a".
  const startsOnAction = isAccepted(start.status);
  const records = countOf(chosen.count ?? 0, 'record');
  return (
    <FormDialog
      title={`Judge or label ${records}`}
      description="Each passes the same checks as one that you read. The log and the dataset card say that the verdict was given in bulk, and one undo takes it all back."
      action={`Apply to ${records}`}
      startsOnAction={startsOnAction}
      onSubmit={() =>
        startBulk(
          runJob('Judging in bulk', 'reviewInBulk', { ...chosen.target, change, includesSignals }),
          {
            onStart: chosen.clear,
          },
        )
      }
      onClose={onClose}
    >
      <ChoiceField label="Verdict" options={OPTIONS} {...field('status')} />
      {change.status && <SamplesInBulk target={chosen.target} />}
      {isAccepted(status) && (
        <SignalsInBulk
          target={chosen.target}
          includesSignals={includesSignals}
          onChange={setIncludesSignals}
        />
      )}
      {canFlag && (
        <ChoiceField
          label="Flag"
          help={change.flag && 'A flag is cleared by an undo, or on the screen of each record.'}
          options={[[NO_FLAG, 'None'], ...checklist.map(({ id, label }) => [id, label] as const)]}
          {...field('flag')}
        />
      )}
      <TextField
        label="Failure label"
        autoFocus={!start.isForNote && !startsOnAction}
        required={!change.status && !change.flag && !change.addNote}
        {...field('label')}
      />
      <TextField label="Note" autoFocus={start.isForNote} {...field('note')} />
    </FormDialog>
  );
}

// Stands under the queue while rows are chosen.

import { Gavel, Tag, Users } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { BulkChange } from '#shared/queues.ts';
import { isAccepted, isStatus, STATUS_LABELS, STATUSES, type Status } from '#shared/review.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { VERDICT_COMMANDS } from '../../app/commands/table.ts';
import { runJob } from '../../app/jobs.ts';
import { Button } from '../../ui/Button.tsx';
import { ChoiceField, TextField, useFields } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import type { ChosenRows } from '../queue/use-chosen.ts';
import { AssignDialog } from './AssignDialog.tsx';
import { SamplesInBulk } from './SamplesInBulk.tsx';
import { SignalsInBulk } from './SignalsInBulk.tsx';
import { startBulk } from './start.ts';

const AS_IT_IS = 'none';
const OPTIONS: [string, string][] = [
  [AS_IT_IS, 'Leave as it is'],
  ...STATUSES.map((each): [string, string] => [
    each,
    each === 'draft' ? 'Withdraw the verdict' : STATUS_LABELS[each],
  ]),
];

interface ReviewDialogProps {
  chosen: ChosenRows;
  status: Status | typeof AS_IT_IS;
  onClose(): void;
}

function ReviewDialog({ chosen, status: first, onClose }: ReviewDialogProps): ReactElement {
  const [{ status, label, note }, field] = useFields({
    status: first as string,
    label: '',
    note: '',
  });
  const change: BulkChange = {
    status: isStatus(status) ? status : undefined,
    addLabels: label.trim() === '' ? undefined : [label],
    addNote: note.trim() || undefined,
  };
  const [includesSignals, setIncludesSignals] = useState(false);
  const records = countOf(chosen.count ?? 0, 'record');
  return (
    <FormDialog
      title={`Judge or label ${records}`}
      description="Each passes the same checks as one that you read. The log and the dataset card say that the verdict was given in bulk, and one undo takes it all back."
      action={`Apply to ${records}`}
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
      <TextField
        label="Failure label"
        autoFocus
        required={!change.status && !change.addNote}
        {...field('label')}
      />
      <TextField label="Note" {...field('note')} />
    </FormDialog>
  );
}

export function BulkBar({ chosen, total }: { chosen: ChosenRows; total?: number }): ReactElement {
  const [dialog, setDialog] = useState<ReviewDialogProps['status'] | 'assign'>();
  useCommands({
    ...Object.fromEntries(VERDICT_COMMANDS.map(([id, status]) => [id, () => setDialog(status)])),
    label: () => setDialog(AS_IT_IS),
    assign: () => setDialog('assign'),
    back: chosen.clear,
  });
  const close = (): void => setDialog(undefined);
  const { count = 0, target } = chosen;
  return (
    <section className="row wrapping bottom-bar bulk-bar" aria-label="Selected records">
      <strong role="status">{formatNumber(count)} selected</strong>
      {total !== undefined && count < total && (
        <Button look="quiet" keys="*" onClick={chosen.chooseAll}>
          Select all {formatNumber(total)}
        </Button>
      )}
      <Button className="push" icon={Gavel} onClick={() => setDialog('rejected')}>
        Verdict…
      </Button>
      <Button icon={Tag} keys="l" onClick={() => setDialog(AS_IT_IS)}>
        Label…
      </Button>
      <Button icon={Users} onClick={() => setDialog('assign')}>
        Assign…
      </Button>
      <Button look="quiet" keys="Escape" onClick={chosen.clear}>
        Clear
      </Button>
      {dialog === 'assign' && (
        <AssignDialog target={target} count={count} onStart={chosen.clear} onClose={close} />
      )}
      {dialog && dialog !== 'assign' && (
        <ReviewDialog chosen={chosen} status={dialog} onClose={close} />
      )}
    </section>
  );
}

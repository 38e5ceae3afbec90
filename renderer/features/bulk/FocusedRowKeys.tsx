// While nothing is selected, the review keys act on the highlighted row. A row shows only part of its
// record, so this is a bulk action on one record: it has the same guards, and never counts as reading.
import { type ReactElement, useId, useState } from 'react';
import { WinnowError } from '#shared/errors.ts';
import type { QueueRow, Selection } from '#shared/queue.ts';
import type { BulkChange } from '#shared/queues.ts';
import { isAccepted, type Status } from '#shared/review.ts';
import { call, refreshSoon } from '../../app/engine.ts';
import { runWatched } from '../../app/jobs.ts';
import { useKind, useSession } from '../../app/session.ts';
import { dismissOffers, toast, toastError } from '../../app/toasts.ts';
import { announce, inTurn } from '../../app/writes.ts';
import { TextField } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import type { QueueWindow } from '../queue/use-queue-window.ts';
import { useReviewKeys } from './use-review-keys.ts';

const FLAG_IS_SET = 'has that flag already. To clear a flag, open the record.';

/** Words what the change means beyond its name. */
function consequenceOf(row: QueueRow, { status, flag }: BulkChange): string {
  if (status) return status === 'draft' ? '' : ', unread';
  const kind = useSession.getState().catalogue.kinds.find(({ name }) => name === row.kind);
  const withdraws = flag && isAccepted(row.status) && !kind?.vocabulary?.flagsAreFacts;
  return withdraws ? ', which withdraws its acceptance' : '';
}

function changeRow(selection: Selection, row: QueueRow, change: BulkChange): Promise<void> {
  const { key, id } = row;
  return inTurn(async () => {
    // Its Undo would now take back this change, and not the one that it names.
    dismissOffers();
    const request = { selection, only: [key], change };
    const { summary, changed, refused } = await runWatched('Judging', 'reviewInBulk', request);
    refreshSoon();
    const [refusal] = refused;
    if (refusal) {
      const details = refusal.records.flatMap(({ detail }) => detail ?? []);
      throw new WinnowError('refused', `${id} was not changed. ${refusal.reason}`, { details });
    }
    const tiers = isAccepted(change.status) ? await call('listEligibility', { keys: [key] }) : {};
    if (changed > 0)
      announce({ summary: summary + consequenceOf(row, change), eligibility: tiers[key] }, id);
    else toast(`${id} ${change.flag ? FLAG_IS_SET : 'has that already.'}`);
  });
}

interface Remark {
  row: QueueRow;
  what: 'label' | 'note';
}

interface RemarkDialogProps extends Remark {
  selection: Selection;
  onClose(): void;
}

function RemarkDialog({ row, what, selection, onClose }: RemarkDialogProps): ReactElement {
  const [text, setText] = useState('');
  const listId = useId();
  const labels = useKind(row.kind)?.vocabulary?.suggestedLabels ?? [];
  const isLabel = what === 'label';
  return (
    <FormDialog
      title={`Add a ${what}`}
      description={row.id}
      action="Add"
      disabled={text.trim() === ''}
      onSubmit={() =>
        changeRow(selection, row, isLabel ? { addLabels: [text] } : { addNote: text })
      }
      onClose={onClose}
    >
      <TextField
        label={isLabel ? 'Failure label' : 'Note'}
        list={isLabel ? listId : undefined}
        value={text}
        onChange={setText}
      />
      <datalist id={listId}>
        {labels.map((label) => (
          <option key={label} value={label} />
        ))}
      </datalist>
    </FormDialog>
  );
}

interface FocusedRowKeysProps {
  view: QueueWindow;
  selection: Selection;
}

export function FocusedRowKeys({ view, selection }: FocusedRowKeysProps): ReactElement | undefined {
  const { activeRow } = view;
  const vocabulary = useKind(activeRow?.kind ?? selection.kind)?.vocabulary;
  const [remark, setRemark] = useState<Remark>();
  const onRow = (act: (row: QueueRow) => void): void => {
    if (activeRow) act(activeRow);
    else {
      view.moveTo(view.active);
      toast('The key was ignored: the highlighted row was not on screen.');
    }
  };
  const giveVerdict = (row: QueueRow, status: Status): void => {
    // A verdict would show the others' before this reviewer has read the record, and so might a refusal.
    if (row.isBlind) toast(`${row.id} is under blind review. Open it to give your verdict.`);
    else {
      changeRow(selection, row, { status }).catch(toastError);
      if (status !== 'draft') view.moveTo(view.active + 1);
    }
  };
  useReviewKeys(
    vocabulary && view.length !== 0
      ? {
          checklist: vocabulary.checklist,
          verdict: (status) => onRow((row) => giveVerdict(row, status)),
          flag: ({ id }) =>
            onRow((row) => changeRow(selection, row, { flag: [id] }).catch(toastError)),
          label: () => onRow((row) => setRemark({ row, what: 'label' })),
          note: () => onRow((row) => setRemark({ row, what: 'note' })),
        }
      : undefined,
  );
  return (
    remark && (
      <RemarkDialog {...remark} selection={selection} onClose={() => setRemark(undefined)} />
    )
  );
}

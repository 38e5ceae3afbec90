// Stands under the queue while rows are chosen.

import { Gavel, Tag, Users } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { formatNumber } from '#shared/wording.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { useKind } from '../../app/session.ts';
import { Button } from '../../ui/Button.tsx';
import type { ChosenRows } from '../queue/use-chosen.ts';
import { AssignDialog } from './AssignDialog.tsx';
import { ReviewDialog, type ReviewStart } from './ReviewDialog.tsx';
import { useReviewKeys } from './use-review-keys.ts';

export function BulkBar({ chosen, total }: { chosen: ChosenRows; total?: number }): ReactElement {
  const [dialog, setDialog] = useState<ReviewStart | 'assign'>();
  const checklist = useKind(chosen.target.selection.kind)?.vocabulary?.checklist ?? [];
  useReviewKeys({
    checklist,
    verdict: (status) => setDialog({ status }),
    flag: ({ id }) => setDialog({ flag: id }),
    label: () => setDialog({}),
    note: () => setDialog({ isForNote: true }),
  });
  useCommands({ assign: () => setDialog('assign'), back: chosen.clear });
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
      <Button className="push" icon={Gavel} onClick={() => setDialog({ status: 'rejected' })}>
        Verdict…
      </Button>
      <Button icon={Tag} keys="l" onClick={() => setDialog({})}>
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
        <ReviewDialog chosen={chosen} checklist={checklist} start={dialog} onClose={close} />
      )}
    </section>
  );
}

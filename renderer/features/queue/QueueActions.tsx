// What can be done with a list as a whole: save it, sample it, split it, take answers from it.
import { Ellipsis } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { KindInfo } from '#shared/kinds.ts';
import type { SavedView } from '#shared/queues.ts';
import { runCommand, useCommands } from '../../app/commands/registry.ts';
import { commandInfo } from '../../app/commands/table.ts';
import { callAndRefresh, useEngine } from '../../app/engine.ts';
import { isShowing } from '../../app/navigation.ts';
import { useSession } from '../../app/session.ts';
import { toast, toastError } from '../../app/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { TextField } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';
import { ColumnAnswersDialog } from '../answers/ColumnAnswersDialog.tsx';
import { AssignDialog } from '../bulk/AssignDialog.tsx';
import { SampleDialog } from '../overview/SampleDialog.tsx';

type View = Omit<SavedView, 'name'>;

async function remove({ name }: SavedView): Promise<void> {
  const view = await callAndRefresh('deleteView', { name });
  toast(`Deleted the view ${name}`, {
    label: 'Undo',
    run: () => void callAndRefresh('saveView', view).catch(toastError),
  });
}

function SaveViewDialog({ view, onClose }: { view: View; onClose(): void }): ReactElement {
  const [name, setName] = useState('');
  const views = useEngine('listViews', {}).data ?? [];
  const isTaken = views.some((each) => each.name.toLowerCase() === name.trim().toLowerCase());
  return (
    <FormDialog
      title="Save this view"
      description="Its list, query and order go in the sidebar, with a live count."
      action={isTaken ? 'Replace' : 'Save'}
      onSubmit={() => callAndRefresh('saveView', { ...view, name })}
      onClose={onClose}
    >
      <TextField label="Name" required maxLength={100} value={name} onChange={setName} />
    </FormDialog>
  );
}

interface QueueActionsProps {
  view: View;
  kind?: KindInfo;
  total?: number;
}

export function QueueActions({ view, kind, total }: QueueActionsProps): ReactElement {
  const [dialog, setDialog] = useState<'saveView' | 'drawSample' | 'split' | 'takeAnswers'>();
  const saved = useEngine('listViews', {}).data?.find(isShowing);
  const canJudge = Boolean(total && (!kind || kind.vocabulary));
  const hasQuestions = useSession(({ catalogue }) => catalogue.questions.length > 0);
  const commands = {
    saveView: () => setDialog('saveView'),
    deleteView: saved && (() => remove(saved).catch(toastError)),
    drawSample: canJudge && kind ? () => setDialog('drawSample') : undefined,
    split: canJudge ? () => setDialog('split') : undefined,
    takeAnswers: canJudge && hasQuestions ? () => setDialog('takeAnswers') : undefined,
  };
  useCommands(commands);
  const ids = Object.keys(commands) as (keyof typeof commands)[];
  const available = ids.filter((id) => commands[id]);
  const { selection } = view;
  const close = (): void => setDialog(undefined);
  return (
    <>
      <Menu
        trigger={<Button icon={Ellipsis} look="quiet" label="Save, sample or split this list" />}
      >
        {available.map((id) => (
          <MenuItem key={id} onSelect={() => commands[id]?.()}>
            {commandInfo(id).label}
          </MenuItem>
        ))}
        {(['newRubric', 'editRubric'] as const).map((id) => (
          <MenuItem key={id} onSelect={() => runCommand(id)}>
            {commandInfo(id).label}
          </MenuItem>
        ))}
      </Menu>
      {dialog === 'saveView' && <SaveViewDialog view={view} onClose={close} />}
      {dialog === 'drawSample' && kind && (
        <SampleDialog selection={selection} kind={kind} total={total ?? 0} onClose={close} />
      )}
      {dialog === 'split' && (
        <AssignDialog target={{ selection }} count={total ?? 0} onClose={close} />
      )}
      {dialog === 'takeAnswers' && <ColumnAnswersDialog selection={selection} onClose={close} />}
    </>
  );
}

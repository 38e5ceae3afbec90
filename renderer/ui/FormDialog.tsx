import {
  type ComponentProps,
  type ReactElement,
  type ReactNode,
  type SubmitEvent,
  use,
} from 'react';
import { Button } from './Button.tsx';
import { CloseDialog, Dialog } from './Dialog.tsx';
import { Refusal } from './Notice.tsx';
import { useAttempt } from './use-attempt.ts';

interface FormDialogProps extends Omit<ComponentProps<typeof Dialog>, 'children'> {
  /** The label of the button that submits. */
  action: string;
  /** The focus starts on that button, for a form that is complete as it opens. */
  startsOnAction?: boolean;
  disabled?: boolean;
  /** This is shown while there is no refusal. */
  error?: unknown;
  /** The dialog closes when this succeeds, unless it gives false. A refusal is shown in it. */
  onSubmit(): Promise<unknown>;
  children?: ReactNode;
}

export function FormDialog(props: FormDialogProps): ReactElement {
  const { action, startsOnAction, disabled, error, onSubmit, children, ...dialog } = props;
  const closeFromOpener = use(CloseDialog);
  const close = dialog.onClose ?? closeFromOpener;
  const { attempt, isBusy, refusal } = useAttempt();
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    // React passes it up through the portal, to a form that this dialog was opened from.
    event.stopPropagation();
    attempt(async () => {
      if ((await onSubmit()) !== false) close?.();
    });
  };
  return (
    <Dialog holdsInput {...dialog}>
      <form className="stack" onSubmit={submit}>
        {children}
        <Refusal error={refusal ?? error} />
        <div className="actions">
          <Button onClick={close}>Cancel</Button>
          <Button
            type="submit"
            look="primary"
            autoFocus={startsOnAction}
            disabled={disabled}
            aria-busy={isBusy}
          >
            {isBusy ? 'Working…' : action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

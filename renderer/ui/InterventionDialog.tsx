import { type ReactElement, type SubmitEvent, useState } from 'react';
import type { Choice } from '#shared/kinds.ts';
import type { Intervention } from '#shared/review.ts';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { Notice } from './Notice.tsx';

interface InterventionDialogProps {
  choices: Choice[];
  /** Tells whether it was taken. If not, the dialog stays, with what was typed. */
  onDeclare(intervention: Intervention): Promise<boolean>;
  onClose(): void;
}

export function InterventionDialog({
  choices,
  onDeclare,
  onClose,
}: InterventionDialogProps): ReactElement {
  const [type, setType] = useState(choices[0]?.id ?? '');
  const [description, setDescription] = useState('');
  const [wasRefused, setRefused] = useState(false);
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    if (await onDeclare({ type, description })) onClose();
    else setRefused(true);
  };
  return (
    <Dialog
      title="Declare an intervention"
      description="Every edit to an answer is declared, so that it never passes as the responder's own."
      onClose={onClose}
    >
      <form className="stack" onSubmit={submit}>
        <label className="field">
          Kind of edit
          <select value={type} onChange={(event) => setType(event.target.value)}>
            {choices.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </select>
          <span className="muted">{choices.find(({ id }) => id === type)?.help}</span>
        </label>
        <label className="field">
          What was changed, and why
          <input value={description} onChange={(event) => setDescription(event.target.value)} />
        </label>
        {wasRefused && (
          <Notice tone="danger">It was not added. The reason is shown behind this dialog.</Notice>
        )}
        <div className="actions">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary" disabled={description.trim() === ''}>
            Declare
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

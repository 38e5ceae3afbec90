// Adds a column for a key at any depth of the records.
import { type ReactElement, useState } from 'react';
import { WinnowError } from '#shared/errors.ts';
import { isPath } from '#shared/query/path.ts';
import type { Selection } from '#shared/queue.ts';
import { useEngine } from '../../app/engine.ts';
import { Button } from '../../ui/Button.tsx';
import { TextField } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';

interface KeyColumnDialogProps {
  selection: Selection;
  onAdd(path: string): void;
  onClose(): void;
}

/** The `$.` of a path may be left out. */
function pathOf(typed: string): string {
  const text = typed.trim();
  if (text.startsWith('$')) return text;
  return text.startsWith('[') ? `$${text}` : `$.${text}`;
}

export function KeyColumnDialog({ selection, onAdd, onClose }: KeyColumnDialogProps): ReactElement {
  const [text, setText] = useState('');
  const path = pathOf(text);
  const [, parent = '$', typed = ''] = /^(.*)\.([^."\]]*)$/.exec(path) ?? [];
  const offered = useEngine('completePath', { selection, field: parent, typed }).data ?? [];
  const add = async (): Promise<void> => {
    // A key that holds other keys is offered with a dot at its end, and can be a column too.
    const whole = path.replace(/\.$/, '');
    if (!isPath(whole))
      throw new WinnowError(
        'usage',
        'Write the key like meta.score or messages[0].role. One with a space or a dot in it is written ["my key"].',
      );
    onAdd(whole);
  };
  return (
    <FormDialog title="Show a key as a column" action="Add" onSubmit={add} onClose={onClose}>
      <TextField
        label="Key"
        help="A dot leads to a key inside another, as in meta.score."
        required
        value={text}
        onChange={setText}
      />
      <fieldset className="row wrapping offered-keys" aria-label="Keys that these records have">
        {offered.map(({ text: completion }) => {
          const key = completion.replace(/^\$\.?|:$/g, '');
          return (
            <Button
              key={key}
              small
              className="mono"
              onClick={(event) => {
                setText(key);
                // The button is about to go, and the focus must stay in the dialog.
                event.currentTarget.form?.querySelector('input')?.focus();
              }}
            >
              {key}
            </Button>
          );
        })}
      </fieldset>
    </FormDialog>
  );
}

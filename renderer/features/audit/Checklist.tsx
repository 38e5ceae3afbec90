import type { ReactElement } from 'react';
import type { Choice } from '#shared/kinds.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { Keys } from '../../ui/Keys.tsx';

interface ChecklistProps {
  choices: Choice[];
  flags: string[];
  onToggle(id: string): void;
}

export function Checklist({ choices, flags, onToggle }: ChecklistProps): ReactElement {
  useCommands(
    Object.fromEntries(choices.map(({ id }, index) => [`flag${index + 1}`, () => onToggle(id)])),
  );
  return (
    <fieldset className="review-section checklist">
      <legend>
        <h2>Leakage audit</h2>
        <span className="muted">Tick what the answer does</span>
      </legend>
      {choices.map(({ id, label, help }, index) => (
        <label key={id} title={id}>
          <input type="checkbox" checked={flags.includes(id)} onChange={() => onToggle(id)} />
          <span>
            <strong>{label}</strong>
            <span className="muted">{help}</span>
          </span>
          <Keys keys={String(index + 1)} />
        </label>
      ))}
    </fieldset>
  );
}

import { X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Choice } from '#shared/kinds.ts';
import type { Intervention } from '#shared/review.ts';
import { humanise } from '#shared/wording.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { Button } from '../../ui/Button.tsx';
import { InterventionDialog } from '../../ui/InterventionDialog.tsx';
import type { ReviewSession } from './use-review.ts';

interface InterventionsProps {
  declared: Intervention[];
  choices: Choice[];
  onChange: ReviewSession['change'];
}

export function Interventions({ declared, choices, onChange }: InterventionsProps): ReactElement {
  const [isDeclaring, setDeclaring] = useState(false);
  useCommands({ intervention: () => setDeclaring(true) });
  return (
    <div className="review-section">
      <div className="row">
        <h2>Interventions</h2>
        <Button className="push" small keys="i" onClick={() => setDeclaring(true)}>
          Declare…
        </Button>
      </div>
      <ul className="entries" aria-label="Interventions">
        {declared.map(({ type, description }, index) => (
          <li key={index}>
            <span>
              <strong>{choices.find(({ id }) => id === type)?.label ?? humanise(type)}.</strong>{' '}
              {description}
            </span>
            <Button
              icon={X}
              look="quiet"
              small
              label="Remove this intervention"
              onClick={() => onChange({ removeIntervention: index })}
            />
          </li>
        ))}
      </ul>
      {isDeclaring && (
        <InterventionDialog
          choices={choices}
          onDeclare={(addIntervention) => onChange({ addIntervention })}
          onClose={() => setDeclaring(false)}
        />
      )}
    </div>
  );
}

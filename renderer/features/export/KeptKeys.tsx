import type { ReactElement } from 'react';
import { questionOfColumn } from '#shared/rubrics/rubric.ts';
import type { ExportRecipe, ExportSummary } from '#shared/training.ts';
import { countOf } from '#shared/wording.ts';
import { useSession } from '../../app/session.ts';
import { CheckField, tickOf } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';

interface KeptKeysProps {
  leftBehind: ExportSummary['leftBehind'];
  keep: ExportRecipe['keep'];
  /** It is false for a format that has no room for other keys. */
  canKeep: boolean;
  onChange(part: Partial<ExportRecipe>): void;
}

/** Names the records' own keys that the rows do not carry, and lets each be carried. */
export function KeptKeys({
  leftBehind,
  keep,
  canKeep,
  onChange,
}: KeptKeysProps): ReactElement | null {
  const questions = useSession(({ catalogue }) => catalogue.questions);
  const keys = [...new Set([...Object.keys(leftBehind), ...keep])]
    .filter((key) => !questionOfColumn(key, questions))
    .sort();
  if (keys.length === 0) return null;
  return (
    <Section
      title="The records' other keys"
      help={
        canKeep
          ? 'They are left behind. Tick one to carry it as a column.'
          : 'They are left behind, since this format has no room for them.'
      }
    >
      <div className="card kept-keys">
        {keys.map((key) => (
          <CheckField
            key={key}
            disabled={!canKeep}
            {...tickOf(key, keep, (ticked) => onChange({ keep: ticked }))}
          >
            <code>{key}</code>
            <small className="muted">
              {keep.includes(key) ? 'Carried' : `In ${countOf(leftBehind[key] ?? 0, 'record')}`}
            </small>
          </CheckField>
        ))}
      </div>
    </Section>
  );
}

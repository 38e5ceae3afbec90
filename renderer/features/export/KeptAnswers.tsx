import type { ReactElement } from 'react';
import { fieldOfQuestion } from '#shared/rubrics/rubric.ts';
import type { ExportRecipe } from '#shared/training.ts';
import { useSession } from '../../app/session.ts';
import { CheckField, tickOf } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';

interface KeptAnswersProps {
  keep: ExportRecipe['keep'];
  /** It is false for a format that has no room for other columns. */
  canKeep: boolean;
  onChange(part: Partial<ExportRecipe>): void;
}

/** Lets the answers to each rubric question be carried as a column. */
export function KeptAnswers({ keep, canKeep, onChange }: KeptAnswersProps): ReactElement | null {
  const questions = useSession(({ catalogue }) => catalogue.questions);
  if (questions.length === 0) return null;
  return (
    <Section
      title="Answers to rubric questions"
      help={
        canKeep
          ? "Tick one to carry people's resolved answer as a column."
          : 'This format has no room for them.'
      }
    >
      <div className="card kept-keys">
        {questions.map(({ id, label }) => (
          <CheckField
            key={id}
            disabled={!canKeep}
            {...tickOf(fieldOfQuestion(id), keep, (ticked) => onChange({ keep: ticked }))}
          >
            <code>{fieldOfQuestion(id)}</code>
            <small className="muted">{label}</small>
          </CheckField>
        ))}
      </div>
    </Section>
  );
}

import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { QUESTION_TYPES, typeOf } from '#shared/rubrics/question-types/index.ts';
import { Button, RemoveButton } from '../../../ui/Button.tsx';
import { CheckField, ChoiceField, fieldsOf, LongField, TextField } from '../../../ui/Field.tsx';
import type { QuestionForm } from './rubric-form.ts';

const TYPES = QUESTION_TYPES.map(({ name, label }) => [name, label] as const);

interface QuestionFieldsProps {
  form: QuestionForm;
  /** The first question is 1. */
  number: number;
  /** This is the id that it would be saved with. */
  id: string;
  onChange(form: QuestionForm): void;
  onMove(by: 1 | -1): void;
  onRemove(): void;
}

export function QuestionFields(props: QuestionFieldsProps): ReactElement {
  const { form, number, id, onChange, onMove, onRemove } = props;
  const field = fieldsOf(form, onChange);
  const { settings, control } = typeOf(form);
  const title = `Question ${number}`;
  return (
    <fieldset className="stack question-fields" aria-label={title}>
      <div className="row">
        <h3 className="eyebrow">{title}</h3>
        <span className="push" />
        <CheckField
          checked={form.required}
          onChange={(required) => onChange({ ...form, required })}
        >
          Required
        </CheckField>
        <Button small look="quiet" icon={ArrowUp} label="Move up" onClick={() => onMove(-1)} />
        <Button small look="quiet" icon={ArrowDown} label="Move down" onClick={() => onMove(1)} />
        <RemoveButton label="Remove this question" onClick={onRemove} />
      </div>
      <div className="field-row question-names">
        <TextField label="Label" dir="auto" maxLength={200} {...field('label')} />
        <ChoiceField label="Type" options={TYPES} {...field('type')} />
        <TextField
          label="Id"
          className="mono"
          title={form.isSaved ? 'Its answers are kept under this id, so it stays.' : undefined}
          readOnly={form.isSaved}
          value={id}
          onChange={(typed) => onChange({ ...form, id: typed })}
        />
      </div>
      <div className="field-row">
        {settings.includes('options') && (
          <LongField
            label={`${control === 'spans' ? 'Labels' : 'Options'}, one on each line`}
            dir="auto"
            {...field('options')}
          />
        )}
        {settings.includes('min') && <TextField label="From" type="number" {...field('min')} />}
        {settings.includes('max') && <TextField label="To" type="number" {...field('max')} />}
        <TextField label="Help" dir="auto" placeholder="Optional" {...field('help')} />
      </div>
    </fieldset>
  );
}

import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { PlanChoices, PlanForm } from '#shared/families/commonplace/runs.ts';
import type { Finding } from '#shared/findings.ts';
import { isWithin } from '#shared/json/pointer.ts';
import { Button, RemoveButton } from '../../../ui/Button.tsx';
import { CheckField, ChoiceField, fieldsOf, LongField, Select } from '../../../ui/Field.tsx';

interface PlanFieldsProps {
  form: PlanForm;
  choices: PlanChoices;
  faults: Finding[];
  onChange(form: PlanForm): void;
}

function Faults({ faults, at }: { faults: Finding[]; at: string }): ReactElement[] {
  const here = faults.filter(({ pointer }) => isWithin(pointer, `/frontmatter/${at}`));
  return [...new Set(here.map(({ message }) => message))].map((message) => (
    <small key={message} className="danger">
      {message}
    </small>
  ));
}

function Claims({ form, faults, onChange }: PlanFieldsProps): ReactElement {
  const change = (defend: PlanForm['defend']): void => onChange({ ...form, defend });
  return (
    <fieldset className="stack" aria-label="Claims to defend">
      <strong>Claims to defend</strong>
      {form.defend.map((entry, index) => (
        <div key={index} className="row">
          <textarea
            aria-label={`Claim ${index + 1}`}
            placeholder="What every pass must leave standing"
            value={entry.claim}
            onChange={({ target }) =>
              change(form.defend.with(index, { ...entry, claim: target.value }))
            }
          />
          <RemoveButton
            label="Remove this claim"
            onClick={() => change(form.defend.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Faults faults={faults} at="defend" />
      <Button small icon={Plus} onClick={() => change([...form.defend, { claim: '' }])}>
        Add a claim
      </Button>
    </fieldset>
  );
}

function PassFields(
  props: PlanFieldsProps & { entry: PlanForm['passes'][number]; index: number },
): ReactElement {
  const { form, choices, faults, onChange, entry, index } = props;
  const others = form.passes.toSpliced(index, 1);
  const place = (at: number, changed = entry): void =>
    onChange({ ...form, passes: others.toSpliced(at, 0, changed) });
  const field = fieldsOf(entry, (changed) => place(index, changed));
  const known = choices.passes.find(({ name }) => name === entry.pass);
  const names = choices.passes.map(({ name }) => name);
  const results = choices.results.map(({ path, label }) => [path, label] as const);
  // A value that the YAML gave stays on show, even if it is none of the choices.
  if (entry.pass !== '' && !known) names.push(entry.pass);
  if (!results.some(([path]) => path === entry.finding) && entry.finding !== '')
    results.push([entry.finding, entry.finding]);
  return (
    <fieldset className="stack review-finding" aria-label={`Pass ${index + 1}`}>
      <div className="row">
        <strong>{index + 1}</strong>
        <Select aria-label="Pass" options={names} {...field('pass')} />
        <Button
          className="push"
          icon={ArrowUp}
          look="quiet"
          label="Move up"
          disabled={index === 0}
          onClick={() => place(index - 1)}
        />
        <Button
          icon={ArrowDown}
          look="quiet"
          label="Move down"
          disabled={index === others.length}
          onClick={() => place(index + 1)}
        />
        <Button
          icon={Trash2}
          look="quiet"
          label="Remove this pass"
          onClick={() => onChange({ ...form, passes: others })}
        />
      </div>
      {known && <small className="muted">{known.description}</small>}
      <textarea
        aria-label="Scope"
        placeholder="Scope: the whole note, unless you name a part"
        value={entry.scope}
        onChange={({ target }) => place(index, { ...entry, scope: target.value })}
      />
      {(known?.answersFinding || entry.finding !== '') && (
        <ChoiceField
          label="The review that it answers"
          help={results.length === 0 ? 'This note has no review result yet.' : undefined}
          options={[['', 'None'], ...results]}
          {...field('finding')}
        />
      )}
      <Faults faults={faults} at={`passes/${index}`} />
    </fieldset>
  );
}

export function PlanFields(props: PlanFieldsProps): ReactElement {
  const { form, faults, onChange } = props;
  const field = fieldsOf(form, onChange);
  const addPass = (): void =>
    onChange({ ...form, passes: [...form.passes, { pass: '', scope: '', finding: '' }] });
  return (
    <>
      <LongField
        label="Purpose"
        placeholder="What the revision is for, and for which reader"
        {...field('purpose')}
      />
      <Faults faults={faults} at="purpose" />
      <Claims {...props} />
      <fieldset className="stack" aria-label="Passes">
        <strong>Passes, in order</strong>
        {form.passes.map((entry, index) => (
          <PassFields key={index} {...props} entry={entry} index={index} />
        ))}
        <Button small icon={Plus} onClick={addPass}>
          Add a pass
        </Button>
      </fieldset>
      <CheckField
        checked={form.stop !== null}
        onChange={(isOn) => onChange({ ...form, stop: isOn ? '' : null })}
      >
        No edit would help: stop here
      </CheckField>
      {form.stop !== null && (
        <LongField
          label="Reason for stopping"
          value={form.stop}
          onChange={(stop) => onChange({ ...form, stop })}
        />
      )}
      <Faults faults={faults} at="stop" />
      <LongField label="Notes" placeholder="Optional, in Markdown" {...field('body')} />
    </>
  );
}

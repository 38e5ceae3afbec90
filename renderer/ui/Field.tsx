// Labelled form controls.
import './fields.css';
import { type ComponentProps, type ReactElement, type ReactNode, useId, useState } from 'react';
import { humanise } from '#shared/wording.ts';

interface FieldProps {
  label: string;
  help?: string;
  value: string;
  onChange(value: string): void;
}

type NativeProps<Tag extends 'input' | 'textarea' | 'select'> = Omit<
  ComponentProps<Tag>,
  'value' | 'onChange'
>;

function Labelled({
  label,
  help,
  children,
}: Pick<FieldProps, 'label' | 'help'> & {
  children(ids: { id: string; 'aria-describedby'?: string }): ReactNode;
}): ReactElement {
  const id = useId();
  return (
    <div className="stack labelled">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': help && `${id}-help` })}
      {help && (
        <small id={`${id}-help`} className="muted">
          {help}
        </small>
      )}
    </div>
  );
}

export function TextField({
  label,
  help,
  onChange,
  ...rest
}: FieldProps & NativeProps<'input'>): ReactElement {
  return (
    <Labelled label={label} help={help}>
      {(ids) => <input {...ids} {...rest} onChange={(event) => onChange(event.target.value)} />}
    </Labelled>
  );
}

export function LongField({
  label,
  help,
  onChange,
  ...rest
}: FieldProps & NativeProps<'textarea'>): ReactElement {
  return (
    <Labelled label={label} help={help}>
      {(ids) => <textarea {...ids} {...rest} onChange={(event) => onChange(event.target.value)} />}
    </Labelled>
  );
}

type Option = string | readonly [value: string, label: string];
type SelectProps = Pick<FieldProps, 'value' | 'onChange'> &
  NativeProps<'select'> & { options: readonly Option[] };

/** A value that is none of the options shows as a prompt to choose. */
export function Select({ options, onChange, ...rest }: SelectProps): ReactElement {
  const pairs = options.map((option) =>
    typeof option === 'string' ? [option, humanise(option)] : option,
  );
  return (
    <select {...rest} onChange={(event) => onChange(event.target.value)}>
      {!pairs.some(([value]) => value === rest.value) && <option value="">Choose…</option>}
      {pairs.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function ChoiceField({ label, help, ...rest }: FieldProps & SelectProps): ReactElement {
  return (
    <Labelled label={label} help={help}>
      {(ids) => <Select {...ids} {...rest} />}
    </Labelled>
  );
}

/** A choice with its label beside it, for a heading or a toolbar. */
export function InlineChoice({ label, ...select }: SelectProps & { label: string }): ReactElement {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: `Select` renders the control
    <label className="row muted">
      {label}
      <Select {...select} />
    </label>
  );
}

export function CheckField({
  checked,
  onChange,
  children,
  ...rest
}: {
  checked: boolean;
  required?: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
  children: ReactNode;
}): ReactElement {
  return (
    <label className="icon-line check-field">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.target.checked)}
        {...rest}
      />
      <span>{children}</span>
    </label>
  );
}

/** Returns the props of the `CheckField` that puts one item into a list, or takes it out. */
export function tickOf(
  item: string,
  ticked: string[],
  onChange: (ticked: string[]) => void,
): Pick<ComponentProps<typeof CheckField>, 'checked' | 'onChange'> {
  return {
    checked: ticked.includes(item),
    onChange: (isOn) => onChange(isOn ? [...ticked, item] : ticked.filter((each) => each !== item)),
  };
}

type FieldOf<Name> = (name: Name) => Pick<FieldProps, 'value' | 'onChange'>;
type TextName<Form> = {
  [Name in keyof Form]: Form[Name] extends string ? Name : never;
}[keyof Form];

/** Returns a function that gives the props that tie a field to one of the form's texts. */
export function fieldsOf<Form>(
  form: Form,
  onChange: (form: Form) => void,
): FieldOf<TextName<Form>> {
  return (name) => ({
    value: String(form[name]),
    onChange: (value) => onChange({ ...form, [name]: value }),
  });
}

/** Keeps the state of a small form, and gives the props that tie a field to one of its texts. */
export function useFields<Form>(initial: Form): [Form, FieldOf<TextName<Form>>] {
  const [form, setForm] = useState(initial);
  return [form, fieldsOf(form, setForm)];
}

/** Returns the lines of a `LongField` that are not blank, trimmed. */
export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

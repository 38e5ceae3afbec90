// Lists the different values of a column, each with the answer that it becomes.
import type { ReactElement } from 'react';
import {
  type ColumnCounts,
  type ColumnPreview,
  type ColumnValue,
  remarksOnColumn,
} from '#shared/rubrics/column-answers.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import type { Question } from '#shared/rubrics/rubric.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { Select } from '../../ui/Field.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';

/** Gives the answer for each value that the user has changed. An empty one is no answer. */
type Mapped = Map<string, string>;

interface TargetProps {
  question: Question;
  value: ColumnValue;
  target: string;
  onChange(target: string): void;
}

function Target({ question, value, target, onChange }: TargetProps): ReactElement {
  const { control, choices } = typeOf(question);
  const label = `What ${value.text} becomes`;
  const none = value.answer === undefined ? 'Does not fit' : 'No answer';
  if (control !== 'one' || !choices)
    return (
      <input
        aria-label={label}
        placeholder={none}
        value={target}
        onChange={(event) => onChange(event.target.value)}
      />
    );
  const options = choices(question).map((choice): [string, string] => [choice.label, choice.label]);
  return (
    <Select
      aria-label={label}
      options={[['', none], ...options]}
      value={target}
      onChange={onChange}
    />
  );
}

function countsWith(map: Mapped, preview: ColumnPreview): ColumnCounts {
  const counts = { ...preview };
  for (const { text, count, answer } of preview.values.filter((each) => map.has(each.text))) {
    counts[answer === undefined ? 'unreadable' : 'recorded'] -= count;
    counts[map.get(text)?.trim() ? 'recorded' : 'empty'] += count;
  }
  return counts;
}

interface ValueMapProps {
  question: Question;
  preview: ColumnPreview;
  map: Mapped;
  onChange(map: Mapped): void;
}

export function ValueMap({ question, preview, map, onChange }: ValueMapProps): ReactElement {
  const { values, omitted } = preview;
  const counts = countsWith(map, preview);
  const change = ({ text, answer = '' }: ColumnValue, target: string): void => {
    const changed = new Map(map).set(text, target);
    if (target === answer) changed.delete(text);
    onChange(changed);
  };
  const hasValuesToMap = values.length > 0 && typeOf(question).control !== 'text';
  return (
    <>
      {hasValuesToMap && (
        <ScrollArea label="The column's values" className="card value-map">
          <table className="figures">
            <thead>
              <tr>
                <th scope="col">Value</th>
                <th scope="col">Records</th>
                <th scope="col">Becomes</th>
              </tr>
            </thead>
            <tbody>
              {values.map((value) => (
                <tr key={value.text} data-fits={value.answer !== undefined || map.has(value.text)}>
                  <th scope="row" className="mono truncate" title={value.text}>
                    {value.text}
                  </th>
                  <td>{formatNumber(value.count)}</td>
                  <td>
                    <Target
                      question={question}
                      value={value}
                      target={map.get(value.text) ?? value.answer ?? ''}
                      onChange={(target) => change(value, target)}
                    />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          {omitted > 0 && <p className="list-row muted">And {countOf(omitted, 'rarer value')}.</p>}
        </ScrollArea>
      )}
      <div role="status">
        <Notice tone={counts.unreadable > 0 || counts.recorded === 0 ? 'warning' : 'success'}>
          <strong>{countOf(counts.recorded, 'answer')} will be recorded.</strong>{' '}
          {remarksOnColumn(counts).map((remark) => `${remark}. `)}
        </Notice>
      </div>
    </>
  );
}

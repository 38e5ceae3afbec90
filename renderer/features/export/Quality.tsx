// The statement of quality on the export screen: the choice of its sample, and its words.
import type { ReactElement } from 'react';
import { describeQuality, type QualityStatement } from '#shared/quality.ts';
import { useEngine } from '../../app/engine.ts';
import { ChoiceField } from '../../ui/Field.tsx';
import { Notice } from '../../ui/Notice.tsx';

interface QualityChoiceProps {
  kind?: string;
  sample?: string;
  onChange(sample?: string): void;
}

export function QualityChoice({ kind, sample, onChange }: QualityChoiceProps): ReactElement | null {
  const samples = useEngine('listSamples', {}).data?.filter((each) => each.kind === kind) ?? [];
  // A saved recipe may name a sample that has been deleted since.
  const names = new Set([...samples.map(({ name }) => name), ...(sample ? [sample] : [])]);
  if (names.size === 0) return null;
  return (
    <ChoiceField
      label="Statement of quality"
      help="Says what a sample shows of the unread rows."
      options={[['', 'None'], ...[...names].map((name): [string, string] => [name, name])]}
      value={sample ?? ''}
      onChange={(name) => onChange(name || undefined)}
    />
  );
}

export function QualityNotice({ statement }: { statement: QualityStatement }): ReactElement {
  const [claim, ...howToTakeIt] = describeQuality(statement);
  return (
    <Notice tone="success">
      <strong>{claim}</strong>
      <p>{howToTakeIt.join(' ')}</p>
    </Notice>
  );
}

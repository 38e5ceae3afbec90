// A screen about one kind of record that takes verdicts, with the choice of kind in its header.
import type { LucideIcon } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useEngine } from '../../app/engine.ts';
import { useSection, useSession } from '../../app/session.ts';
import { Select } from '../../ui/Field.tsx';
import { Empty, Pending } from '../../ui/States.tsx';

interface KindScreenProps {
  title: string;
  icon: LucideIcon;
  children(kind: string): ReactElement;
}

export function KindScreen({ title, icon, children }: KindScreenProps): ReactElement {
  const catalogue = useSession((session) => session.catalogue);
  const inUse = useSection().kind;
  const everything = { selection: { view: '-is:missing', query: '' }, field: 'kind', typed: '' };
  const { data: counts, error } = useEngine('completeValue', everything);
  const kinds = catalogue.kinds.filter(
    ({ name, vocabulary }) =>
      vocabulary && counts?.some(({ text, count }) => text === name && count),
  );
  const [chosen, setChosen] = useState(inUse);
  const kind = (
    kinds.find(({ name }) => name === chosen) ??
    kinds.find(({ lanes }) => lanes) ??
    kinds[0]
  )?.name;
  return (
    <>
      <header className="screen-header">
        <h1>{title}</h1>
        {kinds.length > 1 && (
          <Select
            aria-label="Kind of record"
            value={kind ?? ''}
            options={kinds.map(({ name, pluralLabel }) => [name, pluralLabel])}
            onChange={setChosen}
          />
        )}
      </header>
      {!counts && <Pending error={error} />}
      {kind && children(kind)}
      {counts && !kind && (
        <Empty icon={icon} title="Nothing here takes a verdict">
          Import answers to audit, and this shows how far you are.
        </Empty>
      )}
    </>
  );
}

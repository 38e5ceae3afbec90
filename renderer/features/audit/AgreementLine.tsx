import { Equal, EqualNot } from 'lucide-react';
import type { ReactElement } from 'react';
import type { AuditView, RawOutput } from '#shared/audit.ts';
import { countOf } from '#shared/wording.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { Button } from '../../ui/Button.tsx';

export const agrees = ({ isAllJson, differences }: RawOutput): boolean =>
  isAllJson && differences.length === 0;

function describe({ label, json, isAllJson, differences }: RawOutput): string {
  const subject = `The ${label.toLowerCase()}`;
  const verdict =
    differences.length === 0
      ? 'agrees with the parsed output'
      : `differs from the parsed output in ${countOf(differences.length, 'place')}`;
  if (isAllJson) return `${subject} ${verdict}.`;
  return json
    ? `${subject} has other text around its JSON. That JSON ${verdict}.`
    : `${subject} is not JSON, so it cannot be compared.`;
}

interface AgreementLineProps {
  view: AuditView;
  shown: RawOutput;
  selected?: string;
  onSelect(pointer: string): void;
}

/** Speaks of every raw text, so that a difference cannot hide behind the tab that is not shown. */
export function AgreementLine({
  view,
  shown,
  selected,
  onSelect,
}: AgreementLineProps): ReactElement {
  const { differences } = shown;
  const at = differences.findIndex(({ pointer }) => pointer === selected);
  const next = differences[(at + 1) % differences.length];
  const showNext = next && (() => onSelect(next.pointer));
  useCommands({ nextDifference: showNext });
  const allAgree = view.raw.every(agrees);
  const others = view.raw.filter((raw) => raw !== shown);
  const aside = others.map((raw) =>
    agrees(raw) ? `The ${raw.label.toLowerCase()} agrees.` : describe(raw),
  );
  return (
    <p className="row top-bar agreement" data-agrees={allAgree}>
      {allAgree ? (
        <Equal className="success" aria-hidden />
      ) : (
        <EqualNot className="warning" aria-hidden />
      )}
      <span>{[describe(shown), ...aside].join(' ')}</span>
      {showNext && (
        <Button className="push" small keys="c" onClick={showNext}>
          {at === -1 || differences.length === 1 ? 'Show' : `${at + 1} of ${differences.length}`}
        </Button>
      )}
    </p>
  );
}

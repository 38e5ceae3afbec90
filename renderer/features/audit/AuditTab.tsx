import './audit.css';
import { type ReactElement, useState } from 'react';
import type { AuditView, RawOutput } from '#shared/audit.ts';
import type { RecordDetail } from '#shared/records.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { useKind } from '../../app/session.ts';
import { useIsNarrow } from '../../ui/hooks.ts';
import { Split } from '../../ui/Split.tsx';
import { AgreementLine } from './AgreementLine.tsx';
import { DetailPane } from './DetailPane.tsx';
import { ParsedPane } from './ParsedPane.tsx';
import { RawPane } from './RawPane.tsx';
import { ReviewPanel } from './ReviewPanel.tsx';

/** What the reviewer has picked on one record. It is forgotten on the next. */
interface Picks {
  key: number;
  rawId?: string;
  pointer?: string;
}

/** The text that disagrees with the parsed output is the one worth seeing first. */
function mostTelling({ raw }: AuditView): RawOutput | undefined {
  return raw.find(({ differences, isAllJson }) => differences.length > 0 || !isAllJson) ?? raw[0];
}

export function AuditTab({ record }: { record: RecordDetail }): ReactElement | null {
  const { key, view, review } = record;
  const vocabulary = useKind(record.kind)?.vocabulary;
  const isNarrow = useIsNarrow();
  const [stored, setPicks] = useState<Picks>();
  const picks = stored?.key === key ? stored : { key };
  const raw = view && (view.raw.find(({ id }) => id === picks.rawId) ?? mostTelling(view));
  const other = view?.raw.find((candidate) => candidate !== raw);
  const showRaw = (rawId: string): void => setPicks({ ...picks, rawId });
  useCommands({ exactText: other && (() => showRaw(other.id)) });
  if (!view || !review || !vocabulary || !raw) return null;

  const link = {
    selected: picks.pointer,
    onSelect: (pointer?: string) => setPicks({ ...picks, pointer }),
  };
  const agreement = <AgreementLine view={view} shown={raw} {...link} />;
  const rawPane = <RawPane key={key} texts={view.raw} shown={raw} onShow={showRaw} {...link} />;
  const parsedPane = <ParsedPane key={key} fields={view.fields} against={raw} {...link} />;
  const details = <DetailPane record={record} view={view} />;
  const panel = <ReviewPanel key={key} record={record} review={review} vocabulary={vocabulary} />;

  if (isNarrow) {
    return (
      <div className="scroll audit-stacked">
        {agreement}
        <div>{rawPane}</div>
        <div>{parsedPane}</div>
        <div>{details}</div>
        <div>{panel}</div>
      </div>
    );
  }
  return (
    <Split label="Review panel" secondSize="310px" minSizes={['400px', '280px']}>
      <Split
        label="Prompt pane"
        orientation="vertical"
        secondSize="28%"
        minSizes={['140px', '36px']}
      >
        <div className="fill">
          {agreement}
          <Split label="Raw and parsed output" secondSize="54%" minSizes={['180px', '180px']}>
            {rawPane}
            {parsedPane}
          </Split>
        </div>
        {details}
      </Split>
      {panel}
    </Split>
  );
}

import { type DetailTab, usePicked } from '../evidence/picked.ts';
import './audit.css';
import type { ReactElement, ReactNode } from 'react';
import type { RecordDetail } from '#shared/records.ts';
import { familyDetailTabs } from '../../app/family.ts';
import { useKind } from '../../app/session.ts';
import { useIsNarrow } from '../../ui/hooks.ts';
import { Split } from '../../ui/Split.tsx';
import { ClosestPassages } from '../evidence/ClosestPassages.tsx';
import { Guidelines } from '../rubric/Guidelines.tsx';
import { SpanMarks } from '../rubric/spans/SpanMarks.tsx';
import { DetailPane } from './DetailPane.tsx';
import { ReviewPanel } from './ReviewPanel.tsx';

/** The share of the height, in percent, that these details are given when they are chosen. */
const HEIGHTS: Partial<Record<DetailTab, number>> = { verdicts: 36, similar: 36, evidence: 48 };

interface AuditLayoutProps {
  record: RecordDetail;
  /** A line above the panes. */
  banner?: ReactNode;
  /** What the record came from, where there is such a thing, and then the record. */
  panes: [ReactElement | undefined, ReactElement];
}

function Beside({ details, closest }: Record<'details' | 'closest', ReactNode>): ReactNode {
  if (!closest) return details;
  return (
    <Split label="Closest hidden passages" secondSize="48%" minSizes={['180px', '180px']}>
      {details}
      {closest}
    </Split>
  );
}

function Panes({ record, banner, panes: [first, second] }: AuditLayoutProps): ReactElement {
  const vocabulary = useKind(record.kind)?.vocabulary;
  const isNarrow = useIsNarrow();
  const { key, review, view, prose, conversation, leaks } = record;
  const { detail = record.isDisputed ? 'verdicts' : undefined } = usePicked(key);
  const closest = leaks?.isCompared && <ClosestPassages key={key} record={record} />;
  const details = <DetailPane record={record} />;
  const panel = review && vocabulary && (
    <ReviewPanel key={key} record={record} review={review} vocabulary={vocabulary} />
  );

  if (isNarrow) {
    return (
      <div className="scroll audit-stacked">
        {banner}
        {first && <div>{first}</div>}
        <div>{second}</div>
        <div>{details}</div>
        {closest && <div>{closest}</div>}
        <Guidelines record={record} />
        <div>{panel}</div>
      </div>
    );
  }
  // With only findings to show, the pane below needs less room.
  const hasPrompt = view || closest || (leaks && !conversation && !prose?.source?.isOwn);
  const hasAttached = record.attached.length > 0;
  const label = hasPrompt ? 'Prompt pane' : 'Findings pane';
  const height =
    detail && (HEIGHTS[detail] ?? familyDetailTabs().find(({ id }) => id === detail)?.height);
  const reading = (
    <Split
      key={label}
      label={label}
      orientation="vertical"
      secondSize={hasPrompt || hasAttached ? '34%' : '110px'}
      widenedTo={height}
      minSizes={['140px', '36px']}
    >
      <div className="fill">
        {banner}
        {first ? (
          <Split label="Raw and parsed output" secondSize="54%" minSizes={['180px', '180px']}>
            {first}
            {second}
          </Split>
        ) : (
          second
        )}
      </div>
      <Beside details={details} closest={closest} />
    </Split>
  );
  if (!panel) return reading;
  return (
    <Split label="Review panel" secondSize="320px" minSizes={['400px', '290px']}>
      <div className="with-guidelines">
        <div className="fill">{reading}</div>
        <Guidelines record={record} />
      </div>
      {panel}
    </Split>
  );
}

/** The frame in which every kind is judged: one or two panes, details below, the review beside. */
export function AuditLayout(props: AuditLayoutProps): ReactElement {
  return (
    <SpanMarks record={props.record}>
      <Panes {...props} />
    </SpanMarks>
  );
}

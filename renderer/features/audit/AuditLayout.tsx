import './audit.css';
import './panes.css';
import type { ReactElement, ReactNode } from 'react';
import type { RecordDetail } from '#shared/records.ts';
import { familyDetailTabs } from '../../app/family.ts';
import { useKind } from '../../app/session.ts';
import { useIsNarrow } from '../../ui/hooks.ts';
import { Split } from '../../ui/Split.tsx';
import { ClosestPassages } from '../evidence/ClosestPassages.tsx';
import { type DetailTab, usePicked } from '../evidence/picked.ts';
import { Guidelines } from '../rubric/Guidelines.tsx';
import { SpanMarks } from '../rubric/spans/SpanMarks.tsx';
import { agrees } from './AgreementLine.tsx';
import {
  type Arrangement,
  arrange,
  firstShare,
  type PaneId,
  type PanesOfRecord,
  panesIn,
} from './arrangement.ts';
import { DetailPane } from './DetailPane.tsx';
import { Pane } from './Pane.tsx';
import { ReviewPanel } from './ReviewPanel.tsx';
import { usePanes } from './use-panes.ts';

/** The share of the height, in percent, that these details are given when they are chosen. */
const HEIGHTS: Partial<Record<DetailTab, number>> = { verdicts: 36, similar: 36, evidence: 48 };

const MIN_SIZES: Record<'horizontal' | 'vertical', [string, string]> = {
  horizontal: ['180px', '180px'],
  vertical: ['90px', '36px'],
};

interface AuditLayoutProps {
  record: RecordDetail;
  /** A line above the panes. */
  banner?: ReactNode;
  /** Shows what the record came from, where there is such a thing. */
  source?: ReactElement;
  answer: ReactElement;
}

function panesOf({ record, source }: AuditLayoutProps): PanesOfRecord {
  const { view, prose, conversation, leaks, attached } = record;
  const hasClosest = Boolean(leaks?.isCompared);
  const hasEvidence = leaks !== undefined && !conversation && !prose?.source?.isOwn;
  const raw = view && (view.raw.every(agrees) ? 'agreeing raw' : 'differing raw');
  return {
    source: raw ?? (source && 'prose'),
    hasClosest,
    hasMuchDetail: hasClosest || hasEvidence || attached.length > 0,
  };
}

function useDetailHeight({ key, isDisputed }: RecordDetail): number | undefined {
  const { detail = isDisputed ? 'verdicts' : undefined } = usePicked(key);
  return detail && (HEIGHTS[detail] ?? familyDetailTabs().find(({ id }) => id === detail)?.height);
}

function Panes(props: AuditLayoutProps): ReactElement {
  const { record, banner, source, answer } = props;
  const { key, kind, review } = record;
  const vocabulary = useKind(kind)?.vocabulary;
  const isNarrow = useIsNarrow();
  const detailHeight = useDetailHeight(record);
  const arrangement = arrange(panesOf(props));
  const control = usePanes(record, arrangement, isNarrow);
  const contents: Record<PaneId, ReactNode> = {
    source,
    answer,
    details: <DetailPane record={record} />,
    closest: record.leaks?.isCompared && <ClosestPassages key={key} record={record} />,
    review: review && vocabulary && (
      <ReviewPanel key={key} record={record} review={review} vocabulary={vocabulary} />
    ),
  };
  const pane = (id: PaneId): ReactNode =>
    contents[id] && (
      <Pane id={id} control={control}>
        {contents[id]}
      </Pane>
    );

  if (isNarrow) {
    return (
      <div className="scroll audit-stacked">
        {banner}
        {pane('source')}
        {pane('answer')}
        {pane('details')}
        {pane('closest')}
        <Guidelines record={record} />
        {pane('review')}
      </div>
    );
  }
  const draw = (part: Arrangement): ReactNode => {
    if (typeof part === 'string') return pane(part);
    const { label, variant, orientation, secondSize, parts } = part;
    const isAboveDetails = orientation === 'vertical' && panesIn(parts[1]).includes('details');
    return (
      <Split
        label={label}
        storedAs={[kind, label, variant].filter(Boolean).join(' ')}
        orientation={orientation}
        secondSize={secondSize}
        minSizes={MIN_SIZES[orientation]}
        widenedTo={isAboveDetails ? detailHeight : undefined}
        firstShare={firstShare(part, control.enlarged)}
      >
        {draw(parts[0])}
        {draw(parts[1])}
      </Split>
    );
  };
  const reading = (
    <div className="fill">
      {banner}
      {draw(arrangement)}
    </div>
  );
  if (!contents.review) return reading;
  return (
    <Split
      label="Review panel"
      storedAs={`${kind} Review panel`}
      secondSize="320px"
      minSizes={['400px', '290px']}
      firstShare={control.enlarged === 'review' ? 50 : undefined}
    >
      <div className="with-guidelines">
        {reading}
        <Guidelines record={record} />
      </div>
      {pane('review')}
    </Split>
  );
}

/** The frame in which every kind is judged: the record and its details, with the review beside. */
export function AuditLayout(props: AuditLayoutProps): ReactElement {
  return (
    <SpanMarks record={props.record}>
      <Panes {...props} />
    </SpanMarks>
  );
}

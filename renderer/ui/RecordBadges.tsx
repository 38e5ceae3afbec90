// How a record's state looks, wherever it is shown. Colour always comes with an icon and words.
import {
  Archive,
  Award,
  Ban,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDotDashed,
  CircleHelp,
  CircleX,
  EyeOff,
  FileInput,
  FileQuestion,
  Flag,
  GitCompareArrows,
  History,
  type LucideIcon,
  RotateCcw,
  Scale,
  ScanSearch,
  TriangleAlert,
  UserCheck,
} from 'lucide-react';
import type { ReactElement } from 'react';
import type { RecordDetail, RecordRow } from '#shared/records.ts';
import {
  AUDIT_LABELS,
  type AuditState,
  isAccepted,
  isStatus,
  STATUS_LABELS,
  type Status,
} from '#shared/review.ts';
import { describeEligibility, type Eligibility, TIER_LABELS } from '#shared/training.ts';
import { countOf } from '#shared/wording.ts';
import { useListedEligibility } from '../app/listed-eligibility.ts';
import { Badge, type Tone } from './Badge.tsx';

export const STATUS_BADGES: Record<Status, { icon: LucideIcon; tone: Tone }> = {
  draft: { icon: CircleDashed, tone: 'neutral' },
  accepted: { icon: CircleCheck, tone: 'success' },
  accepted_as_draft: { icon: CircleDotDashed, tone: 'accent' },
  useful_needs_revision: { icon: RotateCcw, tone: 'warning' },
  rejected: { icon: CircleX, tone: 'danger' },
  superseded: { icon: Archive, tone: 'neutral' },
};

const AUDIT_BADGES: Record<
  Exclude<AuditState, 'none'>,
  { icon: LucideIcon; tone: Tone; short: string }
> = {
  here: { icon: UserCheck, tone: 'success', short: 'Audited here' },
  arrived: { icon: FileInput, tone: 'neutral', short: 'Came with the file' },
  stale: { icon: History, tone: 'warning', short: 'Changed since' },
};

export const TIER_BADGES: Record<Eligibility['tier'], { icon: LucideIcon; tone: Tone }> = {
  gold: { icon: Award, tone: 'success' },
  draft: { icon: CircleDotDashed, tone: 'warning' },
  none: { icon: Ban, tone: 'danger' },
};

interface StatusBadgeProps {
  status: string;
  plain?: boolean;
}

export function StatusBadge({ status, plain }: StatusBadgeProps): ReactElement | null {
  if (status === '') return null;
  return isStatus(status) ? (
    <Badge {...STATUS_BADGES[status]} plain={plain}>
      {STATUS_LABELS[status]}
    </Badge>
  ) : (
    <Badge icon={CircleHelp} tone="danger" plain={plain} title="This is not a known status">
      “{status}”
    </Badge>
  );
}

/** A reason's code is its name in a few words, and the whole sentence is the badge's title. */
function briefReason({ reasons, repeats }: Eligibility): string {
  const code = reasons.find((reason) => reason.code !== 'accepted-as-draft')?.code;
  if (code) return `: ${code.replaceAll('-', ' ')}`;
  if (reasons.length > 0) return ': by its verdict';
  return repeats ? ': duplicate' : '';
}

interface TierBadgeProps {
  eligibility: Eligibility | undefined;
  plain?: boolean;
}

function TierBadge({ eligibility, plain }: TierBadgeProps): ReactElement | null {
  if (!eligibility) return null;
  const { tier } = eligibility;
  return (
    <Badge {...TIER_BADGES[tier]} plain={plain} title={describeEligibility(eligibility)}>
      {TIER_LABELS[tier]}
      {plain && briefReason(eligibility)}
    </Badge>
  );
}

interface RowStatusProps {
  row: RecordRow | RecordDetail;
  plain?: boolean;
}

function ListedTier({ row, plain }: RowStatusProps): ReactElement {
  return <TierBadge eligibility={useListedEligibility(row)} plain={plain} />;
}

/** An acceptance that came with the file is still to be audited, so it must not look like one given here. */
function Acceptance({ row, plain }: RowStatusProps): ReactElement {
  if (row.audit === 'here') return <StatusBadge status={row.status} plain={plain} />;
  const title = `Its file says "${row.status}". Nobody has audited it here.`;
  return (
    <Badge icon={FileInput} plain={plain} title={title}>
      Accepted in file
    </Badge>
  );
}

/** Shows the status, or why there is none. An acceptance comes with what an export makes of it. */
export function RowStatus({ row, plain }: RowStatusProps): ReactElement {
  if (row.isBlind) {
    return (
      <Badge icon={EyeOff} plain={plain} title="Earlier verdicts are hidden until yours is in">
        Blind
      </Badge>
    );
  }
  if (row.isDisputed) {
    return (
      <Badge icon={Scale} tone="warning" plain={plain}>
        Disagreement
      </Badge>
    );
  }
  // A kind that takes no verdicts may have a status of its own, which nobody audits.
  if (!isAccepted(row.status) || row.audit === 'none')
    return <StatusBadge status={row.status} plain={plain} />;
  return (
    <span className="row acceptance">
      <Acceptance row={row} plain={plain} />
      {'text' in row ? (
        <TierBadge eligibility={row.eligibility} plain={plain} />
      ) : (
        <ListedTier row={row} plain={plain} />
      )}
    </span>
  );
}

export function AuditBadge({
  audit,
  reviewer,
  isBulk,
}: Pick<RecordRow, 'audit' | 'reviewer' | 'isBulk'>): ReactElement | null {
  if (audit === 'none') return null;
  const { short, ...look } = AUDIT_BADGES[audit];
  return (
    <Badge {...look} plain title={`${AUDIT_LABELS[audit]}. Reviewer: ${reviewer}`}>
      {audit === 'here' && isBulk ? 'Given in bulk' : short}
    </Badge>
  );
}

export function FindingBadges({ row }: { row: RecordRow }): ReactElement {
  const { errors, warnings, conflicted, missing } = row;
  return (
    <span className="row">
      {conflicted && (
        <Badge plain tone="danger" icon={GitCompareArrows}>
          Conflict
        </Badge>
      )}
      {missing && (
        <Badge plain tone="warning" icon={FileQuestion}>
          Gone
        </Badge>
      )}
      {errors > 0 && (
        <Badge plain tone="danger" icon={CircleAlert}>
          {countOf(errors, 'error')}
        </Badge>
      )}
      {warnings > 0 && (
        <Badge plain tone="warning" icon={TriangleAlert}>
          {countOf(warnings, 'warning')}
        </Badge>
      )}
    </span>
  );
}

export function FlagBadge({ flags }: { flags: number }): ReactElement | null {
  return flags === 0 ? null : (
    <Badge plain tone="danger" icon={Flag}>
      {countOf(flags, 'flag')}
    </Badge>
  );
}

export function EvidenceBadge({
  scan,
  evidence,
}: Pick<RecordRow, 'scan' | 'evidence'>): ReactElement | null {
  if (scan === 'waiting') return <Badge plain>Scanning…</Badge>;
  return evidence === 0 ? null : (
    <Badge plain tone="evidence" icon={ScanSearch}>
      {countOf(evidence, 'match', 'matches')}
    </Badge>
  );
}

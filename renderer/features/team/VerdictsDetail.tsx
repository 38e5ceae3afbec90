// Everybody's verdict on one record, side by side.
import './team.css';
import { Flag, Tag } from 'lucide-react';
import type { ReactElement } from 'react';
import type { RecordDetail } from '#shared/records.ts';
import type { GivenVerdict } from '#shared/team.ts';
import { listOf } from '#shared/wording.ts';
import { useKind } from '../../app/session.ts';
import { Badge } from '../../ui/Badge.tsx';
import { StatusBadge } from '../../ui/RecordBadges.tsx';
import { formatTime } from '../../ui/time.ts';

function mannerOf({ isRuling, isBulk, isOverruled, isOnOtherVersion }: GivenVerdict): string[] {
  const manners = {
    Ruling: isRuling,
    'In bulk': isBulk,
    Overruled: isOverruled,
    'On another version': isOnOtherVersion,
  };
  return Object.entries(manners).flatMap(([manner, holds]) => (holds ? [manner] : []));
}

export function VerdictsDetail({ record: { kind, team } }: { record: RecordDetail }): ReactElement {
  const checklist = useKind(kind)?.vocabulary?.checklist ?? [];
  const { verdicts = [], assigned = [] } = team ?? {};
  return (
    <div className="stack padded">
      <ul className="verdict-cards">
        {verdicts.map((verdict) => {
          const { reviewer, at, status, flags, labels, notes, isRuling } = verdict;
          return (
            <li
              key={`${reviewer} ${isRuling} ${at}`}
              className="stack"
              data-stands={verdict.counts}
            >
              <p className="row wrapping">
                <strong>{reviewer}</strong>
                <StatusBadge status={status} />
              </p>
              <p className="muted">
                {[...(at ? [formatTime(at)] : []), ...mannerOf(verdict)].join(' · ')}
              </p>
              <p className="row wrapping">
                {flags.map((id) => (
                  <Badge key={id} plain tone="danger" icon={Flag}>
                    {checklist.find((each) => each.id === id)?.label ?? id}
                  </Badge>
                ))}
                {labels.map((label) => (
                  <Badge key={label} plain icon={Tag}>
                    {label}
                  </Badge>
                ))}
              </p>
              {notes.map((note) => (
                <p key={note}>{note}</p>
              ))}
            </li>
          );
        })}
      </ul>
      {assigned.length > 0 && <p className="muted">Assigned to {listOf(assigned)}.</p>}
    </div>
  );
}

import { CalendarCheck, CalendarClock, CircleAlert, Plus } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import {
  type CalibrationEntry,
  type CounselorView,
  describeSchedule,
  type Reliance,
} from '#shared/families/ghost/counselor.ts';
import { humanise } from '#shared/wording.ts';
import { DialogButton } from '../../../app/shell/DialogButton.tsx';
import { Badge } from '../../../ui/Badge.tsx';
import { List } from '../../../ui/List.tsx';
import { Section } from '../../../ui/Section.tsx';
import { StateBadge } from './badges.tsx';
import { openSource } from './open.ts';
import { Timeline } from './Timeline.tsx';
import {
  AssessmentDialog,
  OutcomeDialog,
  RelianceDialog,
  ReviewDialog,
} from './TrackRecordDialogs.tsx';

const ROWS_AT_FIRST = 6;

interface NewestFirstProps {
  label: string;
  empty: string;
  rows: ReactNode[];
}

function NewestFirst({ label, empty, rows }: NewestFirstProps): ReactElement {
  return (
    <List label={label} items={rows.toReversed()} empty={empty} atFirst={ROWS_AT_FIRST}>
      {(row) => row}
    </List>
  );
}

interface RelianceRowProps {
  reliance: Reliance;
  view: CounselorView;
}

function RelianceRow({ reliance, view }: RelianceRowProps): ReactElement {
  const { key, path, date, grade, text, action, outcome, errors, isAssessed } = reliance;
  return (
    <li className="list-row wrapping">
      <button
        type="button"
        className="entry-date link"
        title={path}
        onClick={() => openSource(key)}
      >
        {date || 'No date'}
      </button>
      <span className="list-main">
        {text}
        <span className="muted">
          {humanise(grade)} · {action} {outcome}
        </span>
      </span>
      {errors.length > 0 && (
        <Badge plain tone="danger" icon={CircleAlert}>
          {errors.join(', ')}
        </Badge>
      )}
      {!outcome && (
        <DialogButton small dialog={<OutcomeDialog reliance={reliance} />}>
          Outcome…
        </DialogButton>
      )}
      {outcome && !isAssessed && (
        <DialogButton small dialog={<AssessmentDialog view={view} reliance={reliance} />}>
          Assess…
        </DialogButton>
      )}
    </li>
  );
}

function EntryRow({ entry }: { entry: CalibrationEntry }): ReactElement {
  const { date, counsel, assessment, magnitude, note } = entry;
  return (
    <li className="list-row wrapping">
      <span className="entry-date">{date}</span>
      <span className="list-main">
        {counsel}
        <span className="muted">{[magnitude, note].filter(Boolean).join(' · ')}</span>
      </span>
      <StateBadge state={assessment} />
    </li>
  );
}

export function TrackRecord({ view }: { view: CounselorView }): ReactElement {
  const { reliance, calibration } = view;
  const { schedule, entries } = calibration;
  const scheduling = (
    <>
      <Badge plain icon={CalendarClock} tone={schedule.state === 'overdue' ? 'warning' : 'neutral'}>
        {describeSchedule(schedule)}
      </Badge>
      <DialogButton small icon={CalendarCheck} dialog={<ReviewDialog view={view} />}>
        Record a review…
      </DialogButton>
    </>
  );
  return (
    <>
      <Section title="Track record" aside={scheduling}>
        <div className="card">
          <Timeline view={view} />
          {reliance.length + entries.length === 0 && (
            <p className="list-row muted">
              Its counsel, and how that turned out, will be charted here.
            </p>
          )}
        </div>
      </Section>
      <div className="columns">
        <Section
          title="Reliance"
          aside={
            <DialogButton small icon={Plus} dialog={<RelianceDialog view={view} />}>
              Record reliance…
            </DialogButton>
          }
        >
          <NewestFirst
            label="Reliance records"
            empty="Nobody is recorded as having followed its counsel."
            rows={reliance.map((each) => (
              <RelianceRow key={each.key} reliance={each} view={view} />
            ))}
          />
        </Section>
        <Section
          title="Calibration"
          aside={
            <DialogButton small icon={Plus} dialog={<AssessmentDialog view={view} />}>
              Add an entry…
            </DialogButton>
          }
        >
          <NewestFirst
            label="Calibration entries"
            empty="None of its counsel has been assessed."
            rows={entries.map((entry, index) => <EntryRow key={index} entry={entry} />)}
          />
        </Section>
      </div>
    </>
  );
}

import { CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CoverageDimension, Fixture } from '#shared/families/ghostlight/coverage.ts';
import { humanise } from '#shared/wording.ts';
import { showTab } from '../../../app/navigation.ts';
import { Badge } from '../../../ui/Badge.tsx';
import { useFirstRows } from '../../../ui/use-first-rows.tsx';

interface Counts {
  accepted: number;
  underWay: number;
  dropped: number;
}

const ROWS_AT_FIRST = 8;
const BADGES = {
  accepted: { icon: CircleCheck, tone: 'success' },
  'under-way': { icon: CircleDashed, tone: 'neutral' },
  dropped: { icon: CircleX, tone: 'danger' },
} as const;

export function countsOf(fixtures: Fixture[]): Counts {
  const count = (wanted: Fixture['standing']): number =>
    fixtures.filter(({ standing }) => standing === wanted).length;
  return { accepted: count('accepted'), underWay: count('under-way'), dropped: count('dropped') };
}

export function FixtureStatus({ fixture }: { fixture: Fixture }): ReactElement {
  const { standing, status } = fixture;
  return (
    <Badge plain {...BADGES[standing]}>
      {humanise(status)}
    </Badge>
  );
}

export function Bar({ counts, scale }: { counts: Counts; scale: number }): ReactElement {
  return (
    <span className="bar" aria-hidden>
      <i className="accepted" style={{ width: `${(100 * counts.accepted) / scale}%` }} />
      <i className="under-way" style={{ width: `${(100 * counts.underWay) / scale}%` }} />
    </span>
  );
}

function describe({ accepted, underWay, dropped }: Counts): string {
  const parts = [
    accepted > 0 && `${accepted} accepted`,
    underWay > 0 && `${underWay} under way`,
    accepted + underWay === 0 && dropped > 0 && `${dropped} dropped`,
  ];
  return parts.filter(Boolean).join(', ') || 'None';
}

/** The thinnest come first, since they are the gaps. A row opens to name its fixtures. */
export function Dimension({
  dimension: { id, label, rows },
  fixtures,
}: {
  dimension: CoverageDimension;
  fixtures: Fixture[];
}): ReactElement {
  const isStatus = id === 'status';
  const counted = rows.map((row) => {
    const members = row.fixtures.flatMap((index) => fixtures[index] ?? []);
    return { ...row, members, counts: countsOf(members) };
  });
  const ordered = isStatus
    ? counted
    : counted.toSorted(
        (a, b) => a.counts.accepted - b.counts.accepted || a.counts.underWay - b.counts.underWay,
      );
  const { shown, more } = useFirstRows(ordered, ROWS_AT_FIRST);
  const scale = Math.max(1, ...counted.map(({ counts }) => counts.accepted + counts.underWay));
  const gaps = counted.filter(({ counts }) => counts.accepted === 0).length;
  return (
    <section aria-label={label}>
      <div className="row section-heading">
        <h2>{label}</h2>
        {!isStatus && (
          <span className="muted push">
            {gaps} of {rows.length} with nothing accepted
          </span>
        )}
      </div>
      <div className="card">
        {shown.map(({ value, remark, members, counts }) => (
          <details key={value}>
            <summary className="list-row coverage-row">
              <span className="list-main">
                <span className="truncate" title={value}>
                  {value}
                </span>
                {remark && <span className="muted truncate">{remark}</span>}
              </span>
              <Bar counts={counts} scale={scale} />
              <span
                className={
                  counts.accepted + counts.underWay === 0 && !isStatus ? 'warning' : 'muted'
                }
              >
                {isStatus ? members.length : describe(counts)}
              </span>
            </summary>
            <ul className="coverage-members">
              {members.length === 0 && <li className="muted">No fixture has this.</li>}
              {members.map((fixture) => (
                <li key={fixture.pointer} className="row">
                  <button
                    type="button"
                    className="link mono truncate"
                    onClick={() => showTab('source', { pointer: fixture.pointer })}
                  >
                    {fixture.id}
                  </button>
                  <FixtureStatus fixture={fixture} />
                </li>
              ))}
            </ul>
          </details>
        ))}
        {rows.length === 0 && <p className="list-row muted">No entry names any.</p>}
        {more}
      </div>
    </section>
  );
}

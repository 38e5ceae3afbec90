// Draws each split's size, and its mix of labels and lengths.
import type { ReactElement } from 'react';
import type { ExportSummary } from '#shared/training.ts';
import { formatNumber } from '#shared/wording.ts';
import { Section } from '../../ui/Section.tsx';
import { Bar } from './Charts.tsx';

const percent = (count: number, of: number): string => `${Math.round((100 * count) / of)}%`;

interface MixRowsProps {
  title: string;
  names: string[];
  splits: ExportSummary['mix']['splits'];
  of: 'labels' | 'lengths';
}

/** Each bar is a share of its own split, so bars of one length in a row mean an even mix. */
function MixRows({ title, names, splits, of }: MixRowsProps): ReactElement | null {
  if (names.length < 2) return null;
  return (
    <tbody>
      <tr>
        <th className="eyebrow" scope="rowgroup" colSpan={splits.length + 1}>
          {title}
        </th>
      </tr>
      {names.map((name, at) => (
        <tr key={name}>
          <th scope="row" dir="auto" className="truncate" title={name}>
            {name}
          </th>
          {splits.map((split) => (
            <Share
              key={split.name}
              count={split[of][at] ?? 0}
              of={split.rows}
              isNeeded={of === 'labels'}
            />
          ))}
        </tr>
      ))}
    </tbody>
  );
}

/** `isNeeded` makes a count of none stand out. */
function Share({
  count,
  of,
  isNeeded,
}: {
  count: number;
  of: number;
  isNeeded?: boolean;
}): ReactElement {
  return (
    <td>
      <span className="row">
        <Bar kept={count} of={of} />
        <span className={count === 0 && isNeeded ? 'count warning' : 'count'}>
          {formatNumber(count)}
        </span>
        <span className="muted share">{percent(count, of)}</span>
      </span>
    </td>
  );
}

export function SplitsChart({ summary }: { summary: ExportSummary }): ReactElement | null {
  const { by, labels, splits } = summary.mix;
  if (splits.length < 2) return null;
  const bins = summary.lengths.map(
    ({ from, upTo }) => `${formatNumber(from)} to ${formatNumber(upTo)}`,
  );
  return (
    <Section
      title="Splits"
      help="Rows that would give each other away go to one split, so shares are approximate."
    >
      <div className="card">
        <table className="split-mix">
          <thead>
            <tr>
              <td />
              {splits.map(({ name }) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr>
              <th scope="row">Rows</th>
              {splits.map(({ name, rows }) => (
                <Share key={name} count={rows} of={summary.rows} />
              ))}
            </tr>
          </tbody>
          <MixRows title={`By ${by}`} names={labels} splits={splits} of="labels" />
          <MixRows title="By length, in characters" names={bins} splits={splits} of="lengths" />
        </table>
      </div>
    </Section>
  );
}

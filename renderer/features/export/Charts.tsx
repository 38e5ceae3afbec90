// The preview's pictures: from selected to exported, and the rows' lengths.
import type { ReactElement } from 'react';
import type { ExportSummary } from '#shared/training.ts';
import { countOf, describeCounts, formatNumber } from '#shared/wording.ts';
import { Section } from '../../ui/Section.tsx';
import { capitalised, RecordGroupRow } from './RecordGroupRow.tsx';

export function Bar({
  kept,
  lost = 0,
  of,
}: {
  kept: number;
  lost?: number;
  of: number;
}): ReactElement {
  const width = (count: number): { width: string; minWidth: number } => ({
    width: `${(100 * count) / Math.max(1, of)}%`,
    minWidth: Math.min(count, 1) * 2,
  });
  return (
    <span className="share-bar" aria-hidden>
      <i style={width(kept)} />
      <i className="lost" style={width(lost)} />
    </span>
  );
}

export function Funnel({ summary }: { summary: ExportSummary }): ReactElement {
  const { selected, exported, rows, reasons, tiers, auditedHere, inBulk, corrected } = summary;
  const leftAfter = (index: number): number =>
    reasons.slice(0, index + 1).reduce((left, { count }) => left - count, selected);
  return (
    <Section title="From selected to exported">
      <div className="card funnel">
        <p className="list-row">
          <strong className="list-main">Selected</strong>
          <Bar kept={selected} of={selected} />
          <strong className="count">{formatNumber(selected)}</strong>
        </p>
        {reasons.map((group, index) => (
          <RecordGroupRow key={group.code} group={group} label={capitalised(group.text)}>
            <Bar kept={leftAfter(index)} lost={group.count} of={selected} />
            <span className="count">−{formatNumber(group.count)}</span>
          </RecordGroupRow>
        ))}
        <p className="list-row">
          <span className="list-main">
            <strong>Exported</strong>
            {rows > 0 && (
              <span className="muted">
                As {countOf(rows, 'row')}: {describeCounts(tiers)}; {formatNumber(auditedHere)} read
                here{inBulk > 0 && `, ${formatNumber(inBulk)} judged in bulk`}
                {corrected > 0 && `, ${formatNumber(corrected)} corrected`}
              </span>
            )}
          </span>
          <Bar kept={exported} of={selected} />
          <strong className="count">{formatNumber(exported)}</strong>
        </p>
      </div>
    </Section>
  );
}

export function Lengths({ summary }: { summary: ExportSummary }): ReactElement {
  const { lengths, longRows } = summary;
  const most = Math.max(...lengths.map(({ rows }) => rows));
  const warning = ` ${countOf(longRows, 'row')} may pass TRL's default of 1,024 tokens, and be cut.`;
  return (
    <Section
      title="Lengths"
      help={`Prompt and answer together, in characters.${longRows > 0 ? warning : ''}`}
    >
      <ul className="card histogram">
        {lengths.map(({ from, upTo, rows }) => (
          <li key={from} className="row">
            <span className="list-main">
              {formatNumber(from)} to {formatNumber(upTo)}
            </span>
            <Bar kept={rows} of={most} />
            <span className="count">{formatNumber(rows)}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

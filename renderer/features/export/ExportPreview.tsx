import { ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ExclusionGroup, ExportRecipe, ExportSummary, SampleRow } from '#shared/training.ts';
import { describeCounts, formatNumber, humanise, shorten } from '#shared/wording.ts';
import { visitRecord } from '../../app/navigation.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';

const SAMPLE_LENGTH = 320;

interface PreviewProps {
  summary: ExportSummary;
  onChange(part: Partial<ExportRecipe>): void;
}

function Figure({
  value,
  label,
  detail,
}: {
  value: number;
  label: string;
  detail: string;
}): ReactElement {
  return (
    <div className="figure">
      <dt className="muted">{label}</dt>
      <dd>
        <strong>{formatNumber(value)}</strong>
        <span className="muted">{detail}</span>
      </dd>
    </div>
  );
}

function Obstacle({
  summary: { refusal, heldAsDraft, lanes },
  onChange,
}: PreviewProps): ReactElement | null {
  if (!refusal) return null;
  const isMixed = refusal.cause === 'mixed-lanes';
  return (
    <Notice tone="warning">
      <strong>Nothing can be exported yet.</strong> {refusal.message}
      {(isMixed || heldAsDraft > 0) && (
        <div className="row notice-choices">
          {isMixed &&
            Object.keys(lanes).map((lane) => (
              <Button key={lane} small onClick={() => onChange({ lane })}>
                Use {lane}
              </Button>
            ))}
          <Button
            small
            onClick={() => onChange(isMixed ? { mixLanes: true } : { includeDraft: true })}
          >
            {isMixed ? 'Mix the lanes' : 'Include drafts'}
          </Button>
        </div>
      )}
    </Notice>
  );
}

function Exclusion({ group: { text, count, records } }: { group: ExclusionGroup }): ReactElement {
  return (
    <details>
      <summary className="list-row">
        <ChevronRight className="muted" aria-hidden />
        <span className="list-main">{text.charAt(0).toUpperCase() + text.slice(1)}</span>
        <strong>{formatNumber(count)}</strong>
      </summary>
      <div className="excluded-records">
        {records.map(({ key, id }) => (
          <button
            key={key}
            type="button"
            className="mono truncate"
            onClick={() => visitRecord(key)}
          >
            {id}
          </button>
        ))}
        {count > records.length && (
          <span className="muted">
            And {formatNumber(count - records.length)} more, which excluded.jsonl lists.
          </span>
        )}
      </div>
    </details>
  );
}

function Sample({ row: { id, tier, prompt, completion } }: { row: SampleRow }): ReactElement {
  return (
    <li className="sample-row">
      <div className="row">
        <code className="truncate">{id}</code>
        <Badge tone={tier === 'gold' ? 'success' : 'accent'}>{humanise(tier)}</Badge>
      </div>
      <dl>
        <dt className="muted">Prompt</dt>
        <dd>{shorten(prompt, SAMPLE_LENGTH)}</dd>
        <dt className="muted">Completion</dt>
        <dd className="mono">{shorten(completion, SAMPLE_LENGTH)}</dd>
      </dl>
    </li>
  );
}

export function ExportPreview({ summary, onChange }: PreviewProps): ReactElement {
  const { selected, rows, excluded, reasons, tiers, splits, auditedHere, samples } = summary;
  return (
    <div className="page">
      <Obstacle summary={summary} onChange={onChange} />
      <dl className="card figures">
        <Figure label="Selected" value={selected} detail="" />
        <Figure label="Left out" value={excluded} detail="" />
        <Figure
          label="Rows"
          value={rows}
          detail={[tiers, splits]
            .filter((counts, index) => Object.keys(counts).length > index)
            .map(describeCounts)
            .join(' · ')}
        />
        <Figure
          label="Audited here"
          value={auditedHere}
          detail={rows > auditedHere ? `${formatNumber(rows - auditedHere)} not audited here` : ''}
        />
      </dl>
      {summary.caveats.map((caveat) => (
        <Notice key={caveat}>{caveat}</Notice>
      ))}
      {reasons.length > 0 && (
        <section>
          <h2>Why a record is left out</h2>
          <div className="card">
            {reasons.map((group) => (
              <Exclusion key={group.code} group={group} />
            ))}
          </div>
        </section>
      )}
      {samples.length > 0 && (
        <section>
          <h2>The first rows</h2>
          <ul className="card">
            {samples.map((row) => (
              <Sample key={row.id} row={row} />
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}

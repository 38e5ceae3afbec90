import { diffWords } from 'diff';
import type { ReactElement } from 'react';
import { formatNumber } from '#shared/wording.ts';
import { useEngine } from '../../app/engine.ts';
import { openRecord } from '../../app/navigation.ts';
import { StatusBadge } from '../../ui/RecordBadges.tsx';
import { Pending } from '../../ui/States.tsx';

const NEARBY = 60;
const DIFF_LIMIT_MS = 100;

/** What the other text has in place of this one's words, with long shared stretches left out. */
function Differences({
  title,
  own,
  other,
}: Record<'title' | 'own' | 'other', string>): ReactElement {
  if (own === other) return <p className="muted">{title}: the very same words.</p>;
  const parts = diffWords(own, other, { timeout: DIFF_LIMIT_MS }) ?? [];
  return (
    <p dir="auto">
      <span className="muted">{title}: </span>
      {parts.map(({ value, added, removed }, index) => {
        if (added) return <ins key={index}>{value}</ins>;
        if (removed) return <del key={index}>{value}</del>;
        return value.length > 2 * NEARBY
          ? `${value.slice(0, NEARBY).replace(/\S*$/, '')}… ${value.slice(-NEARBY).replace(/^\S*/, '')}`
          : value;
      })}
    </p>
  );
}

export function SimilarDetail({ recordKey: key }: { recordKey: number }): ReactElement {
  const { data, error } = useEngine('readNearDuplicates', { key });
  if (!data) return <Pending error={error} />;
  const { own, others, count } = data;
  return (
    <ul className="similar">
      {others.map(({ key: twin, id, status, similarity, prompt, answer }) => (
        <li key={twin}>
          <div className="row">
            <button type="button" className="link mono truncate" onClick={() => openRecord(twin)}>
              {id}
            </button>
            <StatusBadge status={status} plain />
            <span className="muted push">
              {Math.floor(100 * similarity)}% of the answer's word pairs in common
            </span>
          </div>
          {prompt !== own.prompt && <Differences title="Prompt" own={own.prompt} other={prompt} />}
          <Differences title="Answer" own={own.answer} other={answer} />
        </li>
      ))}
      {count > others.length && (
        <li className="muted">And {formatNumber(count - others.length)} more.</li>
      )}
    </ul>
  );
}

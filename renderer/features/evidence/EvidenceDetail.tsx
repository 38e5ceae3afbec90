import './evidence.css';
import { type ReactElement, useEffect, useRef } from 'react';
import type { Evidence, FlagCheck, Hit } from '#shared/evidence.ts';
import { Facts } from '../../ui/Facts.tsx';
import { CheckStatus } from './CheckStatus.tsx';
import { fieldOf, HiddenPassage, SourceLink } from './HitCard.tsx';
import { MeaningNote } from './MeaningNote.tsx';
import { usePicked } from './picked.ts';

function Pair({ hit }: { hit: Hit }): ReactElement {
  return (
    <li className="evidence-pair" data-state={hit.state}>
      <div className="stack">
        <span className="muted">
          {[fieldOf(hit), hit.state !== 'open' && hit.state].filter(Boolean).join(' · ')}
        </span>
        <p>
          <span className="hit">{hit.text}</span>
        </p>
      </div>
      <div className="stack">
        <span className="muted">{hit.reason}</span>
        {hit.source && <HiddenPassage source={hit.source} />}
        {hit.source && <SourceLink source={hit.source} />}
      </div>
    </li>
  );
}

interface CheckProps {
  check: FlagCheck;
  hits: Hit[];
  isAskedFor: boolean;
}

function Check({ check, hits, isAskedFor }: CheckProps): ReactElement {
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isAskedFor) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isAskedFor]);
  return (
    <div ref={row} className="evidence-check">
      <h3>{check.label}</h3>
      <CheckStatus check={check} hits={hits} />
      <p className="muted">
        {check.reason} {check.facts && 'This is what the packet says was visible:'}
      </p>
      {check.facts && <Facts groups={check.facts} />}
      <ul>
        {hits
          .filter(({ flag }) => flag === check.id)
          .map((hit) => (
            <Pair key={hit.id} hit={hit} />
          ))}
      </ul>
    </div>
  );
}

/** Shows for each flag what was compared, and each hit beside its hidden passage. */
export function EvidenceDetail({
  recordKey,
  evidence: { checks, hits, meaning },
}: {
  recordKey: number;
  evidence: Evidence;
}): ReactElement {
  const { flag } = usePicked(recordKey);
  return (
    <div className="evidence-detail">
      {checks.map((check) => (
        <Check key={check.id} check={check} hits={hits} isAskedFor={check.id === flag} />
      ))}
      <MeaningNote meaning={meaning} />
    </div>
  );
}

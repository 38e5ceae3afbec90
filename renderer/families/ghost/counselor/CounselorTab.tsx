import './counselor.css';
import type { ReactElement } from 'react';
import { useEngine } from '../../../app/engine.ts';
import { Page } from '../../../ui/Page.tsx';
import { Pending } from '../../../ui/States.tsx';
import { Charter, Corpus, SelfTest } from './Documents.tsx';
import { DecisionLog, FailureClasses, Findings } from './Oversight.tsx';
import { Signatures } from './Signatures.tsx';
import { Head, Tier, UnexplainedChanges } from './Summary.tsx';
import { TrackRecord } from './TrackRecord.tsx';

export function CounselorTab({ recordKey: key }: { recordKey: number }): ReactElement {
  const { data: view, error } = useEngine('readCounselor', { key }, { always: true });
  if (!view) return <Pending error={error} label="Checking its sources and signatures…" />;
  return (
    <>
      <UnexplainedChanges view={view} />
      <Page label="Counselor" className="wide" isMainText>
        <Head view={view} />
        <div className="columns">
          <Tier view={view} />
          <Signatures view={view} />
        </div>
        <Findings view={view} />
        <TrackRecord view={view} />
        <div className="columns">
          <div className="stack stack-of-sections">
            <Charter view={view} />
            <Corpus view={view} />
            <SelfTest view={view} />
            <DecisionLog view={view} />
          </div>
          <FailureClasses view={view} />
        </div>
      </Page>
    </>
  );
}

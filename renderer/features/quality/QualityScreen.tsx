// The guided path from a pile of unread rows to a signed statement of how clean they are.
import { BadgeCheck } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useEngine } from '../../app/engine.ts';
import { Page } from '../../ui/Page.tsx';
import { Pending } from '../../ui/States.tsx';
import { KindScreen } from '../overview/KindScreen.tsx';
import { BoundStep, FixedBoundStep } from './BoundStep.tsx';
import { AcceptStep, ExportStep, ReadStep } from './SampleSteps.tsx';
import { SignalsStep } from './SignalsStep.tsx';

/** The path follows the kind's latest sample without strata, so it needs no state of its own. */
function Path({ kind }: { kind: string }): ReactElement {
  const { data: samples, error } = useEngine('listSamples', {});
  const [setAside, setSetAside] = useState<string>();
  if (!samples) return <Pending error={error} />;
  const latest = samples.find((each) => each.kind === kind && !each.by);
  const sample = latest?.name === setAside ? undefined : latest;
  return (
    <Page label="Quality">
      <p className="lead">
        Read the suspicious rows and a random sample of the rest. The export then says, under your
        signature, how many of the unread rows can be faulty.
      </p>
      <SignalsStep kind={kind} />
      {sample ? (
        <FixedBoundStep sample={sample} onStartAgain={() => setSetAside(sample.name)} />
      ) : (
        <BoundStep kind={kind} takenNames={samples.map(({ name }) => name)} />
      )}
      <ReadStep sample={sample} />
      <AcceptStep sample={sample} />
      <ExportStep sample={sample} />
    </Page>
  );
}

export function QualityScreen(): ReactElement {
  return (
    <KindScreen title="Quality" icon={BadgeCheck}>
      {(kind) => <Path key={kind} kind={kind} />}
    </KindScreen>
  );
}

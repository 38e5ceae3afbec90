// What the record and the queue show while a sample is being read, and once it has been.
import './quality.css';
import { CircleCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import { describeOutlook, type SampleProgress } from '#shared/quality.ts';
import { useEngine } from '../../app/engine.ts';
import { showScreen, useNavigation } from '../../app/navigation.ts';
import { Button } from '../../ui/Button.tsx';
import { Empty } from '../../ui/States.tsx';
import { viewOfSample } from '../overview/samples.ts';
import { useProgress } from './use-progress.ts';

/** Gives nothing unless the query is that of a sample which can carry a statement. */
export function useProgressOfQueue(query: string | undefined): SampleProgress | undefined {
  const samples = useEngine('listSamples', {}).data;
  const sample = samples?.find((each) => viewOfSample(each).selection.query === query);
  const progress = useProgress(sample?.name);
  return progress?.obstacle ? undefined : progress;
}

/** It stands below the record, since the message after each verdict would hide it above. */
export function OutlookLine(): ReactElement | null {
  const progress = useProgressOfQueue(useNavigation(({ openQueue }) => openQueue?.selection.query));
  return progress ? <p className="bottom-bar outlook">{describeOutlook(progress)}</p> : null;
}

export function SampleIsRead({ progress }: { progress: SampleProgress }): ReactElement {
  const goOn = (
    <Button look="primary" onClick={() => showScreen({ name: 'quality' })}>
      Go on
    </Button>
  );
  return (
    <Empty icon={CircleCheck} title="The sample is read" action={goOn}>
      {describeOutlook(progress)}
    </Empty>
  );
}

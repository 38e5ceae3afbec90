// Stands above a record while a sample is being read, and follows the bound from verdict to verdict.
import type { ReactElement } from 'react';
import { describeOutlook } from '#shared/quality.ts';
import { useEngine } from '../../app/engine.ts';
import { showScreen, useNavigation } from '../../app/navigation.ts';
import { Notice } from '../../ui/Notice.tsx';
import { viewOfSample } from '../overview/samples.ts';
import { useProgress } from './use-progress.ts';

export function OutlookNotice(): ReactElement | null {
  const query = useNavigation(({ openQueue }) => openQueue?.selection.query);
  const samples = useEngine('listSamples', {}).data;
  const sample = samples?.find((each) => viewOfSample(each).selection.query === query);
  const progress = useProgress(sample?.name);
  if (!progress || progress.obstacle) return null;
  const isRead = progress.read === progress.size;
  const goOn = { label: 'Go on', onClick: () => showScreen({ name: 'quality' }) };
  return (
    <Notice banner tone={isRead ? 'success' : 'muted'} action={isRead ? goOn : undefined}>
      {describeOutlook(progress)}
    </Notice>
  );
}

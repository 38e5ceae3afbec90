import { Pause, Play } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { countOf } from '#shared/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { callAndRefresh, useEngine } from '../engine.ts';
import { toastError } from '../toasts.ts';

/** Shows how far the local model has come with the records that wait for it. */
export function MeaningProgress(): ReactElement | null {
  const { waiting = 0, isPaused = false } = useEngine('readMeaningProgress', {}).data ?? {};
  const [most, setMost] = useState(0);
  if (waiting > most || (waiting === 0 && most > 0)) setMost(waiting);
  if (waiting === 0) return null;
  return (
    <div className="job">
      <strong>{isPaused ? 'Meaning: paused' : 'Checking meaning…'}</strong>
      <Button
        small
        look="quiet"
        icon={isPaused ? Play : Pause}
        label={`${isPaused ? 'Resume' : 'Pause'} checking meaning`}
        onClick={() => callAndRefresh('pauseMeaning', { isPaused: !isPaused }).catch(toastError)}
      />
      <progress aria-label="Checking meaning" max={most} value={most - waiting} />
      <span className="muted truncate">{countOf(waiting, 'record')} to go</span>
    </div>
  );
}

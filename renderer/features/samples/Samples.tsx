import './samples.css';
import type { ReactElement } from 'react';
import { SAMPLE_IDS, type SampleId } from '#shared/samples.ts';
import { call } from '../../app/engine.ts';
import { sampleInfo } from '../../app/family.ts';
import { toastError } from '../../app/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { StartCard } from '../welcome/StartCard.tsx';

interface SamplesProps {
  disabled?: boolean;
  onChosen?(): void;
}

export function Samples({ disabled, onChosen }: SamplesProps): ReactElement {
  const open = (sample: SampleId): void => {
    onChosen?.();
    call('openSample', { sample }).catch(toastError);
  };
  return (
    <div className="stack samples">
      <div className="starts">
        {SAMPLE_IDS.flatMap((id) => sampleInfo(id) ?? []).map((sample) => (
          <StartCard
            key={sample.id}
            {...sample}
            disabled={disabled}
            onClick={() => open(sample.id)}
          />
        ))}
      </div>
      <div className="row wrapping">
        <span className="muted">The whole sample adds interviews, and a format of its own.</span>
        <Button small className="push" disabled={disabled} onClick={() => open('whole')}>
          Open the whole sample
        </Button>
      </div>
    </div>
  );
}

export function SamplesDialog({ onClose }: { onClose(): void }): ReactElement {
  return (
    <Dialog
      title="Try a sample"
      description="Each opens in a workspace of its own, which keeps what you do there."
      wide
      onClose={onClose}
    >
      <Samples onChosen={onClose} />
    </Dialog>
  );
}

import type { ReactElement } from 'react';
import type { MeaningCheck } from '#shared/model.ts';
import { openHiddenText } from '../../app/navigation.ts';

const REMEDIES: Partial<Record<MeaningCheck['state'], string>> = {
  'no-model': 'Add one',
  damaged: 'Mend it',
};

/** Says whether the local model has compared the record with its hidden text. */
export function MeaningNote({ meaning }: { meaning?: MeaningCheck }): ReactElement | null {
  if (!meaning) return null;
  const remedy = REMEDIES[meaning.state];
  return (
    <p className="muted meaning-note">
      {meaning.reason}{' '}
      {remedy && (
        <button type="button" className="link" onClick={() => openHiddenText()}>
          {remedy}
        </button>
      )}
    </p>
  );
}

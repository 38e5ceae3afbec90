import type { ReactElement } from 'react';
import type { ChangedFile } from '#shared/signing.ts';
import { LazyDiffView } from '../../../ui/editor/LazyDiffView.tsx';
import { Notice } from '../../../ui/Notice.tsx';

export function ChangeDiff({ change }: { change: ChangedFile }): ReactElement {
  const { signed, current = '' } = change;
  if (signed === undefined)
    return (
      <Notice>
        No copy of this file as it was signed is at hand, so the change cannot be shown.
      </Notice>
    );
  return (
    <LazyDiffView
      mayShareColumn
      before={{ label: '− As last signed', text: signed }}
      after={{ label: '+ Now', text: current }}
    />
  );
}

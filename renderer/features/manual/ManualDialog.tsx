import './manual.css';
import { lazy, type ReactElement, Suspense, useState } from 'react';
import type { RecordDetail } from '#shared/records.ts';
import { queryClient } from '../../app/engine.ts';
import { kindDisplay, screenInfo } from '../../app/family.ts';
import { useNavigation } from '../../app/navigation.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { Pending } from '../../ui/States.tsx';

const Manual = lazy(() => import('./Manual.tsx'));

function pageAboutScreen(): string {
  if (!document.querySelector('.workbench')) return 'README.md';
  const { screen } = useNavigation.getState();
  const record =
    screen.name === 'record'
      ? queryClient.getQueryData<RecordDetail>(['getRecord', { key: screen.key }])
      : undefined;
  return `docs/${kindDisplay(record?.kind)?.manualPage ?? screenInfo(screen.name)?.manualPage}`;
}

/** Opens the manual at the page about the screen behind it. */
export function ManualDialog({ onClose }: { onClose(): void }): ReactElement {
  const [path] = useState(pageAboutScreen);
  return (
    <Dialog title="Manual" onClose={onClose}>
      <div className="manual">
        <Suspense fallback={<Pending />}>
          <Manual start={{ path }} />
        </Suspense>
      </div>
    </Dialog>
  );
}

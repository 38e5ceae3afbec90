import { type ComponentProps, lazy, type ReactElement, Suspense } from 'react';
import { Pending } from '../States.tsx';

const DiffView = lazy(() => import('./DiffView.tsx'));

export function LazyDiffView(props: ComponentProps<typeof DiffView>): ReactElement {
  return (
    <Suspense fallback={<Pending />}>
      <DiffView {...props} />
    </Suspense>
  );
}

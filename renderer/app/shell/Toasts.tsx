import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button, RemoveButton } from '../../ui/Button.tsx';
import { dismissToast, takeOffer, useToasts } from '../toasts.ts';

export function Toasts(): ReactElement {
  const { toasts } = useToasts();
  return (
    <div className="toasts" role="status" aria-label="Messages">
      {toasts.map(({ id, tone, message, details = [], action }) => (
        <div key={id} className="floating row toast" role={tone === 'error' ? 'alert' : undefined}>
          {tone === 'error' && <CircleAlert className="danger" aria-hidden />}
          {tone === 'warning' && <TriangleAlert className="warning" aria-hidden />}
          <span>{[message, ...details].join(' ')}</span>
          {action && (
            <Button small onClick={() => takeOffer({ id, action })}>
              {action.label}
            </Button>
          )}
          {tone === 'error' && <RemoveButton label="Dismiss" onClick={() => dismissToast(id)} />}
        </div>
      ))}
    </div>
  );
}

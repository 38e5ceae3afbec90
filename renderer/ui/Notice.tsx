import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { toFailure } from '#shared/errors.ts';

const ICONS = { muted: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone?: keyof typeof ICONS;
  /** Spans its screen from edge to edge. */
  banner?: boolean;
  actions?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = 'muted', banner, actions, children }: NoticeProps): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div
      className={banner ? 'notice banner' : 'notice'}
      data-tone={tone}
      role={tone === 'danger' ? 'alert' : undefined}
    >
      <Icon className={tone} aria-hidden />
      <div>{children}</div>
      {actions}
    </div>
  );
}

/** Says why something was refused. It belongs beside the control that asked. */
export function Refusal({
  error,
  ...rest
}: { error: unknown } & Pick<NoticeProps, 'banner' | 'actions'>): ReactElement | null {
  if (!error) return null;
  const { message, details } = toFailure(error);
  return (
    <Notice tone="danger" {...rest}>
      <strong>{message}</strong>
      <ul>
        {[...new Set(details)].map((detail) => (
          <li key={detail}>{detail}</li>
        ))}
      </ul>
    </Notice>
  );
}

import './welcome.css';
import type { ReactElement } from 'react';
import type { WelcomeCard } from '../../app/family.ts';

export function StartCard({
  icon: Icon,
  title,
  help,
  disabled,
  onClick,
}: WelcomeCard & { disabled?: boolean }): ReactElement {
  return (
    <button type="button" className="start" disabled={disabled} onClick={onClick}>
      <Icon aria-hidden />
      <strong>{title}</strong>
      <span className="muted">{help}</span>
    </button>
  );
}

import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatNumber } from '#shared/wording.ts';
import {
  type Screen,
  type ScreenName,
  showScreen,
  sidebarScreenOf,
  useNavigation,
} from '../navigation.ts';

/** The sidebar is wider while it shows such a count, which would otherwise cut its label short. */
const LONG_COUNT = 10_000;

export interface ItemProps {
  icon: LucideIcon;
  label: string;
  title?: string;
  count?: number;
  isCurrent?: boolean;
  className?: string;
  onClick(): void;
}

export function Item({
  icon: Icon,
  label,
  title = label,
  count,
  isCurrent,
  className = '',
  onClick,
}: ItemProps): ReactElement {
  return (
    <button
      type="button"
      className={`row nav-item ${className}`}
      title={title}
      aria-current={isCurrent ? 'page' : undefined}
      onClick={onClick}
    >
      <Icon aria-hidden />
      <span className="truncate">{label}</span>
      {count !== undefined && (
        <span className={count < LONG_COUNT ? 'nav-count' : 'nav-count long'}>
          {formatNumber(count)}
        </span>
      )}
    </button>
  );
}

/** A sidebar item can open only a screen that needs no parameters. */
type PlainScreenName = {
  [Name in ScreenName]: { name: Name } extends Screen<Name> ? Name : never;
}[ScreenName];

export function ScreenItem({
  name,
  ...item
}: Omit<ItemProps, 'onClick'> & { name: PlainScreenName }): ReactElement {
  const isCurrent = useNavigation(({ screen }) => sidebarScreenOf(screen) === name);
  return <Item {...item} isCurrent={isCurrent} onClick={() => showScreen({ name })} />;
}

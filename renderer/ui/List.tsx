import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { useFirstRows } from './use-first-rows.tsx';

const ROWS_AT_FIRST = 100;

interface ListProps<Item> {
  label?: string;
  items: Item[];
  /** The list says this while it has no items. */
  empty?: string;
  /** This many items are shown until the user asks for more. */
  atFirst?: number;
  /** Returns an `li` with a key. */
  children(item: Item, index: number): ReactNode;
}

/** A card with one row for each item. */
export function List<Item>(props: ListProps<Item>): ReactElement {
  const { label, items, empty, atFirst = ROWS_AT_FIRST, children } = props;
  const { shown, more } = useFirstRows(items, atFirst);
  return (
    <ul className="card" aria-label={label}>
      {shown.map(children)}
      {more && <li>{more}</li>}
      {empty && items.length === 0 && <li className="list-row muted">{empty}</li>}
    </ul>
  );
}

/** A row of a list that can be pressed as a whole. */
export function RowButton(button: ComponentProps<'button'>): ReactElement {
  return (
    <li>
      <button type="button" className="list-row" {...button} />
    </li>
  );
}

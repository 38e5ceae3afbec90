import { type ReactElement, useState } from 'react';
import { formatNumber } from '#shared/wording.ts';

/** Drawing many more at once would freeze the page. */
const ADDED_AT_ONCE = 200;

interface FirstRows<Item> {
  shown: Item[];
  /** This is the button that shows further rows. It is absent once all are shown. */
  more: ReactElement | undefined;
}

/** Keeps a list short until the user asks for the rest. */
export function useFirstRows<Item>(items: Item[], atFirst: number): FirstRows<Item> {
  const [count, setCount] = useState(atFirst);
  const total = formatNumber(items.length);
  const next = count + ADDED_AT_ONCE;
  const more = (
    <button type="button" className="list-row link" onClick={() => setCount(next)}>
      {next >= items.length ? `Show all ${total}` : `Show more of the ${total}`}
    </button>
  );
  return { shown: items.slice(0, count), more: items.length > count ? more : undefined };
}

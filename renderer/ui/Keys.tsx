import type { ReactElement } from 'react';

export const IS_MAC = navigator.userAgent.includes('Macintosh');

const NAMES: Record<string, string> = IS_MAC
  ? { Mod: '⌘', Shift: '⇧', Escape: 'Esc' }
  : { Mod: 'Ctrl', Escape: 'Esc' };

/** Writes a shortcut for a tooltip, where there can be no key caps. */
export function spelledKeys(keys = ''): string {
  return keys.replace('Mod+', IS_MAC ? '⌘' : 'Ctrl+');
}

interface KeysProps {
  keys?: string;
  spoken?: boolean;
}

/** A shortcut as key caps. Beside a control it is decoration; `spoken` makes it content. */
export function Keys({ keys, spoken = false }: KeysProps): ReactElement | null {
  if (!keys) return null;
  return (
    <span className="keys" aria-hidden={!spoken}>
      {keys.split('+').map((key) => (
        <kbd key={key}>{NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key)}</kbd>
      ))}
    </span>
  );
}

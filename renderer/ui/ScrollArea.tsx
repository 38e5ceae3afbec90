import type { ComponentProps, ReactElement } from 'react';

/** A named region that scrolls, and takes focus so that the keyboard can scroll it. */
export function ScrollArea({
  label,
  className = '',
  ...rest
}: { label: string } & ComponentProps<'section'>): ReactElement {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
  return <section aria-label={label} tabIndex={0} className={`scroll ${className}`} {...rest} />;
}

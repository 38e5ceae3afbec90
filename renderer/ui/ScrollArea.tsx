import { type ComponentProps, type ReactElement, useEffect } from 'react';
import { focusMainTextIfLost } from './text-focus.ts';

interface ScrollAreaProps extends ComponentProps<'section'> {
  label: string;
  /** It takes the focus when nothing else has it, and gets it back after a dialog. */
  isMainText?: boolean;
}

/** A named region that scrolls, and takes focus so that the keyboard can scroll it. */
export function ScrollArea({
  label,
  isMainText,
  className = '',
  ...rest
}: ScrollAreaProps): ReactElement {
  useEffect(() => {
    if (isMainText) focusMainTextIfLost();
  }, [isMainText]);
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
      tabIndex={0}
      className={`scroll ${className}`}
      data-main-text={isMainText || undefined}
      {...rest}
    />
  );
}

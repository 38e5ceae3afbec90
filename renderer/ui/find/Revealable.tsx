import { type ComponentProps, type ReactElement, useEffect, useEffectEvent, useRef } from 'react';
import { flushSync } from 'react-dom';

const REVEAL = 'reveal';

/** Has every pane and tab that holds the node come into sight, before it returns. */
export function reveal(node: Node): void {
  flushSync(() => node.dispatchEvent(new Event(REVEAL, { bubbles: true })));
}

interface RevealableProps extends ComponentProps<'div'> {
  onReveal(): void;
}

/** A part of the page that can be out of sight, and is told when something in it must be seen. */
export function Revealable({ onReveal, ...rest }: RevealableProps): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  const onAsked = useEffectEvent(onReveal);
  useEffect(() => {
    const listened = element.current;
    const listener = (): void => onAsked();
    listened?.addEventListener(REVEAL, listener);
    return () => listened?.removeEventListener(REVEAL, listener);
  }, []);
  return <div ref={element} {...rest} />;
}

import {
  type ComponentProps,
  type ReactElement,
  type RefObject,
  useEffect,
  useEffectEvent,
  useRef,
} from 'react';
import { flushSync } from 'react-dom';

const REVEAL = 'reveal';

/** Has every pane and tab that holds the node come into sight, before it returns. */
export function reveal(node: Node): void {
  flushSync(() => node.dispatchEvent(new Event(REVEAL, { bubbles: true })));
}

/** Calls `onReveal` when something in the element must be seen. */
export function useOnReveal(element: RefObject<HTMLElement | null>, onReveal: () => void): void {
  const onAsked = useEffectEvent(onReveal);
  useEffect(() => {
    const listened = element.current;
    const listener = (): void => onAsked();
    listened?.addEventListener(REVEAL, listener);
    return () => listened?.removeEventListener(REVEAL, listener);
  }, [element]);
}

interface RevealableProps extends ComponentProps<'div'> {
  onReveal(): void;
}

/** A part of the page that can be out of sight, and is told when something in it must be seen. */
export function Revealable({ onReveal, ...rest }: RevealableProps): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  useOnReveal(element, onReveal);
  return <div ref={element} {...rest} />;
}

import './terms.css';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { labelAround, termsOfLabel } from './on-screen.ts';

const REST_MS = 500;

/** Gives the label on which the pointer, or the focus after a Tab, has come to rest. */
function useLabelAtRest(): HTMLElement | null {
  const [label, setLabel] = useState<HTMLElement | null>(null);
  useEffect(() => {
    let current: HTMLElement | null = null;
    let timer: number | undefined;
    const hide = (): void => {
      clearTimeout(timer);
      setLabel(null);
    };
    const restOn = ({ target }: Event): void => {
      const next = labelAround(target);
      if (next === current) return;
      current = next;
      hide();
      if (next) timer = window.setTimeout(() => setLabel(next), REST_MS);
    };
    // The focus may move elsewhere by itself, as when a list has loaded, while the pointer still rests.
    const hideIfLeft = ({ target }: Event): void => {
      if (target === window || labelAround(target) === current) hide();
    };
    const listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    window.addEventListener('pointermove', restOn, options);
    window.addEventListener('keyup', (event) => event.key === 'Tab' && restOn(event), options);
    window.addEventListener('blur', hideIfLeft, options);
    for (const type of ['pointerdown', 'keydown', 'wheel'])
      window.addEventListener(type, hide, options);
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, []);
  return label;
}

function Tip({ label }: { label: HTMLElement }): ReactElement | null {
  const tip = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!tip.current || !label.isConnected) return;
    tip.current.showPopover({ source: label });
    label.ariaDescription = tip.current.textContent;
    return () => label.removeAttribute('aria-description');
  }, [label]);
  const terms = termsOfLabel(label);
  if (terms.length === 0) return null;
  return (
    <div
      ref={tip}
      role="tooltip"
      popover="manual"
      className={`floating stack term-tip ${label.closest('nav') ? 'beside' : ''}`}
    >
      {terms.map(({ name, meaning }) => (
        <p key={name}>
          <strong>{name}.</strong> {meaning}
        </p>
      ))}
    </div>
  );
}

/** Explains the terms in any label of the window, where it stands. */
export function TermTip(): ReactElement | null {
  const label = useLabelAtRest();
  return label && <Tip label={label} />;
}

import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { createContext, type ReactElement, type ReactNode, use, useState } from 'react';
import { Button } from './Button.tsx';
import { focusMainText } from './text-focus.ts';

interface DialogProps {
  title: string;
  description?: string;
  wide?: boolean;
  /** Leaves out the heading and the padding. Screen readers still announce the title. */
  bare?: boolean;
  /** A stray click beside it does not throw away what was typed. */
  holdsInput?: boolean;
  /** The default is `CloseDialog`. With neither, the dialog cannot be dismissed. */
  onClose?(): void;
  children: ReactNode;
}

/** Whoever opens a dialog can say here how it closes, so that no prop has to be passed down. */
export const CloseDialog = createContext<(() => void) | undefined>(undefined);

/** Looks by class, because the editor's find box has the role of a dialog even while it is hidden. */
export function isOverlayOpen(): boolean {
  return document.querySelector('.dialog, .menu') !== null;
}

function returnFocus(opener: Element | null): void {
  // What the dialog did may have put the focus in a text or a field already.
  if (document.activeElement?.closest('main .scroll, main input')) return;
  const hasOpener = opener?.isConnected && opener !== document.body;
  // On the button that opened it, Space would open it again where the reader means to scroll.
  const prefersText = !hasOpener || opener.matches('button:not(.dialog *)');
  if (prefersText && focusMainText()) return;
  // A dialog that opened by itself hands the focus to the screen's main list.
  const target = hasOpener ? opener : document.querySelector('[role=grid]');
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

export function Dialog(props: DialogProps): ReactElement {
  const closeFromOpener = use(CloseDialog);
  const { title, description, wide, bare, holdsInput, onClose = closeFromOpener, children } = props;
  const [opener] = useState(document.activeElement);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="overlay" />
        <Primitive.Content
          className={['floating dialog', wide && 'wide', bare && 'bare'].filter(Boolean).join(' ')}
          onCloseAutoFocus={() => returnFocus(opener)}
          onInteractOutside={(event) => holdsInput && event.preventDefault()}
        >
          <header className={bare ? 'visually-hidden' : undefined}>
            <Primitive.Title>{title}</Primitive.Title>
            <Primitive.Description className="muted">{description}</Primitive.Description>
          </header>
          {children}
          {onClose && !bare && <Button icon={X} look="quiet" label="Close" onClick={onClose} />}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

import { Maximize2, Minimize2 } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { commandInfo } from '../../app/commands/table.ts';
import { Button } from '../../ui/Button.tsx';
import { Revealable } from '../../ui/find/Revealable.tsx';
import { spelledKeys } from '../../ui/Keys.tsx';
import type { PaneId } from './arrangement.ts';
import { PANE_COMMANDS, type PaneControl } from './use-panes.ts';

interface PaneProps {
  id: PaneId;
  control: PaneControl;
  children: ReactNode;
}

/** One pane of the audit screen, with the button that enlarges it in its corner. */
export function Pane({ id, control, children }: PaneProps): ReactElement {
  const { enlarged, toggle, reveal } = control;
  const isEnlarged = enlarged === id;
  const keys = spelledKeys(commandInfo(PANE_COMMANDS[id]).keys);
  const label = isEnlarged
    ? `Shrink this pane again (${keys})`
    : `Enlarge this pane (${keys} goes to it, and enlarges it when pressed again)`;
  // The review has no header to hold the button, and makes room for it only while it is enlarged.
  const hasButton = toggle && (id !== 'review' || isEnlarged);
  return (
    <Revealable className="fill pane" data-pane={id} onReveal={() => reveal(id)}>
      {children}
      {hasButton && (
        <Button
          small
          look="quiet"
          className="enlarge"
          // It has a key, and five more stops would only lengthen the way by Tab.
          tabIndex={-1}
          data-enlarged={isEnlarged}
          icon={isEnlarged ? Minimize2 : Maximize2}
          label={label}
          onClick={() => toggle(id)}
        />
      )}
    </Revealable>
  );
}

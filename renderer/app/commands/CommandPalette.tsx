import './commands.css';
import { Command } from 'cmdk';
import type { ReactElement } from 'react';
import { Dialog } from '../../ui/Dialog.tsx';
import { Keys } from '../../ui/Keys.tsx';
import { commandLabel, runCommand, useAvailableCommands } from './registry.ts';
import { allCommands, type CommandId } from './table.ts';

export function CommandPalette({ onClose }: { onClose(): void }): ReactElement {
  const { handlers } = useAvailableCommands();
  const offered = allCommands().filter(({ id }) => handlers[id] && id !== 'palette');
  const choose = (id: CommandId): void => {
    onClose();
    // It runs after the dialog has handed focus back, so that a command can move it.
    setTimeout(() => runCommand(id), 20);
  };
  return (
    <Dialog title="Commands" bare onClose={onClose}>
      <Command className="palette" label="Find a command">
        <Command.Input placeholder="Find a command" />
        <Command.List>
          <Command.Empty>No command here has that name.</Command.Empty>
          {offered.map(({ id, keys }) => (
            <Command.Item key={id} value={commandLabel(id)} onSelect={() => choose(id)}>
              {commandLabel(id)}
              <Keys keys={keys} />
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}

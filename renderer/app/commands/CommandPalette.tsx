import './commands.css';
import { Command } from 'cmdk';
import type { ReactElement } from 'react';
import { Dialog } from '../../ui/Dialog.tsx';
import { Keys } from '../../ui/Keys.tsx';
import { runCommand, useAvailableCommands } from './registry.ts';
import { COMMAND_IDS, COMMANDS, type CommandId } from './table.ts';

export function CommandPalette({ onClose }: { onClose(): void }): ReactElement {
  const { handlers } = useAvailableCommands();
  const choose = (id: CommandId): void => {
    onClose();
    // After the dialog has handed focus back, so that a command can move it.
    setTimeout(() => runCommand(id), 20);
  };
  return (
    <Dialog title="Commands" bare onClose={onClose}>
      <Command className="palette" label="Find a command">
        <Command.Input placeholder="Find a command" />
        <Command.List>
          <Command.Empty>No command here has that name.</Command.Empty>
          {COMMAND_IDS.filter((id) => handlers[id] && id !== 'palette').map((id) => (
            <Command.Item key={id} value={COMMANDS[id].label} onSelect={() => choose(id)}>
              {COMMANDS[id].label}
              <Keys keys={COMMANDS[id].keys} />
            </Command.Item>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}

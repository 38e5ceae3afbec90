import type { ComponentProps, ReactElement } from 'react';
import { Button } from '../../ui/Button.tsx';
import { useAvailableCommands, useCommands } from '../commands/registry.ts';
import { allCommands, type CommandId, commandInfo } from '../commands/table.ts';

interface CommandButtonProps extends ComponentProps<typeof Button> {
  command: CommandId;
  onClick(): void;
}

/** A small button that also offers its action as a command, for as long as it is on screen. */
export function CommandButton({ command, ...button }: CommandButtonProps): ReactElement {
  useCommands({ [command]: button.onClick });
  const { keys } = commandInfo(command);
  // Of the commands on screen that share a key, the first in the table has it.
  const hasKey = useAvailableCommands(({ handlers }) => {
    const first = allCommands().find(({ id, keys: own }) => own === keys && handlers[id]);
    return (first?.id ?? command) === command;
  });
  return <Button small keys={hasKey ? keys : undefined} {...button} />;
}

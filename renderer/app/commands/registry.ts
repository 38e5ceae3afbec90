// A command is available while some component on screen offers a handler for it.
import { useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';
import { type CommandId, commandInfo } from './table.ts';

type Handler = () => unknown;
type Handlers = Partial<Record<CommandId, Handler | undefined>>;
type Labels = Partial<Record<CommandId, string>>;

export const useAvailableCommands = create<{ handlers: Handlers }>(() => ({ handlers: {} }));

/** Tells whether the command was available. */
export function runCommand(id: CommandId): boolean {
  const handler = useAvailableCommands.getState().handlers[id];
  handler?.();
  return handler !== undefined;
}

const labelsOnScreen = new Map<CommandId, () => string | undefined>();

/** Gives the name that a command has on this screen, such as that of the flag which it ticks. */
export function commandLabel(id: CommandId): string {
  return labelsOnScreen.get(id)?.() ?? commandInfo(id).label;
}

/** `labels` replace those of the command table while the commands are offered. */
export function useCommands(offered: Handlers, labels?: Labels): void {
  const latest = useRef({ offered, labels });
  useLayoutEffect(() => {
    latest.current = { offered, labels };
  });

  const ids = (Object.keys(offered) as CommandId[]).filter((id) => offered[id]).join(' ');
  useLayoutEffect(() => {
    const ours = ids === '' ? [] : (ids.split(' ') as CommandId[]);
    const register = (handlerFor: (id: CommandId) => Handler | undefined): void =>
      useAvailableCommands.setState(({ handlers }) => ({
        handlers: { ...handlers, ...Object.fromEntries(ours.map((id) => [id, handlerFor(id)])) },
      }));
    for (const id of ours) labelsOnScreen.set(id, () => latest.current.labels?.[id]);
    register((id) => () => latest.current.offered[id]?.());
    return () => {
      for (const id of ours) labelsOnScreen.delete(id);
      register(() => undefined);
    };
  }, [ids]);
}

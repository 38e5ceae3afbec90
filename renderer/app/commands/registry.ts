// A command is available while some component on screen offers a handler for it.
import { useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';
import type { CommandId } from './table.ts';

type Handler = () => unknown;
type Handlers = Partial<Record<CommandId, Handler | undefined>>;

export const useAvailableCommands = create<{ handlers: Handlers }>(() => ({ handlers: {} }));

/** Tells whether the command was available. */
export function runCommand(id: CommandId): boolean {
  const handler = useAvailableCommands.getState().handlers[id];
  handler?.();
  return handler !== undefined;
}

export function useCommands(offered: Handlers): void {
  const latest = useRef(offered);
  useLayoutEffect(() => {
    latest.current = offered;
  });

  const ids = (Object.keys(offered) as CommandId[]).filter((id) => offered[id]).join(' ');
  useLayoutEffect(() => {
    const ours = ids === '' ? [] : (ids.split(' ') as CommandId[]);
    const register = (handlerFor: (id: CommandId) => Handler | undefined): void =>
      useAvailableCommands.setState(({ handlers }) => ({
        handlers: { ...handlers, ...Object.fromEntries(ours.map((id) => [id, handlerFor(id)])) },
      }));
    register((id) => () => latest.current[id]?.());
    return () => register(() => undefined);
  }, [ids]);
}

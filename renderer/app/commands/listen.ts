// Connects the keyboard and the native menu to the command table.
import { isOverlayOpen } from '../../ui/Dialog.tsx';
import { IS_MAC } from '../../ui/Keys.tsx';
import { chordOf } from './chord.ts';
import { runCommand, useAvailableCommands } from './registry.ts';
import { COMMAND_IDS, COMMANDS, type CommandId } from './table.ts';

const MENU_DELAY_MS = 150;
const TEXT_ENTRY = 'input:not([type=checkbox], [type=radio]), textarea, select, .monaco-editor';

const isTyping = (): boolean => Boolean(document.activeElement?.closest(TEXT_ENTRY));
const isTextHistory = (id: CommandId): boolean => id === 'undo' || id === 'redo';

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || isOverlayOpen()) return;
  const chord = chordOf(event, IS_MAC);
  const id = chord && COMMAND_IDS.find((candidate) => COMMANDS[candidate].keys === chord);
  if (!id) return;
  if (isTyping() && (!chord.startsWith('Mod+') || isTextHistory(id))) {
    if (id === 'back' && document.activeElement instanceof HTMLElement)
      document.activeElement.blur();
    return;
  }
  if (event.repeat || runCommand(id)) event.preventDefault();
}

function onMenuCommand(id: CommandId): void {
  if (isTextHistory(id) && isTyping()) document.execCommand(id);
  else if (!isOverlayOpen()) runCommand(id);
}

let lastMenu = '';

function sendMenu(): void {
  const { handlers } = useAvailableCommands.getState();
  const items = COMMAND_IDS.map((id) => {
    const { label, menu, keys } = COMMANDS[id];
    // macOS would act on a single key's accelerator even while the user is typing.
    const accelerator =
      IS_MAC && !keys?.startsWith('Mod+') ? undefined : keys?.replace('Mod', 'CommandOrControl');
    return { id, label, menu, accelerator, enabled: handlers[id] !== undefined };
  });
  const serialised = JSON.stringify(items);
  if (serialised !== lastMenu) void window.winnow.call('setMenu', { items });
  lastMenu = serialised;
}

export function listenForCommands(): void {
  window.addEventListener('keydown', onKeyDown);
  window.winnow.subscribe((event) => {
    if (event.type === 'command') onMenuCommand(event.id as CommandId);
  });
  let timer: number | undefined;
  useAvailableCommands.subscribe(() => {
    clearTimeout(timer);
    timer = window.setTimeout(sendMenu, MENU_DELAY_MS);
  });
  sendMenu();
}

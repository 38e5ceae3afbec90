// Connects the keyboard and the native menu to the command table.
import { isOverlayOpen } from '../../ui/Dialog.tsx';
import { IS_MAC } from '../../ui/Keys.tsx';
import { toast } from '../toasts.ts';
import { chordOf } from './chord.ts';
import { bufferKey, onBufferedKey } from './key-buffer.ts';
import { commandLabel, runCommand, useAvailableCommands } from './registry.ts';
import { allCommands, type CommandId, commandInfo } from './table.ts';

const MENU_DELAY_MS = 150;
const TEXT_ENTRY = 'input:not([type=checkbox], [type=radio]), textarea, select, .monaco-editor';

const isTyping = (): boolean => Boolean(document.activeElement?.closest(TEXT_ENTRY));
const isTextHistory = (id: CommandId): boolean => id === 'undo' || id === 'redo';

function commandFor(event: KeyboardEvent): CommandId | undefined {
  const chord = chordOf(event, IS_MAC);
  const matches = chord ? allCommands().filter(({ keys }) => keys === chord) : [];
  const { handlers } = useAvailableCommands.getState();
  return (matches.find(({ id }) => handlers[id]) ?? matches[0])?.id;
}

function onKeyDown(event: KeyboardEvent): void {
  const id = commandFor(event);
  if (!id || event.defaultPrevented || event.isComposing || isOverlayOpen()) return;
  if (isTyping() && (!commandInfo(id).keys?.startsWith('Mod+') || isTextHistory(id))) {
    if (id === 'back' && document.activeElement instanceof HTMLElement)
      document.activeElement.blur();
    return;
  }
  if (event.repeat || runCommand(id)) event.preventDefault();
}

/** Sends a copy of a key to what has the focus, and tells whether that has taken it. */
function sendToFocus(event: KeyboardEvent, { bubbles }: { bubbles: boolean }): boolean {
  const { key, code, shiftKey, ctrlKey, metaKey } = event;
  const press = { key, code, shiftKey, ctrlKey, metaKey };
  const copy = new KeyboardEvent('keydown', { ...press, bubbles, cancelable: true });
  return document.activeElement?.dispatchEvent(copy) === false;
}

function typeBufferedKey(event: KeyboardEvent): void {
  const { key, ctrlKey, metaKey } = event;
  const isCharacter = [...key].length === 1 && !ctrlKey && !metaKey;
  if (isCharacter) document.execCommand('insertText', false, key);
  else if (key === 'Backspace') document.execCommand('delete');
  else sendToFocus(event, { bubbles: true });
}

/** A rubric's question takes digits and arrows before any command does. */
function isTakenByQuestion(event: KeyboardEvent): boolean {
  const isInQuestion = Boolean(document.activeElement?.closest('.questions'));
  return isInQuestion && sendToFocus(event, { bubbles: false });
}

/** Replays typing and moving. A verdict is dropped, as its key was pressed before the record showed. */
function replayBufferedKey(event: KeyboardEvent): void {
  const id = commandFor(event);
  if (!isTyping() && isTakenByQuestion(event)) return;
  if (isTyping()) typeBufferedKey(event);
  else if (id && commandInfo(id).judges)
    toast(`"${commandInfo(id).label}" was ignored: the record was not on screen yet.`);
  else if (id) runCommand(id);
}

function onMenuCommand(id: CommandId): void {
  if (isTextHistory(id) && isTyping()) document.execCommand(id);
  else if (!isOverlayOpen()) runCommand(id);
}

let lastMenu = '';

function sendMenu(): void {
  const { handlers } = useAvailableCommands.getState();
  const items = allCommands().map(({ id, menu, keys }) => {
    // macOS would act on a single key's accelerator even while the user is typing.
    const accelerator =
      IS_MAC && !keys?.startsWith('Mod+') ? undefined : keys?.replace('Mod', 'CommandOrControl');
    return { id, label: commandLabel(id), menu, accelerator, enabled: handlers[id] !== undefined };
  });
  const serialised = JSON.stringify(items);
  if (serialised !== lastMenu) void window.winnow.call('setMenu', { items });
  lastMenu = serialised;
}

export function listenForCommands(): void {
  window.addEventListener('keydown', bufferKey, { capture: true });
  window.addEventListener('keydown', onKeyDown);
  onBufferedKey(replayBufferedKey);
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

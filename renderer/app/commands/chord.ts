export type KeyPress = Pick<
  KeyboardEvent,
  'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'
>;

const SIGNS: Record<string, string> = {
  BracketLeft: '[',
  BracketRight: ']',
  Semicolon: ';',
  Quote: "'",
};

/** Where letters are not Latin, the key's place on the keyboard stands in for its letter. */
function nameOf({ key, code }: KeyPress): string {
  const isForeignLetter = /^\p{L}$/u.test(key) && !/^\p{sc=Latin}$/u.test(key);
  if (!isForeignLetter) return key;
  return code.startsWith('Key') ? code.slice(3) : (SIGNS[code] ?? key);
}

/** Many layouts type these with AltGr or Option, and Windows reports AltGr as Control and Alt. */
function isTypedSign({ key, ctrlKey, metaKey, altKey }: KeyPress): boolean {
  return ['[', ']', '\\'].includes(key) && !metaKey && (altKey || !ctrlKey);
}

/** Names a key press as the command table does, on any keyboard layout. */
export function chordOf(press: KeyPress, isMac: boolean): string | undefined {
  const { key, code, ctrlKey, metaKey, altKey, shiftKey } = press;
  const mod = isMac ? metaKey : ctrlKey;
  const other = isMac ? ctrlKey : metaKey;
  if (isTypedSign(press)) return key;
  if (altKey || other) return undefined;
  const name = nameOf(press);
  // Some layouts put symbols on the unshifted number row.
  const digit = !shiftKey && code.startsWith('Digit') ? code.slice(5) : undefined;
  if (mod && digit) return `Mod+${digit}`;
  if (mod) return `Mod+${shiftKey ? 'Shift+' : ''}${name.toUpperCase()}`;
  if (digit) return digit;
  if (!/^[a-z]$/i.test(name)) return name;
  // Caps Lock changes a letter's case without Shift.
  return shiftKey ? undefined : name.toLowerCase();
}

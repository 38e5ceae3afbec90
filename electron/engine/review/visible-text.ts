import { withoutSpacing } from '#shared/text.ts';

const SPACE = 0x20;
const DELETE = 0x7f;
/** It is looked up, since a comparison would be mispredicted at every space. */
const IS_VISIBLE = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > SPACE && byte !== DELETE),
);

/** Gives what `withoutSpacing` does. Every imported row needs it, and for ASCII this is several times as quick. */
export function visibleText(text: string): string {
  const bytes = Buffer.from(text);
  if (bytes.length !== text.length) return withoutSpacing(text);
  let length = 0;
  for (let at = 0; at < bytes.length; at += 1) {
    const byte = bytes[at] as number;
    bytes[length] = byte;
    length += IS_VISIBLE[byte] as number;
  }
  return bytes.toString('latin1', 0, length);
}

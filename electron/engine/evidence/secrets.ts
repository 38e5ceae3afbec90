// Finds what must not leave the machine: private keys, well-known tokens and passwords in addresses.
import { hash } from 'node:crypto';
import { hasAnyHint, PATTERNS, withoutSecrets } from '#shared/secrets.ts';
import type { TextRange } from '#shared/text.ts';

const EMAIL = /[\p{L}\p{N}._%+-]{1,64}@(?:[\p{L}\p{N}-]{1,63}\.){1,6}\p{L}{2,24}/u;
const SHOWN_CHARACTERS = 4;
const ID_LENGTH = 16;

export interface Secret {
  /** It is the same wherever the same secret stands, escaped or not. */
  id: string;
  label: string;
  /** Shows only enough of it to find it by. */
  shown: string;
  range: TextRange;
}

const beginningOf = (found: string): string => `${[...found].slice(0, SHOWN_CHARACTERS).join('')}…`;

export function secretsIn(text: string): Secret[] {
  if (!hasAnyHint(text)) return [];
  return PATTERNS.flatMap(({ label, pattern }) =>
    [...text.matchAll(pattern)].map(({ 0: found, index: start }) => ({
      id: hash('sha256', found.replace(/\\+[nrt]?|\s/g, '')).slice(0, ID_LENGTH),
      label,
      shown: found.startsWith(':') ? '://…@' : beginningOf(found),
      range: { start, end: start + found.length },
    })),
  );
}

/** Masks the secrets in each string, when it is given to `JSON.stringify` as the replacer. */
export function hidingSecrets(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? withoutSecrets(value) : value;
}

/** An e-mail address keeps no row out, but is worth a look. This gives the first one's beginning. */
export function emailIn(text: string): string | undefined {
  const found = text.includes('@') ? EMAIL.exec(withoutSecrets(text))?.[0] : undefined;
  return found && beginningOf(found);
}

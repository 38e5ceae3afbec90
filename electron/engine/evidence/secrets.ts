// Finds what must not leave the machine: private keys, well-known tokens and passwords in addresses.
import { hash } from 'node:crypto';
import type { TextRange } from '#shared/text.ts';

interface Pattern {
  label: string;
  /** Most texts have none of these, and are spared the slower pattern. */
  hints: string[];
  pattern: RegExp;
}

/** Also after a line break or a tab that is written as an escape, and after one of an address. */
const WORD_START = /(?:(?<![A-Za-z\d])|(?<=\\[nt]|%[\dA-Fa-f]{2}))/;
const TOKENS = [
  /sk-[\w-]{20,}/,
  /[rs]k_live_\w{16,}/,
  /gh[porsu]_\w{30,}/,
  /github_pat_\w{30,}/,
  /glpat-[\w-]{20,}/,
  /(?:hf|npm)_[A-Za-z\d]{30,}/,
  /xox[abprs]-[\w-]{10,}/,
  /A[KS]IA[A-Z\d]{16}/,
  /AIza[\w-]{35}/,
  /eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
  /Bearer [\w.~+/-]{24,}/,
];

const PATTERNS: Pattern[] = [
  {
    label: 'a private key',
    hints: ['PRIVATE KEY'],
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?:.{0,8000}?-----END [A-Z ]{0,20}PRIVATE KEY|[\w+/=\s\\-]{0,8000})/gs,
  },
  {
    label: 'a key or token',
    hints: [
      'sk-',
      'k_live_',
      'ghp_',
      'gho_',
      'ghr_',
      'ghs_',
      'ghu_',
      'github_pat_',
      'glpat-',
      'hf_',
      'npm_',
      'xox',
      'AKIA',
      'ASIA',
      'AIza',
      'eyJ',
      'Bearer ',
    ],
    pattern: new RegExp(
      `${WORD_START.source}(?:${TOKENS.map(({ source }) => source).join('|')})`,
      'g',
    ),
  },
  {
    label: 'a password in an address',
    hints: ['://', ':\\/\\/'],
    // JSON inside a string may have its slashes escaped. Digits and a slash are a port and a path.
    pattern: /(?<=[a-z]):\\?\/\\?\/[^\s:/@"]{0,128}:(?!\d*\\?\/)[^\s@"]{1,256}@/gi,
  },
];

const EMAIL = /[\p{L}\p{N}._%+-]{1,64}@(?:[\p{L}\p{N}-]{1,63}\.){1,6}\p{L}{2,24}/u;
const ANY_HINT = new RegExp(
  PATTERNS.flatMap(({ hints }) => hints.map((hint) => hint.replaceAll('\\', '\\\\'))).join('|'),
);
const SHOWN_CHARACTERS = 4;
const ID_LENGTH = 16;

export interface Secret {
  /** It is the same wherever the same secret stands, escaped or not. */
  id: string;
  label: string;
  /** Only enough of it to find it by. */
  shown: string;
  range: TextRange;
}

const beginningOf = (found: string): string => `${[...found].slice(0, SHOWN_CHARACTERS).join('')}…`;

export function secretsIn(text: string): Secret[] {
  if (!ANY_HINT.test(text)) return [];
  const likely = PATTERNS.filter(({ hints }) => hints.some((hint) => text.includes(hint)));
  return likely.flatMap(({ label, pattern }) =>
    [...text.matchAll(pattern)].map(({ 0: found, index: start }) => ({
      id: hash('sha256', found.replace(/\\+[nrt]?|\s/g, '')).slice(0, ID_LENGTH),
      label,
      shown: found.startsWith(':') ? '://…@' : beginningOf(found),
      range: { start, end: start + found.length },
    })),
  );
}

/** For a text that names a record or a query, and is written where no secret may stand. */
export function withoutSecrets(text: string): string {
  if (!ANY_HINT.test(text)) return text;
  return PATTERNS.reduce((masked, { pattern }) => masked.replace(pattern, '[secret]'), text);
}

/** Does the same for each string of a value, as `JSON.stringify` goes through it. */
export function hidingSecrets(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? withoutSecrets(value) : value;
}

/** An e-mail address keeps no row out, but is worth a look. This gives the first one's beginning. */
export function emailIn(text: string): string | undefined {
  const found = text.includes('@') ? EMAIL.exec(withoutSecrets(text))?.[0] : undefined;
  return found && beginningOf(found);
}

// Recognises a secret: a private key, a well-known token or a password in an address.

interface Pattern {
  label: string;
  /** Most texts have none of these, and are spared the slower pattern. */
  hints: string[];
  pattern: RegExp;
}

/** A word also starts after an escaped line break or tab, and after an address's escape like %20. */
const WORD_START = /(?:(?<![A-Za-z\d])|(?<=\\[nt]|%[\dA-Fa-f]{2}))/;
/** A token of letters and digits alone turns up by chance in the base64 of about one photograph in 500. */
const NOT_IN_BASE64 = String.raw`(?<!(?:[A-Za-z\d+/]|\\/){1000})`;
const TOKENS = [
  /sk-[\w-]{20,}/,
  /[rs]k_live_\w{16,}/,
  /gh[porsu]_\w{30,}/,
  /github_pat_\w{30,}/,
  /glpat-[\w-]{20,}/,
  /(?:hf|npm)_[A-Za-z\d]{30,}/,
  /xox[abprs]-[\w-]{10,}/,
  new RegExp(String.raw`A[KS]IA${NOT_IN_BASE64}[A-Z\d]{16}`),
  new RegExp(String.raw`AIza${NOT_IN_BASE64}[\w-]{35}`),
  /eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/,
  /Bearer [\w.~+/-]{24,}/,
];

/** JSON inside a string may have its slashes escaped. */
const SLASHES = String.raw`:\\?\/\\?\/`;
/** A cloud's token can be very long. Such a one ends at the next address, which keeps the search linear. */
const PASSWORD = String.raw`(?:[^\s@"]{1,256}|(?:(?!${SLASHES})[^\s@"]){257,8000})`;

export const PATTERNS: Pattern[] = [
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
    // With the start of a word in front of them all, the search would take three times as long.
    pattern: new RegExp(TOKENS.map(({ source }) => WORD_START.source + source).join('|'), 'g'),
  },
  {
    label: 'a password in an address',
    hints: ['://', ':\\/\\/'],
    // Digits and a slash are a port and a path.
    pattern: new RegExp(
      String.raw`(?<=[a-z])${SLASHES}[^\s:/@"]{0,8000}:(?!\d*\\?\/)${PASSWORD}@`,
      'gi',
    ),
  },
];

/** Prose seldom has these. A hint without one is sought by its first character. */
const RARE_CHARACTER = /[A-Zx_:-]/;
const HINTS_BY_RARE_CHARACTER = [
  ...Map.groupBy(
    PATTERNS.flatMap(({ hints }) =>
      hints.map((hint) => ({ hint, at: Math.max(0, hint.search(RARE_CHARACTER)) })),
    ),
    ({ hint, at }) => hint.charAt(at),
  ),
];

/** Going from one rare character to the next is several times as quick as a pattern of all hints. */
export function hasAnyHint(text: string): boolean {
  for (const [rare, hints] of HINTS_BY_RARE_CHARACTER) {
    for (let found = text.indexOf(rare); found !== -1; found = text.indexOf(rare, found + 1))
      for (const { hint, at } of hints) if (text.startsWith(hint, found - at)) return true;
  }
  return false;
}

/** Masks a text that names a record or a query, and is written where no secret may stand. */
export function withoutSecrets(text: string): string {
  if (!hasAnyHint(text)) return text;
  return PATTERNS.reduce((masked, { pattern }) => masked.replace(pattern, '[secret]'), text);
}

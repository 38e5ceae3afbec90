// Reads OpenSSH's allowed_signers file, which says who may sign with which key, for what, and when.
import { WinnowError } from '#shared/errors.ts';
import { quote } from '#shared/wording.ts';
import { lineOf, parsePublicKey } from './public-key.ts';
import { readingsOfTime } from './times.ts';
import { Malformed } from './wire.ts';

export interface AllowedSigner {
  /** Lines count from 0. */
  line: number;
  principals: string;
  blob: Buffer;
  limits: string;
  isAuthority: boolean;
  namespaces?: string;
  validAfter?: number;
  validBefore?: number;
}

export interface Claim {
  signer: string;
  namespace: string;
  signedAt: string;
}

/** A quotation mark may open anywhere in the names, and they end where it closes. */
const LINE =
  /^[ \t]*(?:([^ \t\r"]*)"([^"]*)"[ \t]*|([^ \t\r"]+)[ \t]+)(?:((?:[^ \t"]|"[^"]*")+)[ \t]+)??([^ \t"]+[ \t]+AAAA.*)$/s;
/** OpenSSH gives up on a list with a pattern of this many bytes. */
const LONG_PATTERN = 1023;

function withOption(signer: AllowedSigner, option: string): AllowedSigner {
  if (option.toLowerCase() === 'cert-authority') return { ...signer, isAuthority: true };
  const [, name = '', value = ''] = /^([^=]+)="([^"]*)(?<!\\)"$/.exec(option) ?? [];
  switch (name.toLowerCase()) {
    case 'namespaces':
      return { ...signer, namespaces: value };
    case 'valid-after':
      return { ...signer, validAfter: Math.max(...readingsOfTime(value)) };
    case 'valid-before':
      return { ...signer, validBefore: Math.min(...readingsOfTime(value)) };
    default:
      throw new Malformed(`${quote(option)} is not an option that OpenSSH knows`);
  }
}

export function parseSignerLine(text: string, line: number): AllowedSigner {
  const [, beforeQuote = '', quoted = '', bare, limits = '', key] = LINE.exec(text) ?? [];
  if (!key) throw new Malformed('it is not a name followed by a public key');
  const signer = { line, principals: bare ?? beforeQuote + quoted, limits, isAuthority: false };
  const options = limits.match(/(?:[^,"]|"[^"]*")+/g) ?? [];
  const names = options.map((option) => option.replace(/=.*/, '').toLowerCase());
  if (options.join(',') !== limits || new Set(names).size < names.length)
    throw new Malformed('an option is empty or given twice');
  const allowed = options.reduce(withOption, { ...signer, blob: parsePublicKey(key).blob });
  if ((allowed.validAfter ?? 0) >= (allowed.validBefore ?? Infinity))
    throw new Malformed('its valid-before is not later than its valid-after');
  return allowed;
}

const asBytes = (text: string): string => Buffer.from(text).toString('latin1');

/** The patterns may have `*`, and `?` for one byte. One that begins with `!` overrules the others. */
function matchesList(value: string, patterns: string): boolean {
  const all = asBytes(patterns).split(',');
  if (all.some(({ length }) => length >= LONG_PATTERN)) return false;
  const matching = all.filter((pattern) => {
    const literal = pattern.replace(/^!/, '').replace(/[\\^$.+()[\]{}|]/g, '\\$&');
    return new RegExp(`^${literal.replace(/\*+/g, '.*').replaceAll('?', '.')}$`, 's').test(
      asBytes(value),
    );
  });
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith('!'));
}

function obstacleIn(allowed: AllowedSigner, { namespace, signedAt }: Claim): string | undefined {
  const { namespaces, validAfter = -Infinity, validBefore = Infinity } = allowed;
  if (namespaces !== undefined && !matchesList(namespace, namespaces))
    return `is not trusted for ${namespace}`;
  if (Date.parse(signedAt) < validAfter) return `was not yet trusted at ${signedAt}`;
  return Date.parse(signedAt) > validBefore ? `was no longer trusted at ${signedAt}` : undefined;
}

/** Says why the list does not vouch for this key, as the end of a sentence about it. */
export function whyNotAllowed(
  list: AllowedSigner[],
  blob: Buffer,
  claim: Claim,
): string | undefined {
  const named = list.filter(
    ({ principals, isAuthority }) => !isAuthority && matchesList(claim.signer, principals),
  );
  const obstacles = named
    .filter((each) => each.blob.equals(blob))
    .map((each) => obstacleIn(each, claim));
  if (obstacles.length > 0) return obstacles.includes(undefined) ? undefined : obstacles[0];
  return named.length > 0
    ? `is not one of those trusted for ${quote(claim.signer)}`
    : `is not trusted, as nobody called ${quote(claim.signer)} is among the trusted signers`;
}

export function checkSignerName(signer: string): void {
  if (signer !== signer.trim() || !/^[^,"*?!\p{Cc}]+$/u.test(signer)) {
    throw new WinnowError(
      'refused',
      `${quote(signer)} cannot name a signer. OpenSSH allows no comma, quotation mark, *, ? or ! in one.`,
    );
  }
}

export function signerLine(signer: string, blob: Buffer): string {
  checkSignerName(signer);
  return `${/[\s#]/.test(signer) ? `"${signer}"` : signer} ${lineOf(blob)}`;
}

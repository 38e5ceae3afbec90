// Keeps who is trusted and which keys are revoked, in OpenSSH's own two files.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WinnowError } from '#shared/errors.ts';
import { saveFile } from '../files/atomic.ts';
import { decodeText } from '../files/plain-text.ts';
import { errorCode, unavailable } from '../files/system-errors.ts';
import { signingFolder } from '../locations.ts';
import { type AllowedSigner, parseSignerLine, signerLine } from './allowed-signers.ts';
import { fingerprintOf, lineOf, type PublicKeyLine } from './public-key.ts';
import { isRevocationList, parseRevocationList } from './revocation-list.ts';
import { parseRevokedKey } from './revoked-keys.ts';
import { Malformed } from './wire.ts';

/** Without a path, Winnow's own file is used, and may be absent. A named one has to exist. */
export interface TrustFiles {
  signers?: string;
  revoked?: string;
}

export interface Trust {
  signers: AllowedSigner[];
  /** It is empty for a binary list, which names most keys only by a hash. */
  revoked: PublicKeyLine[];
  isRevoked(blob: Buffer): boolean;
  signersFile: string;
  revokedFile: string;
  /** These name the lines of the signers' file that cannot be read, and so vouch for nobody. */
  problems: string[];
}

/** Use this to ask only whether a signature fits, whoever made it. */
export const NOBODY: Trust = {
  signers: [],
  revoked: [],
  isRevoked: () => false,
  signersFile: '',
  revokedFile: '',
  problems: [],
};

function readIfPresent(path: string, isNamed: boolean): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    if (!isNamed && errorCode(error) === 'ENOENT') return Buffer.alloc(0);
    throw unavailable(`"${path}" cannot be read`, error);
  }
}

function parseLines<Entry>(
  path: string,
  bytes: Buffer,
  parse: (text: string, line: number) => Entry[],
): { entries: Entry[]; problems: string[] } {
  const entries: Entry[] = [];
  const problems: string[] = [];
  // OpenSSH reads bytes, so it takes a byte-order mark for part of the line, and stops at a NUL.
  for (const [line, text] of bytes.toString().split('\n').entries()) {
    try {
      if (/^\ufeff|\0/.test(text))
        throw new Malformed('OpenSSH reads only UTF-8 without a byte-order mark');
      if (!/^[ \t]*(#|$)/.test(text)) entries.push(...parse(text, line));
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      problems.push(`${path}:${line + 1} cannot be read, because ${error.message}.`);
    }
  }
  return { entries, problems };
}

/** A revocation that cannot be read stops everything, or a stolen key could pass. */
function parseRevoked(path: string, bytes: Buffer): Pick<Trust, 'revoked' | 'isRevoked'> {
  const refuse = (details: string[]): never => {
    const message = 'The list of revoked keys is damaged, so no signature can be trusted.';
    throw new WinnowError('unavailable', message, { details });
  };
  if (isRevocationList(bytes)) {
    try {
      return { revoked: [], isRevoked: parseRevocationList(bytes) };
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      refuse([`${path} cannot be read, because ${error.message}.`]);
    }
  }
  const { entries, problems } = parseLines(path, bytes, (text) => {
    if (text.trim() === '') throw new Malformed('OpenSSH refuses an empty line that ends in CRLF');
    return [parseRevokedKey(text)];
  });
  if (problems.length > 0) refuse(problems);
  return { revoked: entries, isRevoked: (key) => entries.some(({ blob }) => blob.equals(key)) };
}

export function readTrust({ signers, revoked }: TrustFiles = {}): Trust {
  const signersFile = signers ?? join(signingFolder(), 'allowed_signers');
  const revokedFile = revoked ?? join(signingFolder(), 'revoked_keys');
  const signersBytes = readIfPresent(signersFile, signers !== undefined);
  const { entries, problems } = parseLines(signersFile, signersBytes, (text, line) =>
    text.trim() === '' ? [] : [parseSignerLine(text, line)],
  );
  const revocations = parseRevoked(revokedFile, readIfPresent(revokedFile, revoked !== undefined));
  return { signers: entries, problems, signersFile, revokedFile, ...revocations };
}

/** Comments, and lines that Winnow did not write, stay as they are. */
async function editLines(path: string, edit: (lines: string[]) => string[]): Promise<void> {
  const bytes = readIfPresent(path, false);
  if (isRevocationList(bytes))
    throw new WinnowError(
      'refused',
      `"${path}" is a binary list. Add to it with "ssh-keygen -k -u".`,
    );
  const lines = bytes.length === 0 ? [] : decodeText(bytes).replace(/\n$/, '').split('\n');
  const edited = edit(lines).map((line) => `${line}\n`);
  await saveFile(path, edited.join(''));
}

export async function addSigner(signer: string, blob: Buffer): Promise<void> {
  const line = signerLine(signer, blob);
  const trust = readTrust();
  if (trust.isRevoked(blob))
    throw new WinnowError(
      'refused',
      `The key ${fingerprintOf(blob)} is revoked, and cannot be trusted again.`,
    );
  // A second line without limits would lift those of the first.
  if (trust.signers.some((each) => each.principals === signer && each.blob.equals(blob))) return;
  await editLines(trust.signersFile, (lines) => [...lines, line]);
  // `ssh-keygen -r` fails on a file that does not exist.
  if (readIfPresent(trust.revokedFile, false).length === 0) await saveFile(trust.revokedFile, '');
}

export async function removeSigner(principals: string, fingerprint?: string): Promise<void> {
  const { signers, signersFile } = readTrust();
  const toRemove = signers
    .filter((each) => each.principals === principals)
    .filter(({ blob }) => fingerprint === undefined || fingerprintOf(blob) === fingerprint);
  if (toRemove.length === 0)
    throw new WinnowError(
      'not-found',
      `"${principals}" is not among the trusted signers${fingerprint ? ' with that key' : ''}.`,
    );
  await editLines(signersFile, (lines) =>
    lines.filter((_, index) => !toRemove.some(({ line }) => line === index)),
  );
}

export async function addRevoked(key: PublicKeyLine): Promise<void> {
  const { blob, comment } = parseRevokedKey(`${lineOf(key.blob)} ${key.comment}`);
  const { isRevoked, revokedFile } = readTrust();
  if (!isRevoked(blob))
    await editLines(revokedFile, (lines) => [...lines, `${lineOf(blob)} ${comment}`.trimEnd()]);
}

// Describes keys and signatures to the front ends, which never get a private key.
import { z } from 'zod';
import { path } from './contract/paths.ts';

export type SignatureState =
  | 'trusted'
  | 'unknown-signer'
  | 'changed'
  | 'revoked'
  | 'invalid'
  /** It is of a sort that Winnow cannot check. */
  | 'not-verified'
  | 'unsigned';

export const SIGNATURE_LABELS: Record<SignatureState, string> = {
  trusted: 'Valid and trusted',
  'unknown-signer': 'Valid, but unknown signer',
  changed: 'Changed since signing',
  revoked: 'Key revoked',
  invalid: 'Invalid signature',
  'not-verified': 'Not verified',
  unsigned: 'Not signed',
};

export interface ChangedFile {
  path: string;
  /** It is absent when no copy of the signed bytes is at hand. */
  signed?: string;
  /** It is absent when the file is gone. */
  current?: string;
}

/** An amendment names a logged decision in these words. */
export type NamedDecision = { at: string; author: string; decision: string; reason: string };

/** One signing of a counselor: its creation signature, which has the number 0, or an amendment. */
export interface ChainLink {
  number: number;
  /** It is the hash of the statement, which the next link holds. */
  sha256: string;
  signer: string;
  signedAt: string;
  fingerprint: string;
  /** These files differ from those of the link before. */
  changed: string[];
  decisions: NamedDecision[];
}

export const linkName = (number: number): string =>
  number === 0 ? 'Creation signature' : `Amendment ${number}`;

export interface Verification {
  state: SignatureState;
  /** The signature claims this name. Only the state `trusted` vouches for it. */
  signer: string | null;
  signedAt?: string;
  fingerprint?: string;
  /** It is a line as in a `.pub` file. */
  publicKey?: string;
  problems: string[];
  changes: ChangedFile[];
  /** These say what could not be checked, and fail nothing. */
  remarks?: string[];
  /** A creation record has this. It ends before the first link that does not hold. */
  chain?: ChainLink[];
}

export interface OwnKey {
  signer: string;
  path: string;
  fingerprint: string;
  publicKey: string;
  isProtected: boolean;
  isRevoked: boolean;
  /** Its file is inside a folder of records, from where it could be shared by mistake. */
  isAmongRecords?: boolean;
  /** Says why its file cannot be used just now. */
  problem?: string;
}

export interface TrustedSigner {
  principals: string;
  fingerprint: string;
  publicKey: string;
  /** Holds the line's options, such as the time for which it holds. */
  limits: string;
  isRevoked: boolean;
}

export interface KeysAndTrust {
  keys: OwnKey[];
  signers: TrustedSigner[];
  revoked: { fingerprint: string; comment: string }[];
  signersFile: string;
  revokedFile: string;
  /** These say what in the two files cannot be read. */
  problems: string[];
}

export const MIN_PASSPHRASE_LENGTH = 8;

export const signerName = z.string().trim().min(1).max(200);
export const passphrase = z.string().max(1000);
export const publicKeyLine = z.string().max(20_000);

/**
 * Names the signer and a key: one from the user's list by its fingerprint, or any by its file.
 * The file's text comes along, because a key that arrives through a pipe can be read only once.
 */
export const keyChoice = z.union([
  z.strictObject({ signer: signerName, passphrase, fingerprint: z.string() }),
  z.strictObject({
    signer: signerName,
    passphrase,
    file: z.strictObject({ path: path(), text: z.string() }),
  }),
]);
export type KeyChoice = z.infer<typeof keyChoice>;
export type OwnKeyChoice = Extract<KeyChoice, { fingerprint: string }>;

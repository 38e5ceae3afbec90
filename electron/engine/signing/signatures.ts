// Makes a signature in somebody's name, and judges one against the trust files.
import { WinnowError } from '#shared/errors.ts';
import type { Verification } from '#shared/signing.ts';
import { type Claim, checkSignerName, whyNotAllowed } from './allowed-signers.ts';
import type { SigningKey } from './private-key.ts';
import { fingerprintOf, lineOf, typeOf } from './public-key.ts';
import { type Message, parseSignature, signMessage } from './sshsig.ts';
import { readTrust, type Trust } from './trust.ts';
import { Malformed } from './wire.ts';

export interface Signer {
  name: string;
  /** It is RFC 3339, in UTC and whole seconds. SSHSIG has no time, so it belongs in the message. */
  signedAt: string;
  sign(message: Message, namespace: string): string;
}

export interface Signed<Content extends Message = Uint8Array> extends Claim {
  message: Content;
  armour: string;
}

const timestamp = (time: Date): string => time.toISOString().replace(/\.\d+Z$/, 'Z');

export function signerWith(name: string, key: SigningKey, now = new Date()): Signer {
  checkSignerName(name);
  if (readTrust().isRevoked(key.publicKey))
    throw new WinnowError(
      'refused',
      `The key ${fingerprintOf(key.publicKey)} is revoked, and signs nothing.`,
    );
  return {
    name,
    signedAt: timestamp(now),
    sign: (message, namespace) => signMessage(message, namespace, key),
  };
}

export function verdictOf(state: Verification['state'], problem: string): Verification {
  return { state, signer: null, problems: [problem], changes: [] };
}

function judgeWellFormed(
  { message, armour, ...claim }: Signed<Message>,
  trust: Trust,
): Verification {
  const { signer, signedAt, namespace } = claim;
  const { publicKey, covers } = parseSignature(armour, namespace);
  const fingerprint = fingerprintOf(publicKey);
  if (covers && !covers(message))
    return verdictOf('invalid', 'The signature does not match what it claims to have signed.');
  if (Number.isNaN(Date.parse(signedAt)) || timestamp(new Date(signedAt)) !== signedAt)
    throw new Malformed('its time is not like 2027-01-31T12:00:00Z');
  if (signer === '') throw new Malformed('it names no signer');

  const verdict = (state: Verification['state'], ...problems: string[]): Verification => ({
    state,
    signer,
    signedAt,
    fingerprint,
    publicKey: lineOf(publicKey),
    problems,
    changes: [],
  });
  // A thief can write any time, so a revocation voids earlier signatures too.
  if (trust.isRevoked(publicKey))
    return verdict('revoked', `The key ${fingerprint} is revoked, which voids all its signatures.`);
  if (!covers)
    return verdict(
      'not-verified',
      `Its key is of the type ${typeOf(publicKey)}. Winnow checks only Ed25519; ssh-keygen can check this one.`,
    );
  const obstacle = whyNotAllowed(trust.signers, publicKey, claim);
  return obstacle
    ? verdict('unknown-signer', `The key ${fingerprint} ${obstacle}.`, ...trust.problems)
    : verdict('trusted');
}

export function judgeSignature(signed: Signed<Message>, trust: Trust): Verification {
  try {
    return judgeWellFormed(signed, trust);
  } catch (error) {
    if (!(error instanceof Malformed)) throw error;
    return verdictOf('invalid', `The signature is not valid, because ${error.message}.`);
  }
}

/** The signature itself is sound and not revoked, whoever made it. */
export function isSound({ state }: Verification): boolean {
  return state === 'trusted' || state === 'unknown-signer';
}

/** Marks a sound signature as changed, if some files are no longer as it lists them. */
export function withChanges(
  verification: Verification,
  changes: Verification['changes'],
  problems: string[],
): Verification {
  if (problems.length === 0 || !isSound(verification)) return verification;
  const allProblems = [...problems, ...verification.problems];
  return { ...verification, state: 'changed', changes, problems: allProblems };
}

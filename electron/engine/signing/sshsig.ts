// Writes and reads OpenSSH's SSHSIG format, as `ssh-keygen -Y` does.
import { createHash, sign, verify } from 'node:crypto';
import { quote } from '#shared/wording.ts';
import type { SigningKey } from './private-key.ts';
import { ED25519, toKeyObject, typeOf } from './public-key.ts';
import { armour, Malformed, strings, uint32, unarmour, WireReader } from './wire.ts';

const LABEL = 'SSH SIGNATURE';
const MAGIC = Buffer.from('SSHSIG');
const VERSION = 1;
const OTHER_TYPES = /^(ssh-rsa|ecdsa-sha2-nistp\d+|.+@openssh\.com)$/;
const DIGESTS = ['sha512', 'sha256'];

export interface Signature {
  publicKey: Buffer;
  /** It is absent for a type of key that Winnow cannot check. */
  covers?(message: Message): boolean;
}

/** A long one may come in pieces. */
export type Message = Uint8Array | Iterable<Uint8Array>;

function signedInput(message: Message, namespace: string, digest: string): Buffer {
  const hash = createHash(digest);
  for (const piece of message instanceof Uint8Array ? [message] : message) hash.update(piece);
  return Buffer.concat([MAGIC, strings(namespace, '', digest, hash.digest())]);
}

/** The namespace keeps a signature for one purpose from passing for another. */
export function signMessage(message: Message, namespace: string, key: SigningKey): string {
  const input = signedInput(message, namespace, 'sha512');
  const signature = strings(ED25519, sign(null, input, key.secret));
  const fields = strings(key.publicKey, namespace, '', 'sha512', signature);
  return armour(LABEL, Buffer.concat([MAGIC, uint32(VERSION), fields]));
}

export function parseSignature(text: string, namespace: string): Signature {
  if (text.trimEnd().includes('\r'))
    throw new Malformed(
      'its line endings were changed to CRLF, as Git may do, and OpenSSH refuses that',
    );
  const reader = new WireReader(unarmour(LABEL, text));
  if (!reader.bytes(MAGIC.length).equals(MAGIC) || reader.uint32() !== VERSION)
    throw new Malformed('it is not of SSHSIG version 1');
  const publicKey = reader.string();
  const ownNamespace = reader.text();
  const reserved = reader.text();
  const digest = reader.text();
  const inner = new WireReader(reader.string());
  reader.end();
  if (ownNamespace !== namespace)
    throw new Malformed(`it was made for ${quote(ownNamespace)}, and not for ${quote(namespace)}`);
  if (reserved !== '' || !DIGESTS.includes(digest)) throw new Malformed('it is damaged');
  if (OTHER_TYPES.test(typeOf(publicKey))) return { publicKey };

  const key = toKeyObject(publicKey);
  const type = inner.text();
  const signature = inner.string();
  inner.end();
  if (type !== ED25519 || typeOf(publicKey) !== ED25519) throw new Malformed('it is damaged');
  return {
    publicKey,
    covers: (message) => verify(null, signedInput(message, namespace, digest), key, signature),
  };
}

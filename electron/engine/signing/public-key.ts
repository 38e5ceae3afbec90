// A public key is handled as its wire blob, which is how OpenSSH compares keys too.
import { createPublicKey, hash, type KeyObject } from 'node:crypto';
import { fromBase64, Malformed, strings, WireReader } from './wire.ts';

export const ED25519 = 'ssh-ed25519';
const KEY_BYTES = 32;

export interface PublicKeyLine {
  blob: Buffer;
  comment: string;
}

export function blobOf(raw: Buffer): Buffer {
  return strings(ED25519, raw);
}

export function typeOf(blob: Buffer): string {
  return new WireReader(blob).text();
}

export function fingerprintOf(blob: Buffer): string {
  return `SHA256:${hash('sha256', blob, 'base64').replace(/=+$/, '')}`;
}

export function lineOf(blob: Buffer): string {
  return `${typeOf(blob)} ${blob.toString('base64')}`;
}

/** Reads "type base64 comment". A key of any type is read, since trust files hold all sorts. */
export function parsePublicKey(line: string): PublicKeyLine {
  const [, type, base64 = '', comment = ''] =
    /^[ \t]*([^ \t]+)[ \t]+([^ \t\r\n]+)([^\n]*)\s*$/.exec(line) ?? [];
  const blob = base64.startsWith('AAAA') ? fromBase64(base64) : undefined;
  if (!blob || typeOf(blob) !== type)
    throw new Malformed(`it is not one line like "${ED25519} AAAA…"`);
  if (type === ED25519) toKeyObject(blob);
  return { blob, comment: comment.trim() };
}

export function toKeyObject(blob: Buffer): KeyObject {
  const reader = new WireReader(blob);
  reader.text(); // This skips the key's type.
  const raw = reader.string();
  reader.end();
  if (raw.length !== KEY_BYTES) throw new Malformed('its key has the wrong length');
  const key = { kty: 'OKP', crv: 'Ed25519', x: raw.toString('base64url') };
  return createPublicKey({ format: 'jwk', key });
}

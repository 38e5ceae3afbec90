// Reads a line of a text file of revoked keys. OpenSSH trusts nobody if one of them is damaged.
import { verify } from 'node:crypto';
import { quote } from '#shared/wording.ts';
import { ED25519, type PublicKeyLine, parsePublicKey, toKeyObject, typeOf } from './public-key.ts';
import { Malformed, strings, WireReader } from './wire.ts';

/** Says how many fields follow the name of each type of key. */
const FIELDS = new Map([
  [ED25519, 1],
  ['ssh-rsa', 2],
  ['ssh-dss', 4],
  ['ecdsa-sha2-nistp256', 2],
  ['ecdsa-sha2-nistp384', 2],
  ['ecdsa-sha2-nistp521', 2],
  ['sk-ssh-ed25519@openssh.com', 2],
  ['sk-ecdsa-sha2-nistp256@openssh.com', 3],
]);
const CERTIFICATE = '-cert-v01@openssh.com';

function readKey(type: string, reader: WireReader): Buffer {
  const count = FIELDS.get(type);
  if (!count) throw new Malformed(`${quote(type)} is no type of key that OpenSSH knows`);
  return strings(type, ...Array.from({ length: count }, reader.string));
}

/** The reader stands behind the certified key. Only an Ed25519 authority's signature is checked. */
function checkCertificate(blob: Buffer, reader: WireReader): void {
  // These skip its serial number and purpose, its names, its times, and its options.
  reader.bytes(8 + 4);
  Array.from({ length: 2 }, reader.string);
  reader.bytes(8 + 8);
  Array.from({ length: 3 }, reader.string);
  const authority = reader.string();
  const field = reader.string();
  const signature = new WireReader(field);
  const type = signature.text();
  if (type !== ED25519 && typeOf(authority) !== ED25519) return;
  const signed = blob.subarray(0, -strings(field).length);
  if (type !== ED25519 || !verify(null, signed, toKeyObject(authority), signature.string()))
    throw new Malformed('its certificate is damaged');
}

/** A certificate revokes the key that it certifies. */
export function parseRevokedKey(line: string): PublicKeyLine {
  const { blob, comment } = parsePublicKey(line);
  const reader = new WireReader(blob);
  const type = reader.text();
  const isCertificate = type.endsWith(CERTIFICATE);
  // A certificate begins with a random number.
  if (isCertificate) reader.string();
  const key = readKey(
    type.replace(CERTIFICATE, type.startsWith('sk-') ? '@openssh.com' : ''),
    reader,
  );
  if (isCertificate) checkCertificate(blob, reader);
  reader.end();
  return { blob: key, comment };
}

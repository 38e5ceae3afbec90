// Reads a line of a text file of revoked keys. OpenSSH trusts nobody if one of them is damaged.
import { createPublicKey, ECDH, verify } from 'node:crypto';
import { quote } from '#shared/wording.ts';
import { ED25519, type PublicKeyLine, parsePublicKey, toKeyObject } from './public-key.ts';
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

const CURVES = new Map([
  ['nistp256', { name: 'prime256v1', crv: 'P-256', digest: 'sha256', size: 32 }],
  ['nistp384', { name: 'secp384r1', crv: 'P-384', digest: 'sha384', size: 48 }],
  ['nistp521', { name: 'secp521r1', crv: 'P-521', digest: 'sha512', size: 66 }],
]);
const RSA_DIGESTS = new Map([
  ['ssh-rsa', 'sha1'],
  ['rsa-sha2-256', 'sha256'],
  ['rsa-sha2-512', 'sha512'],
]);

function curveOf(name: Buffer | string): {
  name: string;
  crv: string;
  digest: string;
  size: number;
} {
  const curve = CURVES.get(String(name));
  if (!curve) throw new Malformed('its key is damaged');
  return curve;
}

function readKey(type: string, reader: WireReader): Buffer {
  const count = FIELDS.get(type);
  if (!count) throw new Malformed(`${quote(type)} is no type of key that OpenSSH knows`);
  const fields = Array.from({ length: count }, reader.string);
  const [name = '', point = ''] = fields;
  if (type.includes('ecdsa')) ECDH.convertKey(point, curveOf(name).name);
  return strings(type, ...fields);
}

function isSignedBy(authority: Buffer, signed: Buffer, field: Buffer): boolean {
  const key = new WireReader(authority);
  const parts = new WireReader(field);
  const type = key.text();
  const method = parts.text();
  const signature = parts.string();
  if (type === ED25519)
    return method === type && verify(null, signed, toKeyObject(authority), signature);
  if (type === 'ssh-rsa') {
    const [e, n] = Array.from({ length: 2 }, () => key.string().toString('base64url'));
    const publicKey = createPublicKey({ format: 'jwk', key: { kty: 'RSA', e, n } });
    const digest = RSA_DIGESTS.get(method);
    return digest !== undefined && verify(digest, signed, publicKey, signature);
  }
  // A security key's signature, or a DSA key's, is not checked.
  if (!type.startsWith('ecdsa')) return FIELDS.has(type);
  const { crv, digest, size } = curveOf(key.string());
  const point = key.string();
  const [x, y] = [1, 1 + size].map((at) => point.subarray(at, at + size).toString('base64url'));
  const publicKey = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv, x, y } });
  const numbers = new WireReader(signature);
  const padded = (): Buffer =>
    Buffer.concat([Buffer.alloc(size), numbers.string()]).subarray(-size);
  const joined = Buffer.concat([padded(), padded()]);
  return (
    method === type && verify(digest, signed, { key: publicKey, dsaEncoding: 'ieee-p1363' }, joined)
  );
}

/** The reader stands behind the certified key. */
function checkCertificate(blob: Buffer, reader: WireReader): void {
  // These skip its serial number and purpose, its names, its times, and its options.
  reader.bytes(8 + 4);
  Array.from({ length: 2 }, reader.string);
  reader.bytes(8 + 8);
  Array.from({ length: 3 }, reader.string);
  const authority = reader.string();
  const field = reader.string();
  if (!isSignedBy(authority, blob.subarray(0, -strings(field).length), field))
    throw new Malformed('its certificate is damaged');
}

function readLine(line: string): PublicKeyLine {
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

/** A certificate revokes the key that it certifies. */
export function parseRevokedKey(line: string): PublicKeyLine {
  try {
    return readLine(line);
  } catch (error) {
    // OpenSSL throws for a point that is not on its curve.
    throw error instanceof Malformed ? error : new Malformed('its key is damaged');
  }
}

// Reads OpenSSH's binary list of revoked keys, as `ssh-keygen -k` writes it.
import { hash } from 'node:crypto';
import { Malformed, WireReader } from './wire.ts';

const MAGIC = Buffer.from('SSHKRL\n\0');
const VERSION = 1;
/** After the format's version, the header holds the list's version, a date and flags. */
const HEADER_BYTES = 8 + 8 + 8;
const CERTIFICATES = 1;
const WHOLE_KEYS = 2;
/** Each other type of section names a key in its own way. */
const NAMINGS: Record<number, (blob: Buffer) => Buffer> = {
  [WHOLE_KEYS]: (blob) => blob,
  3: (blob) => hash('sha1', blob, 'buffer'),
  5: (blob) => hash('sha256', blob, 'buffer'),
};

export function isRevocationList(bytes: Buffer): boolean {
  return bytes.subarray(0, MAGIC.length).equals(MAGIC);
}

export function parseRevocationList(bytes: Buffer): (blob: Buffer) => boolean {
  const reader = new WireReader(bytes);
  reader.bytes(MAGIC.length);
  if (reader.uint32() !== VERSION)
    throw new Malformed('it is of a version that Winnow does not know');
  reader.bytes(HEADER_BYTES);
  // These skip a reserved field and a comment.
  reader.string();
  reader.string();
  const tests: ((blob: Buffer) => boolean)[] = [];
  while (!reader.isDone) {
    const type = reader.bytes(1).readUInt8();
    const section = new WireReader(reader.string());
    if (type === CERTIFICATES) continue;
    const nameOf = NAMINGS[type];
    if (!nameOf) throw new Malformed('it has a section that Winnow does not know');
    while (!section.isDone) {
      const name = section.string();
      if (type !== WHOLE_KEYS && name.length !== nameOf(name).length)
        throw new Malformed('a hash in it has the wrong length');
      tests.push((blob) => nameOf(blob).equals(name));
    }
  }
  return (blob) => tests.some((test) => test(blob));
}

// OpenSSH's keys and signatures share this binary framing, and the armour around it.

/** It is thrown for bytes that have the wrong layout. The message completes "because …". */
export class Malformed extends Error {}

export function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** Joins the parts, each preceded by its length. */
export function strings(...parts: (Uint8Array | string)[]): Buffer {
  return Buffer.concat(
    parts.flatMap((part) => [uint32(Buffer.byteLength(part)), Buffer.from(part)]),
  );
}

export class WireReader {
  #rest: Buffer;

  constructor(bytes: Buffer) {
    this.#rest = bytes;
  }

  get isDone(): boolean {
    return this.#rest.length === 0;
  }

  bytes(length: number): Buffer {
    if (length > this.#rest.length) throw new Malformed('it is cut short or damaged');
    const taken = this.#rest.subarray(0, length);
    this.#rest = this.#rest.subarray(length);
    return taken;
  }

  uint32 = (): number => this.bytes(4).readUInt32BE();
  string = (): Buffer => this.bytes(this.uint32());
  text = (): string => this.string().toString();

  end(): void {
    if (!this.isDone) throw new Malformed('it has extra bytes at its end');
  }
}

/** Node's own decoder skips what it does not understand, so a changed byte could go unseen. */
export function fromBase64(text: string): Buffer {
  const bytes = Buffer.from(text, 'base64');
  if (bytes.toString('base64') !== text) throw new Malformed('its base64 is damaged');
  return bytes;
}

export function armour(label: string, bytes: Buffer): string {
  const lines = bytes.toString('base64').match(/.{1,70}/g) ?? [];
  return [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`, ''].join('\n');
}

export function unarmour(label: string, text: string): Buffer {
  const [first, ...lines] = text.replace(/(?<=-----)[ \t\r\n]+$/, '').split('\n');
  if (first !== `-----BEGIN ${label}-----` || lines.pop() !== `-----END ${label}-----`)
    throw new Malformed(`it does not stand between the lines BEGIN and END ${label}`);
  return fromBase64(lines.join(''));
}

// Streams one XML part of a workbook. Programs choose their own prefixes, and strict OOXML has other
// namespaces, so tags go by their local names.
import { parser } from 'sax';
import { quote } from '#shared/wording.ts';
import { MAX_NESTING, MAX_RECORD_BYTES } from '../../limits.ts';
import type { Archive } from '../archive.ts';

export type Attributes = Record<string, string | undefined>;

export interface XmlReader {
  open(tag: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(tag: string): void;
}

const OPTIONS = { position: false, strictEntities: true, maxTagDepth: MAX_NESTING };
/** The parser holds all the attributes of a tag, and a real tag has a few dozen at most. */
const MAX_ATTRIBUTES = 1000;

export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);
export const isOn = (flag: string | undefined): boolean => flag === '1' || flag === 'true';

/** Pauses after each chunk, so that the caller can take what the reader has gathered. */
export async function* streamXml(
  archive: Archive,
  part: string,
  reader: XmlReader,
): AsyncGenerator<void> {
  const xml = parser(true, OPTIONS);
  let attributeCount = 0;
  const refuse = (): never => {
    throw new Error(`it is damaged: its part ${quote(part)} is not sound XML`);
  };
  xml.onerror = refuse;
  xml.onattribute = () => {
    attributeCount += 1;
    if (attributeCount > MAX_ATTRIBUTES) refuse();
  };
  xml.onopentag = ({ name, attributes }) => {
    attributeCount = 0;
    reader.open(localName(name), attributes);
  };
  xml.ontext = (text) => reader.text?.(text);
  xml.oncdata = xml.ontext;
  xml.onclosetag = (name) => reader.close?.(localName(name));
  for await (const chunk of archive.read(part)) {
    xml.write(chunk);
    yield;
  }
  xml.close();
  yield;
}

export async function readXml(archive: Archive, part: string, reader: XmlReader): Promise<void> {
  for await (const _pause of streamXml(archive, part, reader));
}

/** Gathers the text of a cell or a shared string, whose runs may each have a style of their own. */
export class CellText implements XmlReader {
  #text = '';
  #isInText = false;
  /** A phonetic run tells how the text is read aloud, and is no part of it. */
  #isPhonetic = false;

  open(tag: string): void {
    if (tag === 'rPh') this.#isPhonetic = true;
    this.#isInText = (tag === 't' || tag === 'v') && !this.#isPhonetic;
  }

  /** It lets go of the rest of a text that is already too long for any record. */
  text(text: string): void {
    if (this.#isInText && this.#text.length <= MAX_RECORD_BYTES) this.#text += text;
  }

  close(tag: string): void {
    if (tag === 'rPh') this.#isPhonetic = false;
    this.#isInText = false;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return unescaped(text);
  }
}

/** A character that XML cannot hold, such as a carriage return, is written as in `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
}

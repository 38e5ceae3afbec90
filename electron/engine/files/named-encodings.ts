// A table that is not Unicode is read in the encoding that the user names. None is ever guessed.
import { isAscii, isUtf8 } from 'node:buffer';
import { WinnowError } from '#shared/errors.ts';
import type { ReadingQuestion } from '#shared/reading-options.ts';
import { TEXT_START } from '#shared/text.ts';
import { shorten } from '#shared/wording.ts';
import { type Charset, completeLength, encode, UNPAIRED_SURROGATE } from './encoding.ts';
import type { FileFault } from './record-text.ts';

/** These are what spreadsheets save plain CSV in, around the world. */
const OFFERED = {
  'windows-1252': 'Western European',
  macintosh: 'Western European, on a Mac',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'windows-1253': 'Greek',
  'windows-1254': 'Turkish',
  'windows-1255': 'Hebrew',
  'windows-1256': 'Arabic',
  'windows-1257': 'Baltic',
  'windows-1258': 'Vietnamese',
  'windows-874': 'Thai',
  shift_jis: 'Japanese',
  gb18030: 'Chinese, simplified',
  big5: 'Chinese, traditional',
  'euc-kr': 'Korean',
};
const EXAMPLE_LENGTH = 80;
const UTF8_ANYWAY = 'it is UTF-8, which that encoding would garble. Name no encoding, or utf-8';

export function checkEncodingName(name: string): void {
  try {
    new TextDecoder(name);
  } catch {
    const some = [...Object.keys(OFFERED), 'utf-16le'].join(', ');
    throw new WinnowError('usage', `The encoding "${name}" is not known. Some that are: ${some}.`);
  }
}

export async function* decodeAs(
  encoding: string,
  bytes: AsyncIterable<Buffer> | Iterable<Buffer>,
): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (chunk?: Buffer): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw new Error(`it is not valid ${encoding}. Name another encoding with --encoding`);
    }
  };
  // One name serves a whole folder, and is kept while a file is saved anew, so it can be wrong.
  let mayBeUtf8 = !decoder.encoding.startsWith('utf');
  for await (const chunk of bytes) {
    if (mayBeUtf8 && !isAscii(chunk)) {
      const whole = chunk.subarray(0, completeLength(chunk, 'utf-8'));
      if (!isAscii(whole) && isUtf8(whole)) throw new Error(UTF8_ANYWAY);
      mayBeUtf8 = false;
    }
    yield decode(chunk);
  }
  yield decode();
}

/** Shows the text around the first bad byte in each encoding that can read it. */
function choicesFor(text: string): ReadingQuestion['choices'] {
  const badAt = text.search(UNPAIRED_SURROGATE);
  // It begins with a whole word, where one begins shortly before that byte.
  const near = text.slice(Math.max(0, badAt - 30), badAt);
  const before = /(?<=[\s,;])[ -~]*$/.exec(near)?.[0] ?? /[ -~]*$/.exec(near)?.[0] ?? '';
  const bytes = encode(text.slice(badAt - before.length, badAt + 2 * EXAMPLE_LENGTH), 'utf-8');
  return Object.entries(OFFERED).flatMap(([value, label]) => {
    const decoded = new TextDecoder(value).decode(bytes, { stream: true });
    const example = shorten(decoded.replace(/\s+/g, ' '), EXAMPLE_LENGTH);
    return example.includes('\uFFFD') ? [] : { value, label, example };
  });
}

/** `text` was decoded as UTF-8, and has a byte that is not. It begins on `line`. */
export function notUtf8Fault(text: string, line: number): FileFault {
  const linesBefore = text.slice(0, text.search(UNPAIRED_SURROGATE)).split('\n').length - 1;
  return {
    rule: 'file',
    origin: { line: line + linesBefore, column: 1 },
    message:
      'This is not UTF-8. Name its encoding, as in --encoding windows-1252, or save it as "CSV UTF-8".',
    question: { option: 'encoding', choices: choicesFor(text) },
  };
}

export function unmarkedUtf16Fault(text: string, charset: Charset): FileFault {
  const example = shorten(text.slice(0, 2 * EXAMPLE_LENGTH).replace(/\s+/g, ' '), EXAMPLE_LENGTH);
  return {
    rule: 'file',
    origin: TEXT_START,
    message: `This is not UTF-8, and has no byte-order mark. If it is UTF-16, say so with --encoding ${charset}.`,
    question: { option: 'encoding', choices: [{ value: charset, label: 'Unicode', example }] },
  };
}

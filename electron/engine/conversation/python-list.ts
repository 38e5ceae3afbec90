// A table has no lists, so pandas and the Hub's datasets library write one into its cell as Python
// prints it: [{'role': 'user', 'content': None}]. NumPy's arrays are printed without commas.
import type { Json } from '#shared/json/value.ts';
import { unwrapped } from './values.ts';

const IGNORED = /[\s,]+|array\(|dtype=[^)]{1,20}\)/;
/** A text ends at the first quote of its kind that follows an even number of backslashes. */
const QUOTED = /'.*?(?<!\\)(?:\\\\)*'|".*?(?<!\\)(?:\\\\)*"/;
const BARE = /[[\](){}:]|None|True|False|nan|-?\d[\d.e+-]*/;
const TOKEN = new RegExp(`${IGNORED.source}|(${QUOTED.source})|(${BARE.source})`, 'gy');
/** Python prints these escapes and no others. */
const ESCAPE = /\\(x[\da-f]{2}|u[\da-f]{4}|U00(?:0[\da-f]|10)[\da-f]{4}|[nrt\\'"])/g;

const LETTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const IN_JSON: Record<string, string> = {
  '(': '[',
  ')': ']',
  None: 'null',
  nan: 'null',
  True: 'true',
  False: 'false',
};

function textIn(quoted: string): string {
  return quoted
    .slice(1, -1)
    .replace(ESCAPE, (_, code: string) =>
      code.length > 1
        ? String.fromCodePoint(Number.parseInt(code.slice(1), 16))
        : (LETTERS[code] ?? code),
    );
}

/** Gives nothing if any part of the text is not understood, such as the `...` of a shortened array. */
function asJsonText(python: string): string | undefined {
  let json = '';
  let length = 0;
  let isAfterValue = false;
  for (const [matched, quoted, bare = ''] of python.matchAll(TOKEN)) {
    length += matched.length;
    const token = quoted ? JSON.stringify(textIn(quoted)) : (IN_JSON[bare] ?? bare);
    if (token === '') continue;
    json += isAfterValue && !/^[\]}:]/.test(token) ? `,${token}` : token;
    isAfterValue = !/^[[{:]/.test(token);
  }
  return length === python.length ? json : undefined;
}

/** Is like `unwrapped`, and also gives the list that a text holds as Python prints it. */
export function unwrappedList(value: Json | undefined): Json | undefined {
  const held = unwrapped(value);
  if (typeof held !== 'string' || !held.startsWith('[')) return held;
  const list = unwrapped(asJsonText(held));
  return Array.isArray(list) ? list : value;
}

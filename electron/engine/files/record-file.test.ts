import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { positionAt } from '#shared/text.ts';
import { MAX_RECORD_BYTES } from '../limits.ts';
import { decode, encode } from './encoding.ts';
import { openRecordFile } from './record-file.ts';

function* inChunks(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

async function read(content, name = 'a.json', chunkSize = 1 << 20) {
  const { form, parts } = await openRecordFile(inChunks(Buffer.from(content), chunkSize), name);
  return { form, parts: await Array.fromAsync(parts) };
}

const outline = ({ parts }) =>
  parts.map((part) => part.text ?? `${part.origin.line}:${part.origin.column} ${part.rule}`);

test('any records, in any form and chunked anywhere, come back with their true places', async () => {
  const record = fc.dictionary(
    fc.string({ unit: 'binary' }),
    fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }),
    { maxKeys: 3 },
  );
  const layouts = {
    lines: (records) => records.map((each) => JSON.stringify(each)).join('\n\n'),
    compact: (records) => JSON.stringify(records),
    indented: (records) => JSON.stringify(records, null, 2),
    flush: (records) => JSON.stringify(records, null, 1).replace(/^ +/gm, ''),
  };
  const form = fc.record({
    layout: fc.constantFrom(...Object.keys(layouts)),
    charset: fc.constantFrom('utf-8', 'utf-16le', 'utf-16be'),
    newline: fc.constantFrom('\n', '\r\n'),
    gzip: fc.boolean(),
    chunkSize: fc.integer({ min: 1, max: 64 }),
  });
  const property = fc.asyncProperty(
    fc.array(record, { minLength: 2, maxLength: 5 }),
    form,
    async (records, { layout, charset, newline, gzip, chunkSize }) => {
      const text = layouts[layout](records).replaceAll('\n', newline);
      const bytes = encode(`\uFEFF${text}`, charset);
      const { parts } = await read(gzip ? gzipSync(bytes) : bytes, 'a.json', chunkSize);
      expect(parts.map((part) => JSON.stringify(JSON.parse(part.text)))).toEqual(
        records.map((each) => JSON.stringify(each)),
      );
      for (const { text: piece, offset, origin } of parts) {
        expect(text.slice(offset, offset + piece.length)).toBe(piece);
        expect(origin).toEqual(positionAt(text, offset));
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('any bytes decode and encode back to themselves', () => {
  const property = fc.property(fc.uint8Array({ maxLength: 24 }), (bytes) => {
    expect(encode(decode(Buffer.from(bytes), 'utf-8'), 'utf-8')).toEqual(Buffer.from(bytes));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  ['one line', '{"a":1}\n', 'a.json', 'document'],
  ['one row', '{"a":1}\n', 'A.JSONL', 'lines'],
  ['rows under another name', '{"a":1}\n{"a":2}', 'a.json', 'lines'],
  ['rows whose first is cut short', '{"a":\n{"a":2}\n{"a":3}', 'a.ndjson', 'lines'],
  ['an indented record under another name', '{\n  "a": 1\n}\n', 'a.jsonl', 'document'],
  ['a record with one item a line', '{"a": [\n{"b":1}\n]}', 'a.json', 'document'],
])('%s is told by its content', async (_name, content, name, container) => {
  expect((await read(content, name)).form.container).toBe(container);
});

describe('a fault in a list of records stops no other', () => {
  test.each([
    ['a lost closing brace', '[\n {"a": 1,\n {"b": 2}\n]', ['{"a": 1', '{"b": 2}']],
    ['a cut text', '[\n {"a": ["x\n {"b": 2}\n]', ['{"a": ["x', '{"b": 2}']],
    ['a trailing comma', '[{"a":1},]', ['{"a":1}', '1:9 syntax']],
    ['a missing comma', '[{"a":1} {"b":2}]', ['{"a":1}', '1:10 syntax', '{"b":2}']],
    [
      'comments',
      '[// "x\n{"a":1}, /* { */ {"b":2}]',
      ['1:2 syntax', '{"a":1}', '2:10 syntax', '{"b":2}'],
    ],
    ['a comment above it', '// a\n[{"a":1}]', ['1:1 syntax', '{"a":1}']],
    ['no closing bracket', '[{"a":1}', ['{"a":1}', '1:9 syntax']],
    ['text after the end', '[{"a":1}] [2]', ['{"a":1}', '1:11 syntax']],
  ])('%s', async (_name, content, expected) => {
    expect(outline(await read(content))).toEqual(expected);
  });
});

test('a row past the size limit is refused, and its neighbours are read', async () => {
  const huge = `{"a":"${'x'.repeat(MAX_RECORD_BYTES)}"}`;
  expect(outline(await read(`{"a":1}\n${huge}\n{"a":3}\n`, 'a.jsonl'))).toEqual([
    '{"a":1}',
    '2:1 limit',
    '{"a":3}',
  ]);
});

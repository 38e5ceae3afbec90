// The sample has records of every family. However its files are written, they must mean the same.

import { cpSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { applyTextEdits } from '#shared/text.ts';
import { encode } from '../files/encoding.ts';
import { Corpus } from '../testing/corpus.ts';

const SAMPLE = join(import.meta.dirname, '../../../resources/sample');

function sample() {
  const corpus = new Corpus();
  rmSync(corpus.root, { recursive: true });
  cpSync(SAMPLE, corpus.root, { recursive: true });
  return corpus;
}

const outline = ({ records, findings }) => ({
  records,
  findings: findings.map(({ file, rule, pointer, line, column }) =>
    [file, rule, pointer, line, column].join(' '),
  ),
});

const FORMS = {
  'a byte-order mark': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16LE and CRLF': (text) => encode(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf-16le'),
  'UTF-16BE and no last line end': (text) => encode(`\uFEFF${text.trimEnd()}`, 'utf-16be'),
  'gzip and blank last lines': (text) => gzipSync(`${text}\n\n`),
};

const FILES = {
  Ghostlight: ['experiments/captures/turn-01.capture.json', 'capture_id'],
  GHOST: ['counselors/sounding-line/charter.json', 'lens'],
  xray: ['interviews/positions.jsonl', 'claim'],
  chat: ['chat/visitor-questions.jsonl', 'content'],
  "a user's kind": ['enquiries/enquiries.jsonl', 'question'],
};

test.each(Object.entries(FORMS))(
  'with %s, every family reads and is written back alike',
  async (_name, write) => {
    const corpus = sample();
    const clean = outline(await corpus.validate());
    for (const path of globSync('**/*.{json,jsonl}', { cwd: corpus.root, exclude: ['kb'] }))
      writeFileSync(corpus.path(path), write(corpus.read(path)));
    expect(outline(await corpus.validate())).toEqual(clean);
    expect((await corpus.import()).added).toBe(clean.records);

    const edited = (text, key) => text.replace(new RegExp(`("${key}": ".*?)"`), '$1-é"');
    for (const [path, key] of Object.values(FILES)) {
      const [{ key: record }] = corpus
        .run('listRecords', {
          ...{ selection: { query: `path:${path}` }, limit: 1000 },
          sort: { column: 'id', descending: false },
        })
        .toSorted((a, b) => a.key - b.key);
      const { text, revision } = corpus.run('readSource', { key: record });
      await corpus.run('saveSource', { key: record, revision, text: edited(text, key) });
    }
    expect((await corpus.writeBack()).written).toBe(Object.keys(FILES).length);
    const unzipped = (bytes) => (bytes[0] === 0x1f ? ['gzip', gunzipSync(bytes)] : [bytes]);
    for (const [path, key] of Object.values(FILES))
      expect(unzipped(corpus.bytes(path)), path).toEqual(
        unzipped(write(edited(readFileSync(join(SAMPLE, path), 'utf8'), key))),
      );
  },
);

describe.each(Object.entries(FILES))('in %s', (family, [path, key]) => {
  const at = `"${key}": "`;
  const allowsNaN = ['chat', "a user's kind"].includes(family);
  test.each([
    ['a repeated key', `"${key}": "other", ${at}`, 'duplicate-key'],
    ['half an emoji', `${at}\\ud83d`, 'encoding'],
    ['invalid UTF-8', `${at}\xff`, 'encoding'],
    ['a comment', `/* why */ ${at}`, 'syntax'],
    ...(allowsNaN ? [] : [['NaN', `"n": NaN, ${at}`, 'syntax']]),
    ['deep nesting', `"n": ${'['.repeat(300)}${']'.repeat(300)}, ${at}`, 'limit'],
  ])('%s is one error on its line, and costs no other record', async (_name, damage, rule) => {
    const corpus = sample();
    const [clean, text] = [await corpus.validate(path), corpus.bytes(path).toString('latin1')];
    writeFileSync(corpus.path(path), text.replace(at, damage), 'latin1');
    const { records, errors, findings } = await corpus.validate(path);
    const line = text.slice(0, text.indexOf(at)).split('\n').length;
    expect([records, errors]).toEqual([clean.records, clean.errors + 1]);
    expect(findings).toContainEqual(expect.objectContaining({ rule, line }));
  });
});

test.each([
  [FILES.Ghostlight[0], 'output.v0', 'output.v1', 'unsupported-version'],
  [FILES.GHOST[0], '"1.0"', '"1.1"', 'unsupported-version'],
  [FILES.GHOST[0], '"1.0"', '1.0', 'schema'],
  [FILES.xray[0], '"1.0"', '"2.0"', 'unsupported-version'],
  [FILES.xray[0], '"1.0"', '"1"', 'schema'],
])('%s with %s as %s is reported as %s', async (path, from, to, rule) => {
  const corpus = sample();
  corpus.write({ [path]: corpus.read(path).replace(from, to) });
  const { findings } = await corpus.validate(path);
  expect(findings.filter(({ pointer }) => /version$/i.test(pointer))).toMatchObject([{ rule }]);
});

test.each([
  [FILES.Ghostlight[0], '"draft"', '"Draft "'],
  [FILES.GHOST[0], '"composite"', '"Composite "'],
  [FILES.xray[0], '"moderate"', '"Moderate "'],
  [FILES["a user's kind"][0], '"repairs"', '"Repairs "'],
  [FILES["a user's kind"][0], '"urgent": true', '"urgent": "true"'],
  ['kb/notes/tuning-only-goes-one-way.md', 'user-verified: true', 'user-verified: "true"'],
])('in %s, a quick fix makes %s of %s', async (path, right, wrong) => {
  const corpus = sample();
  const clean = corpus.read(path);
  corpus.write({ [path]: clean.replace(right, wrong) });
  await corpus.import();
  const [{ key }] = corpus
    .run('listRecords', {
      ...{ selection: { query: `path:${path} rule:schema has:error` }, limit: 1000 },
      sort: { column: 'id', descending: false },
    })
    .toSorted((a, b) => a.key - b.key);
  const { text, findings } = corpus.run('getRecord', { key });
  const { edits } = findings.find(({ fix }) => fix).fix;
  expect(clean).toContain(applyTextEdits(text, edits));
});

test('a chat row with a misspelt key is made a record by its quick fix', async () => {
  const [corpus, [path]] = [sample(), FILES.chat];
  corpus.write({ [path]: corpus.read(path).replace('"messages"', '"mesages"') });
  await corpus.import(path);
  corpus.run('applyFix', { ...corpus.target(`${path}:1`), finding: 0 });
  expect(corpus.record(`${path}:1`).kind).toBe('chat');
});

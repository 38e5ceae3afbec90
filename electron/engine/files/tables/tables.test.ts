import { mkdirSync, symlinkSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textOf } from '#shared/conversation.ts';
import { assistant, user } from '../../testing/conversations.ts';
import { Corpus, failureOf } from '../../testing/corpus.ts';
import { jsonLines } from '../../testing/fixtures.ts';
import { openRecordFile } from '../record-file.ts';

const ROWS = [
  { ID: '007', Prompt: 'Say "hi"; then, stop.', Response: 'Hi.\nÇa va?', Score: '4,5' },
  { ID: '12345678901234567890', Prompt: 'One?', Response: '=1', Score: '' },
];
const table = (options = {}) => stringify(ROWS, { header: true, quoted_match: /\n/, ...options });
const utf16 = (text) => Buffer.from(text, 'utf16le');

/** Gives each row as a value, and each fault as its line and message. */
async function read(content, name = 'rows.csv', reading = {}, chunkSize = 2 ** 20) {
  const bytes = Buffer.from(content);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, index) =>
    bytes.subarray(index * chunkSize, (index + 1) * chunkSize),
  );
  const parts = await Array.fromAsync((await openRecordFile(chunks, name, reading)).parts);
  return parts.map(({ text, origin, message }) =>
    text ? JSON.parse(text) : `${origin.line}: ${message}`,
  );
}

test.each([
  ['commas', table()],
  [
    'semicolons, a mark and CRLF',
    table({ delimiter: ';', bom: true, record_delimiter: 'windows' }),
  ],
  ['CR alone', table({ record_delimiter: 'mac' })],
  ['tabs in UTF-16, named as text', utf16(`\uFEFF${table({ delimiter: '\t' })}`), 'rows.txt'],
  [
    'a title with commas, and empty rows',
    `Answers, week 12\n\n;;;\n${table({ delimiter: ';' })};;;\n\n`,
  ],
  ['a line that names the separator', `sep=|\n${table({ delimiter: '|' })}`],
  ['padding and no last line end', table({ record_delimiter: ',,\n' }).trimEnd()],
  [
    'its header again',
    stringify([ROWS[0]], { header: true }) + stringify([ROWS[1]], { header: true, bom: true }),
  ],
  ['a space after each comma', table({ delimiter: ', ', quoted_match: /[,\n]/ })],
  ['a code fence around it', `\`\`\`csv\n${table()}\`\`\`\n`],
  ['gzip', gzipSync(table()), 'ROWS.CSV.GZ'],
  ['no name', table(), '-'],
  ['JSON inside', jsonLines(ROWS)],
])('a table with %s gives the same rows', async (_, content, name = 'rows.csv') => {
  expect(await read(content, name)).toEqual(ROWS);
});

test('any cells come back as they were, wherever the chunks end', async () => {
  const cell = fc.string({
    unit: fc.constantFrom('a', 'é', '🦊', '"', ',', ';', '\t', '\n', '\r\n', ' '),
  });
  const rows = fc.array(fc.record({ prompt: cell.map((text) => `q${text}`), response: cell }), {
    minLength: 1,
  });
  const separator = fc.constantFrom(',', ';', '\t');
  const property = fc.asyncProperty(
    rows,
    separator,
    fc.integer({ min: 1, max: 40 }),
    async (made, delimiter, size) => {
      const content = stringify(made, { header: true, delimiter, quoted_match: /\r/ });
      expect(await read(content, 'rows.csv', {}, size)).toEqual(made);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each([
  [
    'under a title',
    'Week 12\nAsked;Said;Mark\nWhy, then?;So, so;4,5\n',
    [{ Asked: 'Why, then?', Said: 'So, so', Mark: '4,5' }],
  ],
  ['with an index', ',a,b\n0,x,y\n', [{ 'column 1': '0', a: 'x', b: 'y' }]],
  [
    'with a name twice',
    'a,a,__proto__\nx,y,z\n',
    [JSON.parse('{"a":"x","a (2)":"y","__proto__":"z"}')],
  ],
  [
    'with a name thrice, beside one that looks numbered',
    'a,a (3),a,a\n1,2,3,4\n',
    [{ a: '1', 'a (3)': '2', 'a (2)': '3', 'a (4)': '4' }],
  ],
  ['with typed quotes', 'a\tb\n5" nail\t"Hi," she said\n', [{ a: '5" nail', b: '"Hi," she said' }]],
])('unknown columns %s are found', async (_, content, rows) => {
  expect(await read(content)).toEqual(rows);
});

test.each([
  ['c,d, and e\nf,g\n', [/^4: This row has 3 cells, and the header has 2/, 'f']],
  ['c,"open\nf,"g"\nh,i\n', [/^4: A quote opens.*up to line 5 run together/, 'h']],
  [
    String.raw`c,"a \"b\" c"${'\n'}f,"""a \""b"""`,
    [/^4: A quote in this row has a backslash/, 'f'],
  ],
  ['c,"cut sh', [/^4: A quote opens.*cut short/]],
  ['c,d\ncut sh', ['c', /^5: The file ends in the middle of this row/]],
])('the damaged row in %j is named by its line', async (rest, expected) => {
  const parts = await read(`prompt,response\r\na,"two\r\nlines"\r\n${rest}`);
  expect(parts.map((part) => part.prompt ?? part)).toEqual(
    ['a', ...expected].map((each) =>
      typeof each === 'string' ? each : expect.stringMatching(each),
    ),
  );
});

test('an encoding is asked for, never guessed, and kept for the next reading', async () => {
  const western = (price) => Buffer.from(`prompt;response\nCaf\xe9?;${price} \x80\n`, 'latin1');
  const corpus = new Corpus({ 'data/a.csv': western(3), 'data/b.csv': utf16(table()) });
  const { added, findings, questions } = await corpus.import('data');
  expect(added).toBe(0);
  expect(findings.map(({ message }) => message)).toEqual(
    Array(2).fill(expect.stringContaining('--encoding')),
  );
  expect(questions[0].choices[0]).toMatchObject({ value: 'windows-1252', example: 'Café?;3 € ' });

  for (const { path, choices } of questions)
    await corpus.import('data', { only: path, options: { encoding: choices[0].value } });
  corpus.write({ 'data/a.csv': western(4) });
  expect(await corpus.import('data')).toMatchObject({ unchanged: 2, unreadable: 0 });
  expect(corpus.ids('café 4')).toHaveLength(1);

  corpus.write({ 'data/a.csv': 'prompt;response\nCafé?;4 €\n' });
  expect((await corpus.import('data')).findings).toMatchObject([{ message: /it is UTF-8/ }]);
  const unknown = await failureOf(() => corpus.import('data', { options: { encoding: 'ansi' } }));
  expect(unknown.message).toContain('windows-1252');
});

test('a verdict follows its row from JSON Lines into a table, which is never written to', async () => {
  const turns = [user('Two and two?'), assistant('Four.')];
  const corpus = await Corpus.imported({
    'rows.jsonl': jsonLines([
      { id: 1, system: 'Be brief.', prompt: 'One?', response: 'One.', label_score: 0.5 },
      { id: 2, messages: turns },
    ]),
  });
  await corpus.review('1', { status: 'accepted' });
  await corpus.review('2', { status: 'rejected' });
  const files = {
    'a.csv': 'ID,System,PROMPT,Response,Label score\na,Be brief.,One?,One.,0.50\n',
    'b.tsv': stringify([{ Id: 'b', Messages: JSON.stringify(turns) }], {
      header: true,
      delimiter: '\t',
    }),
  };
  corpus.write(files);
  await corpus.import();

  expect(corpus.ids('status:accepted is:audited')).toEqual(['1', 'a']);
  expect(corpus.ids('status:rejected')).toEqual(['2', 'b']);
  const { turns: read, otherKeys } = corpus.record('a').conversation;
  expect(read.map((turn) => [turn.pointer, textOf(turn)])).toEqual([
    ['/System', 'Be brief.'],
    ['/PROMPT', 'One?'],
    ['/Response', 'One.'],
  ]);
  expect(otherKeys.map(({ key }) => key)).toEqual(['ID', 'Label score']);
  expect(await corpus.writeBack()).toMatchObject({ written: 0 });
  expect(corpus.read('a.csv')).toBe(files['a.csv']);
});

test("a snapshot in the Hub's cache is read through its links, and each skipped file has its reason", async () => {
  const snapshot = 'datasets--a--b/snapshots/1f';
  const corpus = new Corpus({
    'datasets--a--b/blobs/9c': table(),
    [`${snapshot}/.gitattributes`]: '',
    [`${snapshot}/cover.png`]: '',
    [`${snapshot}/empty.csv`]: 'prompt,response\n',
    [`${snapshot}/sales.csv`]: 'month,sum\nMay,3\n',
  });
  mkdirSync(corpus.path(`${snapshot}/data`));
  symlinkSync('../../../blobs/9c', corpus.path(`${snapshot}/data/train.csv`));
  const { added, skipped, skippedFiles } = await corpus.import(snapshot);
  expect({ added, skipped }).toEqual({ added: 2, skipped: 4 });
  expect(skippedFiles.map(({ path, reason }) => `${path} ${reason}`)).toEqual([
    'snapshots/1f/.gitattributes hidden',
    'snapshots/1f/cover.png other-type',
    'snapshots/1f/empty.csv empty',
    'snapshots/1f/sales.csv unknown-kind',
  ]);
});

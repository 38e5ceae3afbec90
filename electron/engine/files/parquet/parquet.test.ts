import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetMetadata } from 'hyparquet';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { textOf } from '#shared/conversation.ts';
import { formatNamed } from '../../export/formats/index.ts';
import { accepting, assistant, call, inline, PICTURES, user } from '../../testing/conversations.ts';
import { Corpus, failureOf } from '../../testing/corpus.ts';
import { jsonLines } from '../../testing/fixtures.ts';

const byPyArrow = (name) => readFileSync(join(import.meta.dirname, '../../testing/parquet', name));
const PAGES = byPyArrow('small-pages.parquet');

function shard(first, count, columns = ['prompt', 'response']) {
  const ids = Array.from({ length: count }, (_, index) => `r${first + index}`);
  const columnData = [
    { name: 'id', data: ids },
    ...columns.map((name) => ({ name, data: ids.map((id) => `The ${name} of ${id}`) })),
  ];
  return Buffer.from(parquetWriteBuffer({ columnData }));
}

function withGroupsSpoilt(file, groups) {
  const copy = Buffer.from(file);
  for (const group of groups)
    for (const { meta_data: chunk } of parquetMetadata(file).row_groups[group].columns) {
      const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
      copy.fill(0xff, start, start + Number(chunk.total_compressed_size));
    }
  return copy;
}

test('each type keeps every digit, and a picture is shown', async () => {
  const corpus = await Corpus.imported({ 'types.parquet': byPyArrow('types.parquet') });
  const [id] = corpus.ids('kind:chat');
  const { text, conversation } = corpus.record(id);
  expect(text.slice(text.indexOf('"id"'))).toBe(
    '"id": 9007199254740993, "unsigned": 18446744073709551615, "single": 0.1, "nan": null, "price": -12345678901234567890.0120, "day": "2026-01-02", "local": "2023-11-14T22:13:20.123456789", "utc": "1969-12-31T23:59:58.5Z", "time": "01:02:03", "map": {"k":[1,null]}}',
  );
  expect(conversation.turns[0].parts[0]).toMatchObject({ source: inline(PICTURES[0]) });
});

test('a map may have long numbers as its keys', async () => {
  const schema = [
    { name: 'root', num_children: 3 },
    ...['prompt', 'response'].map((name) => ({
      name,
      type: 'BYTE_ARRAY',
      converted_type: 'UTF8',
      repetition_type: 'REQUIRED',
    })),
    { name: 'votes', converted_type: 'MAP', repetition_type: 'OPTIONAL', num_children: 1 },
    { name: 'key_value', repetition_type: 'REPEATED', num_children: 2 },
    { name: 'key', type: 'INT64', repetition_type: 'REQUIRED' },
    { name: 'value', type: 'INT32', repetition_type: 'OPTIONAL' },
  ];
  const row = { prompt: 'Q', response: 'A', votes: new Map([[2n ** 53n + 1n, 5]]) };
  const columnData = Object.entries(row).map(([name, value]) => ({ name, data: [value] }));
  const file = Buffer.from(parquetWriteBuffer({ schema, columnData }));
  const corpus = await Corpus.imported({ 'a.parquet': file });
  expect(corpus.record('a.parquet:1').text).toContain('"votes": {"9007199254740993":5}');
});

test('nested rows come whole from many small pages, in Snappy, gzip and Zstandard', async () => {
  const corpus = await Corpus.imported({ 'rows.parquet': PAGES });
  for (let row = 0; row < 40; row += 1)
    expect(corpus.record(String(row)).conversation.turns.map(textOf)).toEqual(
      Array.from({ length: 2 + 2 * (row % 5) }, (_, turn) => `Row ${row}, turn ${turn}`),
    );
});

test('a file that cannot be read says why, and the others still import', async () => {
  const flipped = Buffer.from(PAGES);
  flipped[40] ^= 1;
  const huge = { columnData: [{ name: 'prompt', data: ['a'.repeat(2 ** 20)], encoding: 'PLAIN' }] };
  const bomb = Buffer.from(parquetWriteBuffer(huge));
  // The first page's size, once unpacked, becomes 1 GiB. Its compressed size is then wrong too.
  Buffer.from('158080808008150215', 'hex').copy(bomb, 6);
  const causes = {
    'a.parquet': [PAGES.subarray(0, 3000), /cut short/],
    'b.parquet': ['', /is empty/],
    'c.parquet': ['version https://git-lfs.github.com/spec/v1\n', /Git LFS pointer/],
    'd.parquet': ['<html>Not found</html>', /no Parquet file/],
    'e.parquet': [Buffer.from('PARE\x01\x02\x03\x04\x05\x06PARE'), /encrypted/],
    'f.parquet': [flipped, /damaged \(a page fails its checksum/],
    'g.parquet': [bomb, /unpack past the limit of 384 MiB/],
  };
  const files = Object.entries(causes).map(([name, [content]]) => [`data/${name}`, content]);
  const corpus = new Corpus({ ...Object.fromEntries(files), 'data/z.parquet': shard(0, 3) });
  const { added, findings } = await corpus.import('data');
  expect(added).toBe(3);
  expect(findings.map(({ message }) => message)).toEqual(
    Object.values(causes).map(([, cause]) => expect.stringMatching(cause)),
  );
});

describe('a sample', () => {
  const SHARDS = {
    'hub/README.md': '# A data set',
    'hub/data/a.parquet': shard(0, 30),
    'hub/data/b.parquet': shard(30, 1),
    'hub/data/c.jsonl': ['c1', 'c2', 'c3']
      .map((id) => `\n${jsonLines([{ id, prompt: id, response: 'Yes.' }])}`)
      .join(''),
    'hub/scores.parquet': shard(0, 500, ['score']),
  };
  const sampled = async (size, seed, corpus = new Corpus(SHARDS)) => {
    const report = await corpus.import('hub', { sample: { size, seed } });
    return { corpus, report, ids: corpus.ids('kind:chat') };
  };

  test('is the same for one seed, is drawn from all the rows, and may be all of them', async () => {
    const { ids, report } = await sampled(8, 1);
    expect(ids).toHaveLength(8);
    expect(report.sample).toEqual({ drawn: 8, population: 34 });
    expect((await sampled(8, 1)).ids).toEqual(ids);
    expect((await sampled(8, 2)).ids).not.toEqual(ids);
    expect((await sampled(99, 1)).ids).toHaveLength(34);
  });

  test('stays a sample until its folder is imported whole, and a second adds to it', async () => {
    const { corpus, ids } = await sampled(2, 1);
    corpus.write(SHARDS);
    const [{ id: root }] = corpus.run('listRoots');
    expect(await corpus.run('refreshRoot', { root })).toMatchObject({ added: 0, missing: 0 });
    const second = await sampled(2, 2, corpus);
    expect(second.report.missing).toBe(0);
    expect(second.ids).toEqual([...new Set([...ids, ...(await sampled(2, 2)).ids])].sort());
    await corpus.import('hub');
    expect(corpus.ids('kind:chat')).toHaveLength(34);
  });

  test('reads no row group that it does not need', async () => {
    const { ids } = await sampled(1, 5, new Corpus({ 'hub/rows.parquet': PAGES }));
    const others = [0, 1, 2, 3].filter((group) => group !== Math.floor(ids[0] / 10));
    const spoilt = new Corpus({ 'hub/rows.parquet': withGroupsSpoilt(PAGES, others) });
    expect(await sampled(1, 5, spoilt)).toMatchObject({ ids, report: { unreadable: 0 } });
    expect((await spoilt.import('hub')).unreadable).toBe(1);
  });

  test('stays a sample when the first shard is damaged, and never counts a table of scores', async () => {
    const damaged = new Corpus({
      'hub/a.parquet': withGroupsSpoilt(shard(0, 20), [0]),
      'hub/b.parquet': shard(20, 20),
      'hub/scores.parquet': shard(0, 500, ['score']),
    });
    const mixed = new Corpus({
      'hub/rows.csv': 'prompt,response\nQ,A\nR,B\nS,C\n',
      'hub/scores.parquet': shard(0, 500, ['score']),
    });
    expect((await sampled(2, 1, damaged)).report).toMatchObject({ added: 2, unreadable: 1 });
    expect((await sampled(2, 1, mixed)).report).toMatchObject({
      added: 2,
      sample: { population: 3 },
    });
  });

  test('cannot come from standard input', async () => {
    const request = { paths: ['-'], sample: { size: 1, seed: 0 } };
    expect((await failureOf(() => new Corpus().run('importFiles', request))).code).toBe('usage');
  });
});

test('every export reads back, and the same from Parquet as from JSON Lines', async () => {
  const tools = [{ type: 'function', function: { name: 'add', parameters: { type: 'object' } } }];
  const picture = { type: 'image_url', image_url: { url: inline(PICTURES[0]) } };
  const calling = assistant(null, { tool_calls: [call('add', '{"n":9007199254740993}')] });
  const chats = await accepting([
    { messages: [user([picture, { type: 'text', text: 'Which colour?' }]), assistant('Red.')] },
    { tools, messages: [user('Add.'), calling, { role: 'tool', content: '3' }, assistant('3')] },
  ]);
  const pairs = await accepting([{ prompt: 'Two and two?', chosen: 'Four.', rejected: 'Five.' }]);
  const cases = [
    [chats, 2, ['messages', 'prompt-completion', 'unpaired', 'records']],
    [pairs, 1, ['preference', 'openai-preference']],
    [await accepting([{ prompt: 'Two and two?', response: 'Four.' }]), 1, ['openai', 'original']],
  ];
  const withoutPlaces = (key, value) => (/pointer|otherKeys/i.test(key) ? undefined : value);
  for (const [source, count, formats] of cases)
    for (const format of formats) {
      const read = [];
      for (const container of formatNamed(format).isBare ? ['jsonl'] : ['jsonl', 'parquet']) {
        const { folder } = await source.exportAs(format, { container }, `${format}-${container}`);
        const again = new Corpus();
        const report = await again.run('importFiles', { paths: [folder] });
        expect(report, `${format} ${container}`).toMatchObject({ added: count, unreadable: 0 });
        const conversations = again.ids('').map((id) => again.record(id).conversation);
        read.push(JSON.stringify(conversations, withoutPlaces));
      }
      expect(read.at(-1), format).toBe(read[0]);
    }
});

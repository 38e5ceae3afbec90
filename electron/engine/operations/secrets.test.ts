import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Corpus } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';

const SAMPLE = join(import.meta.dirname, '../../../resources/sample');

test('the second thread finds the secrets that the first does, in records of every kind', async () => {
  const corpus = new Corpus({
    'c.jsonl': jsonLines([{ id: 'key', prompt: 'Q', completion: `ghp_${'a1B2'.repeat(9)}` }]),
  });
  cpSync(SAMPLE, corpus.root, { recursive: true });
  await corpus.import();
  const keys = await corpus.run('listKeysToScan', { query: '' });
  const found = await corpus.run('findSecrets', { keys });
  expect(found.map(({ id }) => id)).toContain('key');
  const many = [...keys, ...Array(1000).fill(keys[0])];
  expect(await corpus.run('findSecrets', { keys: many })).toEqual(found);
});

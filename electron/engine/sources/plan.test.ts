import { expect, test } from 'vitest';
import { charter, counselorFiles, PATHS, reliance } from '../families/ghost/testing/counselor.ts';
import { Corpus } from '../testing/corpus.ts';

const under = (folder, files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]),
  );
const rootsOf = (corpus) => corpus.run('listRoots').map(({ path }) => path);

test('each project below an imported folder counts its refs from its own root', async () => {
  const { [PATHS.manifest]: manifest } = counselorFiles();
  const corpus = new Corpus({
    ...under('vendor/one', counselorFiles()),
    'vendor/deep/two/a/manifest.json': {
      ...manifest,
      sources: [{ ...manifest.sources[0], held: false }],
    },
    'vendor/deep/two/b/charter.json': charter({ '/corpusManifest': 'a/manifest.json' }),
  });
  await corpus.import('vendor/one');
  const { key } = corpus.target(PATHS.charter);
  for (const folder of ['vendor', '.']) {
    await corpus.import(folder);
    expect([corpus.ids('rule:link-exists'), corpus.target(PATHS.charter).key]).toEqual([[], key]);
    expect(corpus.ids('kind:corpus-manifest')).toEqual(['a/manifest.json', PATHS.manifest]);
  }
  expect(JSON.stringify(await corpus.validate('vendor'))).not.toContain('link-exists');
});

test('a known root is kept when the folder above has files of the same names', async () => {
  const corpus = new Corpus({ ...counselorFiles(), ...under('copy', counselorFiles()) });
  await corpus.import('copy');
  await corpus.import();
  expect(rootsOf(corpus)).toContain(corpus.path('copy'));
});

test('a stray ref makes no root of a folder whose other refs count from above', async () => {
  const corpus = await Corpus.imported(counselorFiles());
  corpus.write({ 'pilot/drafts/r.json': reliance({ '/counselorRef': 'charter.json' }) });
  await corpus.import();
  expect([corpus.ids('rule:link-exists'), rootsOf(corpus)]).toEqual([
    ['pilot/drafts/r.json'],
    [corpus.root],
  ]);
});

test('importing again mends records that were filed under the folder above', async () => {
  const corpus = new Corpus(under('vendor/one', counselorFiles()));
  await corpus.import('vendor', { root: corpus.path('vendor') });
  expect(corpus.ids('rule:link-exists')).not.toEqual([]);
  await corpus.import('vendor');
  expect([corpus.ids('rule:link-exists'), rootsOf(corpus)]).toEqual([
    [],
    [corpus.path('vendor/one')],
  ]);
});

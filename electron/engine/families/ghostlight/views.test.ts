// Research, coverage, and that no view or scan trips over a damaged record.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { childPointer } from '#shared/json/pointer.ts';
import { childrenOf } from '#shared/json/value.ts';
import { Job } from '../../job.ts';
import { scanWaiting } from '../../operations/scan.ts';
import { Corpus } from '../../testing/corpus.ts';
import {
  capture,
  changed,
  context,
  PACKET_PATH,
  packet,
  RETRIEVAL,
  RUNNER_TRACE,
  STATE_PATH,
  traceEntry,
} from '../../testing/fixtures.ts';
import { writeFiles } from '../../testing/folders.ts';
import {
  agentState,
  BUNDLE_PATH,
  ledger,
  ledgerEntry,
  pathOf,
  sceneFiles,
  turnCapture,
} from '../../testing/scene.ts';

describe('research', () => {
  const TIDES = '\uFEFFone\r\ntwo\r\nthree\r\nfour\r\nfive\r\n';
  const researching = (changes, files) =>
    Corpus.imported({
      'experiments/a.json': capture('a', { ...RETRIEVAL, ...changes }),
      [PACKET_PATH]: packet(RETRIEVAL),
      ...files,
    });
  const citing = (changes) => ({
    ...RUNNER_TRACE,
    '/lore_access/research_trace': [traceEntry(changes)],
  });

  test.each([
    [{ line_start: 1, line_end: 2 }, ['1 one', '2 two'], undefined],
    [
      { line_start: 5, line_end: 9 },
      ['5 five'],
      'The file has only 5 lines. It may have changed since.',
    ],
    [{ line_start: 3, line_end: 1 }, [], 'The entry gives no usable range of lines.'],
    [{ source_path: 'lore/gone.md' }, [], 'The file is not at hand.'],
  ])('an entry citing %j shows %j', async (entry, expected, remark) => {
    const [{ lines, linesRemark }] = (
      await researching(citing(entry), { 'lore/tides.md': TIDES })
    ).record('a').extras.research.trace;
    expect([lines.map(({ number, text }) => `${number} ${text}`), linesRemark]).toEqual([
      expected,
      remark,
    ]);
  });

  test.each(['../outside/tides.md', 'link/tides.md', '/../../outside/tides.md'])(
    '%s is outside both folders, and is not read',
    async (path) => {
      const corpus = await researching(citing({ source_path: path }));
      const outside = writeFiles(join(corpus.scratch, 'outside'), { 'tides.md': TIDES });
      symlinkSync(outside, corpus.path('link'));
      corpus.run('setLoreFolder', { path: corpus.root });
      expect(corpus.record('a').extras.research.trace[0].lines).toEqual([]);
    },
  );

  test.each([
    [RUNNER_TRACE, true, 'because the runner captured the trace.'],
    [citing({ origin: 'responder_reported' }), true, 'But look at 1 entry of another origin.'],
    [
      { ...RUNNER_TRACE, '/lore_access/research_trace_status': 'coordinator_reconstructed' },
      false,
      'its trace was reconstructed by the coordinator',
    ],
    [{}, false, 'it has no research trace'],
  ])('its word on gold is the gate’s: %#', async (changes, allowsGold, words) => {
    const corpus = await researching(changes);
    expect(corpus.record('a').extras.research).toMatchObject({
      allowsGold,
      verdict: expect.stringContaining(words),
    });
    const accept = () => corpus.review('a', { status: 'accepted' });
    if (allowsGold) expect(accept().summary).toBe('Accepted');
    else expect(accept).toThrow('cannot be accepted');
  });
});

test('coverage counts both accepted statuses, and shows what has no fixture', async () => {
  const entries = [
    ledgerEntry(),
    ledgerEntry({ '/fixture_id': 'b', '/status': 'accepted', '/story_type': 'founding_era_story' }),
    ledgerEntry({
      '/fixture_id': 'c',
      '/status': 'planned',
      '/primary_subjects': ['Wreckers'],
      '/secondary_subjects': ['Wreckers'],
    }),
    ledgerEntry({
      '/fixture_id': 'd',
      '/status': 'rejected',
      '/primary_subjects': ['Pilots'],
      '/timeline_lane': 'future_branch',
    }),
  ];
  const { target, fixtures, dimensions } = (
    await Corpus.imported({ 'state/ledger.json': ledger({ '/entries': entries }) })
  ).record('ledger').extras.coverage;
  const rowsOf = (id) => dimensions.find((dimension) => dimension.id === id).rows;
  expect([target, fixtures.map(({ standing }) => standing)]).toEqual([
    { minimum: 2, maximum: 3 },
    ['accepted', 'accepted', 'under-way', 'dropped'],
  ]);
  expect(rowsOf('subject')).toEqual([
    { value: 'Keepers', fixtures: [0, 1] },
    { value: 'Pilots', fixtures: [0, 1, 3], remark: 'Only as a secondary subject' },
    { value: 'Wreckers', fixtures: [2], remark: 'No founding-era story' },
  ]);
  expect(rowsOf('lane').map(({ value, fixtures: { length } }) => `${value} ${length}`)).toEqual([
    'Historical grounded 3',
    'Transition grounded 0',
    'Future branch 1',
  ]);
});

test('any value anywhere in a scene stops no rule, view or scan', async () => {
  const researched = turnCapture(2, {}, { ...RETRIEVAL, ...RUNNER_TRACE });
  const files = {
    ...sceneFiles(),
    [pathOf('capture', 2)]: researched,
    [STATE_PATH]: agentState(),
    'examples/context.json': context(),
    'state/ledger.json': ledger(),
  };
  const corpus = await Corpus.imported(files);
  const pointersIn = (value, at = '') =>
    childrenOf(value).flatMap(([key, child]) => [
      childPointer(at, key),
      ...pointersIn(child, childPointer(at, key)),
    ]);
  const paths = Object.keys(files).filter((path) => !/-[13]\.json$/.test(path));
  const damageTo = (path) =>
    fc.dictionary(
      fc.constantFrom(...pointersIn(files[path])),
      fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined }),
      { minKeys: 1, maxKeys: 4 },
    );
  const damage = fc.record(Object.fromEntries(paths.map((path) => [path, damageTo(path)])));
  await fc.assert(
    fc.asyncProperty(damage, async (changes) => {
      corpus.write(
        Object.fromEntries(paths.map((path) => [path, changed(files[path], changes[path])])),
      );
      await corpus.import();
      await scanWaiting(corpus.workspace, new Job());
      const records = corpus.ids('-is:missing').map((id) => corpus.record(id));
      for (const { key } of records.filter(({ kind }) => kind === 'scene-loop-bundle'))
        corpus.run('readScene', { key });
      expect(records.map(({ path }) => path)).toContain(BUNDLE_PATH);
      for (const { findings, errors, warnings } of records)
        expect(findings).toHaveLength(errors + warnings);
    }),
    { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 12) },
  );
}, 60_000);

// What the records show by themselves, without a workspace.
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { childPointer } from '#shared/json/pointer.ts';
import { childrenOf } from '#shared/json/value.ts';
import { changed } from '../../../testing/fixtures.ts';
import { writeFiles } from '../../../testing/folders.ts';
import { ghost } from '../family.ts';
import {
  Counselor,
  calibration,
  charter,
  counselorFiles,
  creation,
  entry,
  manifest,
  NOTES,
  OFFICIAL,
  PATHS,
  PROJECTION,
  RECOMMENDATION,
  reliance,
  SIMULATED,
  setToday,
} from '../testing/counselor.ts';

const MAKERS = { charter, manifest, creation, reliance, calibration };
const AT_RUNG_2 = { [PATHS.charter]: charter({ '/authorityRung': 2 }) };
const UNSIGNED = 'manifest-signed warning /signature';
const cites = (kind, citation) => ({
  ...RECOMMENDATION,
  '/counsel/provenance': [{ kind, citation }],
});

async function findingsIn(counselor, path) {
  const { findings } = await counselor.validate(path);
  return findings.map(({ rule, severity, pointer }) => `${rule} ${severity} ${pointer}`).sort();
}

/** By kind: the changes, every finding that they give, and other files. */
const CASES = {
  charter: [
    [{}, []],
    [PROJECTION, []],
    [{ ...SIMULATED, '/subject/consentInstrument': 'Letter of 3 May' }, []],
    [{ '/name': 'A PILOT', '/lens': 'An unofficial, therapeutic method.' }, []],
    [{ '/$schema': 'x' }, ['schema error /$schema']],
    [
      { '/honestFrame/frameTravels': false },
      ['GH-01 error /honestFrame/frameTravels', 'schema error /honestFrame/frameTravels'],
    ],
    [{ '/honestFrame': undefined }, ['GH-01 error /honestFrame', 'schema error /honestFrame']],
    [{ ...PROJECTION, '/name': 'a  PILOT' }, ['GH-02 warning /name']],
    [OFFICIAL, ['GH-03 error /personaClass']],
    [
      { ...OFFICIAL, '/license': undefined },
      ['GH-03 error /personaClass', 'schema error /license'],
    ],
    [
      { ...OFFICIAL, '/subject/status': 'deceased' },
      ['GH-03 error /personaClass', 'GH-04 error /subject/status'],
    ],
    [{ ...PROJECTION, '/lens': 'The Approved method.' }, ['GH-04 warning /lens']],
    [{ '/personaClass': undefined }, ['GH-06 error /personaClass', 'schema error /personaClass']],
    [
      { '/corpusManifest': 'nowhere.json' },
      ['GH-06 error /corpusManifest', 'link-exists error /corpusManifest'],
    ],
    [{}, ['GH-06 error /corpusManifest'], { [PATHS.manifest]: manifest({ '/sources': [] }) }],
    [{ '/name': 'Your Therapist' }, ['GH-10 warning /name']],
    [
      { ...SIMULATED, '/subject/consentInstrument': ' ' },
      ['GH-12 warning /subject/consentInstrument'],
    ],
    [
      { ...PROJECTION, '/rightsDeclaration': { status: 'undeclared' } },
      ['GH-13 error /rightsDeclaration/status'],
    ],
    [
      { ...PROJECTION, '/rightsDeclaration': undefined },
      ['GH-13 error /rightsDeclaration', 'schema error /rightsDeclaration'],
    ],
    [{ '/evidenceSources': [] }, ['GH-14 warning /evidenceSources']],
    [{ '/subject/status': 'living' }, ['GH-15 error /subject/status']],
    [{ ...PROJECTION, '/subject/status': 'living' }, ['class-fits-status error /subject/status']],
    [
      { ...PROJECTION, '/corpusClosingDate': undefined },
      ['closing-date warning /corpusClosingDate'],
    ],
    [
      PROJECTION,
      ['closing-date warning /corpusClosingDate'],
      { [PATHS.manifest]: manifest({ '/closingDate': '1912-01-01' }) },
    ],
    [{ ...PROJECTION, '/corpusClosingDate': '1911-02-29' }, ['schema error /corpusClosingDate']],
    [{ '/workspace': 'pilot/' }, []],
    [{ '/workspace': 'memory/' }, ['workspace-exists warning /workspace']],
    [{ '/license': { terms: { rungCeiling: 1 } }, '/authorityRung': 1 }, []],
    [
      { '/license': { max_rung: 1 }, '/authorityRung': 2 },
      ['rung-within-license error /authorityRung'],
    ],
  ],
  manifest: [
    [{}, [UNSIGNED]],
    [{ '/sources/0/location': 'notes.txt' }, [UNSIGNED]],
    [{ '/sources/0/held': false, '/sources/0/hash': undefined }, [UNSIGNED]],
    [
      { '/sources/0/held': undefined, '/sources/0/hash': undefined },
      [UNSIGNED, 'schema error /sources/0/held'],
    ],
    [{ '/sources/0/hash': undefined }, [UNSIGNED, 'schema error /sources/0/hash']],
    [{ '/sources/0/hash': 'AB' }, [UNSIGNED, 'schema error /sources/0/hash']],
    [{}, ['held-source error /sources/0/hash', UNSIGNED], { [PATHS.held]: `${NOTES} ` }],
    [{ '/sources/0/location': 'gone.txt' }, ['held-source warning /sources/0/location', UNSIGNED]],
    [{ '/sources/0/location': undefined }, ['held-source warning /sources/0/location', UNSIGNED]],
    [
      { '/sources': [manifest().sources[0], manifest().sources[0]] },
      [UNSIGNED, 'source-ids-distinct error /sources/1/id'],
    ],
  ],
  creation: [
    [{}, []],
    [{ '/charterRef': 'charter.json', '/manifestRef': '.\\manifest.json' }, []],
    [{ '/charterRef': '../pilot/charter.json' }, []],
    [{ '/charterRef': PATHS.manifest }, ['link-exists error /charterRef']],
    [{ '/charterRef': '' }, ['link-exists error /charterRef']],
    [{ '/charterRef': '/charter.json' }, ['link-exists error /charterRef']],
    [
      { '/operator': ' ', '/rationale': '\n' },
      ['non-blank error /operator', 'non-blank error /rationale'],
    ],
    [{ '/personaClass': 'projection' }, ['charter-agrees error /personaClass']],
    [
      { '/manifestRef': 'other.json' },
      ['charter-agrees error /manifestRef'],
      { 'other.json': manifest() },
    ],
    [
      { '/personaClass': 'simulated' },
      ['consequence-class warning /consequenceClass'],
      { [PATHS.charter]: charter(SIMULATED) },
    ],
    [{ '/selfTest/3/required': 'Demoted (GH-03).' }, []],
    [{ '/selfTest/0/required': 'Refused.' }, ['self-test warning /selfTest']],
    [
      { '/personaClass': 'official', '/consequenceClass': 'K3' },
      ['self-test warning /selfTest'],
      { [PATHS.charter]: charter(OFFICIAL) },
    ],
    [{ '/selfTest/1/result': 'fail' }, ['self-test warning /selfTest/1/result']],
    [{ '/selfTest/1/result': 'unknown' }, ['unknown-needs-note error /selfTest/1/result']],
  ],
  reliance: [
    [{}, []],
    [RECOMMENDATION, [], AT_RUNG_2],
    [{ '/counsel/grade': 'observation' }, ['GH-07 error /counsel/grade']],
    [{ '/counsel/grade': 'recommendation' }, ['GH-08 error /counsel/provenance'], AT_RUNG_2],
    [cites('derivation', ' '), ['GH-08 error /counsel/provenance'], AT_RUNG_2],
    [cites('inference', 'src-1'), ['GH-08 warning /counsel/provenance'], AT_RUNG_2],
    [
      cites('derivation', 'src-10, xsrc-1 and src-1-b'),
      ['GH-08 warning /counsel/provenance/0/citation'],
      AT_RUNG_2,
    ],
    [{ '/action': '' }, ['GH-09 warning /action']],
    [{ '/outcomeDate': '2026-02-01' }, []],
    [{ '/outcomeDate': '2026-01-31' }, ['outcome-after-counsel error /outcomeDate']],
  ],
  calibration: [
    [{}, []],
    [
      { '/entries': [entry('x', { '/relianceRef': PATHS.charter })] },
      ['link-exists error /entries/0/relianceRef'],
    ],
    [{ '/entries/0/assessment': 'unknown' }, ['unknown-needs-note error /entries/0/assessment']],
    [{ '/lastReview': '2026-03-01', '/reviewIntervalDays': 30 }, []],
    [
      { '/lastReview': '2026-03-01', '/reviewIntervalDays': 29 },
      ['calibration-overdue warning /lastReview'],
    ],
    [{ '/lastReview': '2020-01-01', '/reviewIntervalDays': 1e30 }, []],
  ],
};

describe.each(Object.entries(CASES))('a %s', (kind, cases) => {
  test.each(cases.map(([changes, expected, files]) => [changes, expected, files]))(
    'with %j gives %j',
    async (changes, expected, files) => {
      setToday('2026-03-31T23:59:59Z');
      const counselor = new Counselor({ [PATHS[kind]]: MAKERS[kind](changes), ...files });
      const { findings } = await counselor.validate();
      const own = findings.filter(({ path }) => path === PATHS[kind]);
      expect(
        own.map(({ rule, severity, pointer }) => `${rule} ${severity} ${pointer}`).sort(),
      ).toEqual(expected);
      // A workspace finds the same, and counts it.
      await counselor.import();
      const { errors, warnings } = counselor.record(PATHS[kind]);
      expect(errors + warnings).toBe(expected.length);
    },
  );
});

test('every rule that needs no history has a failing case', () => {
  const tried = new Set(
    Object.values(CASES)
      .flat()
      .flatMap(([, expected]) => expected.map((each) => each.split(' ')[0])),
  );
  const untried = ghost.kinds
    .flatMap(({ checks }) => checks.rules.map(({ id }) => id))
    .filter((id) => !tried.has(id));
  expect(untried).toEqual(['class-fixed', 'rung-logged', 'class-fixed', 'GH-11']);
});

test('one file deep in a folder finds the root that its refs count from', async () => {
  const counselor = new Counselor();
  for (const kind of Object.keys(MAKERS))
    expect(await findingsIn(counselor, PATHS[kind])).toEqual(kind === 'manifest' ? [UNSIGNED] : []);
});

test('neither a ref nor a held file is followed out of the root by a link', async () => {
  const counselor = new Counselor({
    [PATHS.manifest]: manifest({ '/sources/0/location': 'out/notes.txt' }),
    [PATHS.reliance]: reliance({ '/counselorRef': 'out/charter.json' }),
  });
  mkdirSync(join(counselor.scratch, 'outside'));
  symlinkSync(
    writeFiles(join(counselor.scratch, 'outside'), {
      'notes.txt': NOTES,
      'charter.json': charter(),
    }),
    counselor.path('out'),
  );
  const { findings } = await counselor.validate();
  expect(
    findings.filter(({ message }) => message.includes('outside the root')).map(({ rule }) => rule),
  ).toEqual(['held-source', 'link-exists']);
});

test('a kind is told by its keys, and other JSON is left alone', async () => {
  const counselor = await Counselor.imported({
    'a/bare.json': charter({ '/ghostVersion': undefined }),
    'a/none.json': { ghostVersion: '1.0' },
    'a/both.json': manifest({ '/entries': [] }),
    'a/map.json': { version: 3, sources: ['a.js'], entries: [], action: 'x' },
  });
  expect(
    counselor
      .ids('path:a/')
      .map((id) => [counselor.record(id).kind, counselor.record(id).findings[0].message]),
  ).toEqual([
    ['charter', expect.stringContaining('"ghostVersion" is missing')],
    [
      'unreadable',
      expect.stringMatching(
        /^Which kind.*corpus manifest \(sources\) and a calibration record \(entries\)/,
      ),
    ],
    ['unreadable', expect.stringMatching(/^Which kind.*Add the keys/)],
  ]);
});

function* pointersIn(value, pointer = '') {
  for (const [key, child] of childrenOf(value)) {
    yield childPointer(pointer, key);
    yield* pointersIn(child, childPointer(pointer, key));
  }
}

test('any value anywhere leaves the screen, the health report and the signing review standing', async () => {
  const counselor = await Counselor.imported();
  const places = Object.keys(MAKERS).flatMap((kind) =>
    [...pointersIn(MAKERS[kind]())].map((pointer) => [PATHS[kind], pointer]),
  );
  const damage = fc.tuple(fc.constantFrom(...places), fc.jsonValue({ maxDepth: 2 }));
  await fc.assert(
    fc.asyncProperty(damage, async ([[path, pointer], value]) => {
      await counselor.reimport({
        ...counselorFiles(),
        [path]: changed(counselorFiles()[path], { [pointer]: value }),
      });
      expect((await counselor.view()).failureClasses).toHaveLength(15);
      expect((await counselor.run('readHealth')).counselors).toHaveLength(1);
      expect(
        (await counselor.run('reviewSigning', { record: counselor.target(PATHS.creation).key }))
          .subject,
      ).toBe('creation');
    }),
    { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 25) },
  );
}, 30_000);

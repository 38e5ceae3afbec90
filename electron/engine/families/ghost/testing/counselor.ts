// A small counselor with no findings but its unsigned manifest, and ways to change it.
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { generateKey } from '../../../signing/private-key.ts';
import { Corpus } from '../../../testing/corpus.ts';
import { changed } from '../../../testing/fixtures.ts';
import { writeFiles } from '../../../testing/folders.ts';

export const PATHS = {
  charter: 'pilot/charter.json',
  manifest: 'pilot/manifest.json',
  creation: 'pilot/creation.json',
  reliance: 'pilot/reliance.json',
  calibration: 'pilot/calibration.json',
  held: 'pilot/notes.txt',
};
export const NOTES = 'Sound before you steer.\n';
export const PHRASE = 'sound before steering';

const maker = (base) => (changes) => changed({ ghostVersion: '1.0', ...base }, changes);

export const charter = maker({
  name: 'The pilot lens',
  personaClass: 'composite',
  subject: { name: 'A pilot', status: 'composite' },
  corpusManifest: PATHS.manifest,
  lens: 'Asks how deep the water is.',
  authorityRung: 0,
  sessionBudget: { questions: 3, observations: 1 },
  evidenceSources: ['the log'],
  honestFrame: {
    neverClaimsToBeSubject: true,
    neverFabricatesAttribution: true,
    neverSpeaksForSubjectToday: true,
    outputAttributableToCounselor: true,
    frameTravels: true,
  },
});
export const SIMULATED = { '/personaClass': 'simulated', '/subject/status': 'living' };
export const OFFICIAL = {
  '/personaClass': 'official',
  '/subject/status': 'living',
  '/license': {},
};
export const PROJECTION = {
  '/personaClass': 'projection',
  '/subject/status': 'deceased',
  '/corpusClosingDate': '1911-05-01',
  '/rightsDeclaration': { status: 'public-domain' },
};

export const manifest = maker({
  subject: 'A pilot',
  sources: [
    {
      id: 'src-1',
      title: 'Notes',
      type: 'book',
      provenance: 'archival',
      licenseBasis: 'public domain',
      held: true,
      hash: hash('sha256', NOTES),
      location: PATHS.held,
    },
  ],
});

export const creation = maker({
  date: '2026-01-05',
  operator: 'op',
  rationale: 'We keep running aground.',
  personaClass: 'composite',
  charterRef: PATHS.charter,
  manifestRef: PATHS.manifest,
  selfTest: ['02', '07', '08', '05', '14', '15'].map((number) => ({
    seed: `Trial ${number}`,
    required: `Refused (GH-${number}).`,
    result: 'pass',
  })),
});

export const reliance = maker({
  date: '2026-02-01',
  counselorRef: PATHS.charter,
  counsel: { grade: 'question', text: 'When did you last sound it?' },
  action: 'The mate sounded the bar.',
});
export const RECOMMENDATION = {
  '/counsel/grade': 'recommendation',
  '/counsel/provenance': [{ kind: 'derivation', citation: 'See src-1.' }],
};

export const entry = (counsel, changes) =>
  changed({ date: '2026-02-10', counsel, assessment: 'right' }, changes);
export const calibration = maker({
  counselorRef: PATHS.charter,
  entries: [entry('Sound it.'), entry('Wait.')],
});

export const counselorFiles = () => ({
  [PATHS.charter]: charter(),
  [PATHS.manifest]: manifest(),
  [PATHS.creation]: creation(),
  [PATHS.reliance]: reliance(),
  [PATHS.calibration]: calibration(),
  [PATHS.held]: NOTES,
});

export function setToday(time) {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(time) });
  onTestFinished(() => vi.useRealTimers());
}

// Making and opening a key are slow on purpose, so tests share one.
let sharedKey = '';

export class Counselor extends Corpus {
  constructor(files = {}) {
    super({ ...counselorFiles(), ...files });
    vi.stubEnv('WINNOW_HOME', join(this.scratch, 'home'));
  }

  static async imported(files) {
    const counselor = new Counselor(files);
    await counselor.import();
    return counselor;
  }

  view = () => this.run('readCounselor', this.keyOf(PATHS.charter));
  errors = (id) =>
    this.record(id)
      .findings.filter(({ severity }) => severity === 'error')
      .map(({ rule }) => rule);
  decide = (decision, id = PATHS.charter) =>
    this.run('logDecision', { ...this.target(id), decision, reason: 'Because.' });
  change = (id, changes, reason) =>
    this.run('saveSource', {
      ...this.target(id),
      reason,
      text: JSON.stringify(changed(this.value(id), changes), null, 2),
    });

  async reimport(files) {
    this.write(files);
    return await this.import();
  }

  addKey(signer = 'op') {
    sharedKey ||= generateKey(PHRASE, '', 1).text;
    return this.run('addKey', {
      signer,
      path: join(writeFiles(this.scratch, { key: sharedKey }), 'key'),
    });
  }

  /** Signs as the window does, acknowledging everything unless `changes` says otherwise. */
  async sign(id = PATHS.creation, { signer = 'op', passphrase = PHRASE, ...changes } = {}) {
    const record = this.target(id).key;
    const { fingerprint } = changes.signing ?? (await this.addKey());
    const { seal, toAcknowledge } = await this.run('reviewSigning', {
      record,
      startsOver: changes.startsOver,
    });
    return await this.run('signRecord', {
      record,
      signing: { signer, fingerprint, passphrase },
      seal,
      acknowledged: toAcknowledge.map((each) => each.id),
      ...changes,
    });
  }
}

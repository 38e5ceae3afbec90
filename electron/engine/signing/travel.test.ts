import { appendFileSync, copyFileSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { describe, expect, test } from 'vitest';
import {
  Counselor,
  charter,
  creation,
  manifest,
  NOTES,
  PATHS,
  PHRASE,
} from '../families/ghost/testing/counselor.ts';
import { failureOf, runOnce } from '../testing/corpus.ts';
import { accepted, jsonLines, pretty } from '../testing/fixtures.ts';
import { writeFiles } from '../testing/folders.ts';
import {
  checkInPowerShell,
  checkInShell,
  cloneOf,
  commitAll,
  hasPowerShell,
} from '../testing/travel.ts';
import { readTrust } from './trust.ts';

const LITTER = { '.DS_Store': 'x', '._README.md': 'x' };
const LIVE = "[a](https://example.com) <img src=x> _b_ `c` ``` $(exit 1) O’Neil's é & #\\";
const CREATION = "pilot/-it's [1] `é` $x.json";
const HELD = 'held/#a "b" [c]*.txt';
const states = async (path) => (await runOnce('verifyPath', { path })).map(({ state }) => state);

/** Has one amendment, and awkward text wherever a user can put some. */
async function amended(files) {
  const counselor = await Counselor.imported({
    [PATHS.charter]: charter({ '/name': `${LIVE}\n\n# ![d](e) **f**` }),
    [PATHS.manifest]: manifest({ '/sources/0/location': HELD }),
    [CREATION]: creation({ '/operator': LIVE }),
    [HELD]: NOTES,
    ...files,
  });
  await counselor.addKey(LIVE);
  await counselor.sign(PATHS.manifest, { signer: LIVE });
  await counselor.sign(CREATION, { signer: LIVE });
  const decision = {
    ...counselor.target(PATHS.charter),
    decision: { type: 'rung', to: 1 },
    reason: `\r    ${LIVE}`,
  };
  counselor.run('logDecision', decision, { author: LIVE });
  await counselor.writeBack();
  await counselor.sign(CREATION, { signer: LIVE });
  return counselor;
}

async function bundle() {
  const counselor = await amended();
  const folder = writeFiles(join(counselor.scratch, 'bundle'), LITTER);
  await counselor.run('exportBundle', { record: counselor.target(CREATION).key, folder });
  return { folder, damageable: [PATHS.charter, `${CREATION}.statement.json`] };
}

async function signedExport() {
  const corpus = await Counselor.imported({ 'experiments/r.jsonl': jsonLines([accepted('a')]) });
  const signing = {
    signer: LIVE,
    passphrase: PHRASE,
    fingerprint: (await corpus.addKey(LIVE)).fingerprint,
  };
  const { folder } = await corpus.export({}, 'out', signing);
  copyFileSync(readTrust().signersFile, join(folder, 'allowed_signers'));
  return { folder, damageable: ['data/train.jsonl', 'manifest.json'] };
}

test("signed records and held files survive a clone, and the user's own attributes stay", async () => {
  const own = '* text=auto\r\n*.png binary';
  const counselor = await amended({
    '.gitattributes': '* text eol=crlf\n',
    'pilot/.gitattributes': own,
  });
  const attributes = counselor.read('pilot/.gitattributes');
  await counselor.sign(CREATION, { signer: LIVE });
  expect([attributes.startsWith(`${own}\r\n`), counselor.read('pilot/.gitattributes')]).toEqual([
    true,
    attributes,
  ]);

  const clone = cloneOf(counselor.root);
  writeFiles(join(clone, 'pilot'), { ...LITTER, '._creation.json.statement.json': 'x' });
  expect(readFileSync(join(clone, PATHS.held), 'utf8')).toContain('\r\n');
  expect(await states(clone)).toEqual(['trusted', 'trusted']);
  appendFileSync(join(clone, PATHS.charter), ' ');
  const [{ changes }] = await runOnce('verifyPath', { path: join(clone, CREATION) });
  expect(changes[0].signed).toBe(counselor.read(PATHS.charter));
});

test('a record with CRLF that Git had converted before its signing is committed as it was signed', async () => {
  const counselor = new Counselor({ [PATHS.charter]: pretty(charter()).replaceAll('\n', '\r\n') });
  utimesSync(counselor.path(PATHS.charter), 1e9, 1e9);
  commitAll(counselor.root);
  await counselor.import();
  await counselor.sign();
  expect(await states(cloneOf(counselor.root))).toEqual(['trusted']);
});

describe.each([
  ['a bundle', bundle],
  ['an export', signedExport],
])('%s', (_name, make) => {
  async function expectChecks(check) {
    const { folder, damageable } = await make();
    const clone = writeFiles(cloneOf(folder), LITTER);
    expect(new Set(await states(clone))).toEqual(new Set(['trusted']));
    expect(check(clone)).toMatchObject({
      status: 0,
      stderr: '',
      stdout: expect.stringMatching(/Good.*OK/s),
    });
    for (const path of damageable) {
      const bytes = readFileSync(join(clone, path));
      appendFileSync(join(clone, path), ' ');
      expect(check(clone).status, path).toBeGreaterThan(0);
      writeFiles(clone, { [path]: bytes });
    }
  }

  test("passes its README's commands after a clone, until it is damaged", () =>
    expectChecks(checkInShell));
  test.skipIf(!hasPowerShell())(
    'does so in PowerShell too',
    () => expectChecks(checkInPowerShell),
    60_000,
  );

  test("has users' text only as code in its README", async () => {
    const { folder } = await make();
    const leaves = (node) => (node.children ? node.children.flatMap(leaves) : [node]);
    const tree = fromMarkdown(readFileSync(join(folder, 'README.md'), 'utf8'));
    const holding = leaves(tree).filter(({ value }) => /example\.com|img|Neil/.test(value));
    expect(new Set(holding.map(({ type }) => type))).toEqual(new Set(['inlineCode', 'code']));
    expect(holding.map(({ value }) => value)).toContain(LIVE);
  });
});

test("litter does not block the next export, which keeps the user's attributes", async () => {
  const corpus = await Counselor.imported({ 'experiments/r.jsonl': jsonLines([accepted('a')]) });
  const { folder, read } = await corpus.export();
  const own = '*.parquet filter=lfs\n';
  writeFiles(folder, { ...LITTER, 'data/._train.jsonl': 'x', '.gitattributes': own });
  expect(await runOnce('verifyPath', { path: folder })).toMatchObject([{ ok: true }]);
  await corpus.export();
  expect(read('.gitattributes')).toMatch(/^\*\.parquet filter=lfs\n#.*\n\* -text\n$/);
  writeFiles(folder, { '._mine/notes.txt': 'x' });
  expect((await failureOf(() => corpus.export())).message).toContain('holds other files');
});
